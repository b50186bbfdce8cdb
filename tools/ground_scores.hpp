#pragma once

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <string>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/io/document.hpp"
#include "libgen/io/files.hpp"
#include "libgen/terrain/heightmap.hpp"

// Reads ground that the game built, to score our model and our ramp scan against.
namespace deadfall::test {

// What the game built from one map.
struct GameGround {
    HeightField field;
    Grid<CellFlags> flags;
    std::vector<Vec2> caches;
    std::vector<Ramp> ramps;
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
