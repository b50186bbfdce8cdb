#pragma once

#include <string>
#include <vector>

#include "libgen/generate/dungeon/dungeon_recipe.hpp"

// Holds the counts that a recipe asks for against those of finished dungeons.
namespace deadfall {

// Tries a recipe with no written flow on a few fixed seeds. If they fail, or fall far short of a count, throws an
// ImpossibleSetting with a value that passes the same trial.
void try_recipe(const Recipe& recipe, const DungeonRecipe& read);

// A line for each count of which the dungeon has far fewer than were asked for.
[[nodiscard]] std::vector<std::string> shortfalls_of(const DungeonRecipe& recipe, const Dungeon& dungeon);

}  // namespace deadfall
