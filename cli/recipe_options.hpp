#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "libgen/generate/recipe.hpp"

// The flags that choose a recipe, shared by `generate` and `sweep`.
namespace deadfall::cli {

// --recipe, --size, --floors and --set.
[[nodiscard]] std::vector<Option> recipe_options();

// The format of the recipes for "dungeon" or "battlefield".
[[nodiscard]] const RecipeFormat& recipe_format_of(std::string_view kind);

// --size and --floors become settings, ahead of those of --set. Give the result to resolve_recipe().
[[nodiscard]] RecipeRequest recipe_request(const Arguments& arguments);

// The flags that make the same request again, each quoted for a POSIX shell and led by a space:
// " --recipe crypt --size 64x64 --set ducts.vent_chance=0.2".
[[nodiscard]] std::string recipe_flags(const RecipeRequest& request);

}  // namespace deadfall::cli
