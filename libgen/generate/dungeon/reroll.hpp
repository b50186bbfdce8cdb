#pragma once

#include <span>
#include <string>
#include <vector>

#include "libgen/generate/dungeon/stage.hpp"
#include "libgen/generate/recipe.hpp"

namespace deadfall {

// Each of `rerolls` is "STAGE" for its next draw, or "STAGE=N". The layout is named with its floor, as in "layout:1".
// They become settings of the recipe, so that a map's record makes the same map again. Returns the stages named, and
// throws Error for an unknown one.
std::vector<Stage> apply_rerolls(Recipe& recipe, std::span<const std::string> rerolls);

}  // namespace deadfall
