#pragma once

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <string>
#include <tuple>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/io/document.hpp"
#include "libgen/io/files.hpp"
#include "libgen/terrain/heightmap.hpp"
#include "libgen/terrain/ramp_scan.hpp"

// Reads ground that the game built, and scores our ramp scan against it. The `accuracy` program prints these figures
// and the tests hold them, so both take them from here.
namespace deadfall::test {

inline constexpr double scanned_cache_match_m = 5;

// What the game built from one map.
struct GameGround {
    HeightField field;
    Grid<CellFlags> flags;
    std::vector<Vec2> caches;
    std::vector<Ramp> ramps;

    [[nodiscard]] bool has_mountains() const {
        return std::any_of(flags.values().begin(), flags.values().end(),
                           [](CellFlags cell) { return (cell & cell_flag::mountain) != 0; });
    }
};

// Reads NAME.json, NAME.png and masks/NAME.png from `folder`.
inline GameGround read_game_ground(const std::string& folder, const std::string& name) {
    const Json facts = read_json_file(folder + "/" + name + ".json").root;
    GameGround game;
    game.field = read_heightmap({.file = folder + "/" + name + ".png",
                                 .range = HeightRange{facts["height_min"].number(), facts["height_max"].number()},
                                 .cell_m = facts["tile_size"].number()})
                     .field;
    const Grid<float> mask =
        read_heightmap({.file = folder + "/masks/" + name + ".png", .range = HeightRange{0, 255}}).field.heights_m;
    game.flags = Grid<CellFlags>(mask.width(), mask.height());
    std::transform(mask.values().begin(), mask.values().end(), game.flags.values().begin(),
                   [](float sample) { return static_cast<CellFlags>(std::lround(sample)); });
    const auto point = [](const Json& pair) { return Vec2{pair.at(0).number(), pair.at(1).number()}; };
    for (const Json& cache : facts["caches"].items()) game.caches.push_back({cache["x"].number(), cache["z"].number()});
    for (const Json& ramp : facts["ramps"].items()) {
        game.ramps.push_back({.foot = point(ramp["foot"]), .top = point(ramp["top"])});
    }
    return game;
}

struct Share {
    std::size_t part = 0;
    std::size_t whole = 0;

    void add(bool counts) {
        part += counts ? 1 : 0;
        ++whole;
    }
    void add(const Share& more) {
        part += more.part;
        whole += more.whole;
    }
    [[nodiscard]] double value() const {
        return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 1;
    }
};

// The caches found in the game's heights alone, paired one to one with its own, the nearest pairs first.
struct ScanScore {
    Share recall;
    Share precision;

    void add(const ScanScore& more) {
        recall.add(more.recall);
        precision.add(more.precision);
    }

    void add(const GameGround& game) {
        std::vector<Ramp> ramps = scan_ramps(game.field);
        const std::vector<StoneCache> ours = place_caches(ramps);
        std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
        for (std::size_t our = 0; our < ours.size(); ++our) {
            for (std::size_t their = 0; their < game.caches.size(); ++their) {
                const double apart_m = distance(ours[our].at, game.caches[their]);
                if (apart_m <= scanned_cache_match_m) pairs.emplace_back(apart_m, our, their);
            }
        }
        std::sort(pairs.begin(), pairs.end());
        std::vector<bool> confirmed(ours.size());
        std::vector<bool> found(game.caches.size());
        for (const auto& [apart_m, our, their] : pairs) {
            if (!confirmed[our] && !found[their]) confirmed[our] = found[their] = true;
        }
        for (const bool paired : found) recall.add(paired);
        for (const bool paired : confirmed) precision.add(paired);
    }
};

inline std::vector<std::string> maps_in(const std::string& folder) {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() == ".json") paths.push_back(entry.path().string());
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

inline Battlefield modelled_from(const std::string& map_path) {
    Diagnostics found;
    return build_battlefield(read_map(read_json_file(map_path).root, found));
}

}  // namespace deadfall::test
