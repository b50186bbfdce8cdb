#pragma once

#include <cstdint>

#include "libgen/generate/dungeon/layout/carve.hpp"

namespace deadfall {

// Lays out the recipe's own flow. Throws Error, with the rooms that would not fit together, if every attempt fails.
[[nodiscard]] BareDungeon lay_out_written_flow(const DungeonRecipe& recipe, std::uint64_t seed);

}  // namespace deadfall
