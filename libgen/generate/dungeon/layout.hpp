#pragma once

#include <cstdint>
#include <vector>

#include "libgen/generate/dungeon/dungeon_recipe.hpp"
#include "libgen/generate/dungeon/floor_walk.hpp"

// The first two stages: the floors, and then their locks and keys.
namespace deadfall {

struct Layout {
    Dungeon dungeon;  // floors, start, goal, locks, keys, and what hand-made rooms bring
    std::vector<FloorWalk> walks;
};

// Throws Error if the attempts run out, which check_space() makes vanishingly unlikely.
[[nodiscard]] Layout lay_out(const DungeonRecipe& recipe, std::uint64_t seed);

// Tries the recipe on a few fixed seeds. If its rooms do not fit with ease, throws an ImpossibleSetting with a value
// that passes the same trial.
void check_space(const Recipe& recipe, const DungeonRecipe& read);

}  // namespace deadfall
