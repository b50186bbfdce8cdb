#pragma once

#include "libgen/generate/battlefield/draft.hpp"

namespace deadfall::compose {

// The draft as a map file, in its own coordinate system, with only keys that the game reads.
[[nodiscard]] Json map_json(const MapDraft& draft, const BattlefieldRecipe& recipe, std::uint64_t seed);

}  // namespace deadfall::compose
