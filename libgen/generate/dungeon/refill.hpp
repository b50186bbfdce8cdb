#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"
#include "libgen/generate/dungeon/stage.hpp"
#include "libgen/generate/recipe.hpp"

namespace deadfall {

// Runs the generator's later stages over a hand-made or edited dungeon: from the first of `named` on, or all of them
// if none is named. What those stages laid before is taken out first. The floors, locks and keys stay, and so does
// everything that was placed or changed by hand. A vent drawn by hand is offered an ambush only if that stage is named.
// The keys that shaped what stays are recorded as the dungeon had them, whatever `recipe` says. The result is not
// proven: the floors may be ones that cannot be won. Throws as DungeonGenerator does for an unusable recipe.
[[nodiscard]] Dungeon refill_dungeon(Dungeon dungeon, const Recipe& recipe, std::uint64_t seed,
                                     std::span<const Stage> named = {});

// Throws Error for a setting that none of those stages reads, such as `locks.per_floor`.
void refuse_unused_settings(std::span<const RecipeSetting> settings, std::span<const Stage> named);

// What the designer should be told of a refill: the recipe's keys that went unused, and what there was no place for.
[[nodiscard]] std::vector<std::string> refill_warnings(const Dungeon& refilled, const Recipe& recipe,
                                                       std::span<const Stage> named);

}  // namespace deadfall
