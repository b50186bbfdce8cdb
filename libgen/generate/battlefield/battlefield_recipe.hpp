#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libgen/battlefield/coordinates.hpp"
#include "libgen/generate/recipe.hpp"
#include "libgen/terrain/heightmap_options.hpp"

namespace deadfall {

class Game;
struct OwnGround;

inline constexpr int smallest_generated_side_cells = 96;
inline constexpr int largest_generated_side_cells = 800;

// A river takes the place of the central hill, so each seat needs room for a hill of its own between road and bank.
[[nodiscard]] constexpr int smallest_river_side_cells(int seats) { return seats == 2 ? 180 : 260; }

// The river of a pass needs a second stage, besides the one with the high path.
inline constexpr int smallest_torrent_side_cells = 260;

enum class BattlefieldLayout : std::uint8_t { Pass, Hills };

// A battlefield recipe, read. Its table of keys says what each field means.
struct BattlefieldRecipe {
    std::string name;
    MapFrame frame;
    BattlefieldLayout layout = BattlefieldLayout::Pass;
    std::optional<int> seats;                // nothing where the seed picks
    std::optional<std::string> ground_type;  // likewise
    bool snow = false;
    bool mission = false;
    double hill_density = 1;
    double mountain_chance = 0;
    double river_chance = 0;
    bool river_asked_for = false;  // its chance is above 0, and not the usual one
    double forest_density = 1;
    double gorge_winding = 1;
    double narrows_m = 10;
    int trap_boulders = 6;
    int attempts = 1;

    std::shared_ptr<const Game> game;
    std::shared_ptr<const OwnGround> own_ground;  // null unless the designer brought a heightmap
    Json settings;                                // as recorded in a map
    std::vector<std::string> notes;

    [[nodiscard]] double short_side_m() const;
    // Half as long again as it is wide, or more.
    [[nodiscard]] bool is_oblong() const;
    [[nodiscard]] bool has_room_for_river(int between_seats) const;
};

// Throws ImpossibleSetting, or Error for a heightmap that cannot be read.
[[nodiscard]] BattlefieldRecipe read_battlefield_recipe(const Recipe& recipe, const HeightmapOptions& heightmap,
                                                        std::shared_ptr<const Game> game);

}  // namespace deadfall
