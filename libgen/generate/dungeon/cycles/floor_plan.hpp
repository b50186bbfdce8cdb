#pragma once

#include <cstdint>
#include <vector>

#include "libgen/core/rng.hpp"
#include "libgen/generate/dungeon/dungeon_recipe.hpp"

// What each floor of a drawn flow is to have, decided before any room has a place.
namespace deadfall {

struct FloorPlan {
    int floor = 0;
    int rooms = 0;
    int dead_ends = 0;
    int loops = 0;
    int halls = 0;
    FloorJoin way_on = FloorJoin::Stairs;  // to the next floor on the way
    const HandmadeRoom* entrance = nullptr;
    const HandmadeRoom* goal = nullptr;
    std::vector<const HandmadeRoom*> set_pieces;  // its other hand-made rooms
};

// In the order of play, which is upwards or downwards.
[[nodiscard]] std::vector<FloorPlan> plan_floors(const DungeonRecipe& recipe, std::uint64_t seed);

// The floor's patterns, led by its main one. They have exactly the floor's locks between them, and keep within its
// rooms and loops where they can. `squeeze`, from 0 to 1, favours fewer and smaller ones.
[[nodiscard]] std::vector<const Pattern*> draw_patterns(const DungeonRecipe& recipe, const FloorPlan& plan,
                                                        double squeeze, Rng& rng);

// Whether the floor may draw that pattern at all: it has weight, the floors that it reaches exist, and so on.
[[nodiscard]] bool may_draw(const DungeonRecipe& recipe, int floor, std::size_t index);

}  // namespace deadfall
