#pragma once

#include <cstdint>

#include "libgen/generate/dungeon/layout/carve.hpp"

namespace deadfall {

// Draws a flow from the recipe's patterns, and lays it out as it grows. Throws as dig_spine() does.
[[nodiscard]] BareDungeon lay_out_drawn_flow(const DungeonRecipe& recipe, std::uint64_t seed, double patience = 1);

}  // namespace deadfall
