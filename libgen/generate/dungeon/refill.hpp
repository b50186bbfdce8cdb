#pragma once

#include <cstdint>
#include <span>

#include "libgen/dungeon/dungeon.hpp"
#include "libgen/generate/dungeon/stage.hpp"
#include "libgen/generate/recipe.hpp"

namespace deadfall {

// Runs the generator's later stages over a hand-made or edited dungeon: from the first of `named` on, or all of them
// if none is named. What those stages laid before is taken out first. The floors, locks and keys stay, and so does
// everything that was placed or changed by hand. A vent drawn by hand is offered an ambush only if that stage is named.
// Throws as DungeonGenerator does for an unusable recipe.
[[nodiscard]] Dungeon refill_dungeon(Dungeon dungeon, const Recipe& recipe, std::uint64_t seed,
                                     std::span<const Stage> named = {});

}  // namespace deadfall
