#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "libgen/generate/dungeon/layout/carve.hpp"
#include "libgen/generate/dungeon/site.hpp"

// The stages that follow the layout, in their order. Each adds to what is there and moves none of it.
namespace deadfall {

// Furniture along a wall leaves the party a way down the middle of its square, with this much to spare.
inline constexpr double furniture_clearance_m = 0.1;
constexpr double deepest_wall_furniture_m(double square_m) {
    return (square_m - party_standing.width_m) / 2 - furniture_clearance_m;
}

// Furnishes rooms by their roles, and puts a chest in each dead end that holds nothing else, with its loot. A room that
// has furniture already is taken to be finished, unless one of the `cleared` squares is in it.
void place_furniture(DungeonSite& site, std::span<const Square> cleared = {});

// Threat follows the recipe's curve along the play, among the packs that draw on the same monsters.
void place_packs(DungeonSite& site);

// A climbing duct as it was laid, and the other way that it could start. Both are legal and reserved.
struct VentPlace {
    DuctId duct;
    std::vector<Square> shaft;  // takes the place of the path's first two squares
};
[[nodiscard]] std::vector<VentPlace> lay_ducts(DungeonSite& site);

// Returns the ducts that became vents.
[[nodiscard]] std::vector<DuctId> open_vents(DungeonSite& site, std::span<const VentPlace> places);

// Draws an ambush for each of `vents` whose room can take one.
void set_ambushes(DungeonSite& site, std::span<const DuctId> vents);

// Names the rooms and runs all of them. The result has only the patterns for a record.
[[nodiscard]] Dungeon filled(BareDungeon bare, const DungeonRecipe& recipe, std::uint64_t seed);

}  // namespace deadfall
