#pragma once

#include "libgen/generate/battlefield/draft.hpp"

// The first stage: terrain, water, roads and where the bases stand. Each throws Unmet.
namespace deadfall::compose {

[[nodiscard]] MapDraft lay_out_pass(const BattlefieldRecipe& recipe, const AttemptStreams& streams);
[[nodiscard]] MapDraft lay_out_hills(const BattlefieldRecipe& recipe, const AttemptStreams& streams);
// On the designer's own heights: bases and roads only.
[[nodiscard]] MapDraft lay_out_on_own_ground(const BattlefieldRecipe& recipe, const AttemptStreams& streams);

}  // namespace deadfall::compose
