#pragma once

#include "libgen/generate/battlefield/draft.hpp"

namespace deadfall::compose {

// Branches valleys off the roads of a pass, as many as have room. Each ends in a bowl that holds a hill with a prize,
// or a tarn and ore. None comes near another way, so none opens a short cut. Their floors are added to `open`.
void add_blind_valleys(MapDraft& draft, ReservedSpace& open, const BattlefieldRecipe& recipe, Rng rng);

}  // namespace deadfall::compose
