#pragma once

#include "libgen/generate/battlefield/proof.hpp"

namespace deadfall::compose {

// The ground under a barracks rises by no more than this, which is what the game's own map tools allow.
inline constexpr double most_relief_under_barracks_m = 0.35;

// A barracks, a worker, a healer and a few tents for each seat, with a commander too if the map has a mission, and
// something worth holding on each summit and in each quarry. Throws Unmet if a barracks finds no level ground.
// With `fair`, barracks go where the seats' walks match, and it throws Unmet if they cannot.
void pitch_camps(MapDraft& draft, const Ground& ground, const HomeArea& home, const BattlefieldRecipe& recipe,
                 const WalkFields* fair, Rng rng);

}  // namespace deadfall::compose
