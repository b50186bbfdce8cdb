#pragma once

#include "libgen/generate/battlefield/draft.hpp"

// The first stage: terrain, water, roads and where the bases stand. Each throws Unmet.
namespace deadfall::compose {

[[nodiscard]] Draft lay_out_pass(const BattlefieldRecipe& recipe, const Streams& streams);
[[nodiscard]] Draft lay_out_hills(const BattlefieldRecipe& recipe, const Streams& streams);
// On the designer's own heights: bases and roads only.
[[nodiscard]] Draft lay_out_on_own_ground(const BattlefieldRecipe& recipe, const Streams& streams);

}  // namespace deadfall::compose
