#pragma once

#include "libgen/generate/battlefield/proof.hpp"

// The stages that stand things on finished ground. None of them can spoil what has been proven.
namespace deadfall::compose {

// A barracks, a worker, a healer and a few tents for each seat, and something worth holding on each plateau.
void pitch_camps(Draft& draft, const Ground& ground, const Homeland& homeland, Rng rng);

// Groves in the gaps between roads and hills, until they cover about `share` of the homeland. With `seats` above 1
// each grove is repeated for every seat.
void plant_forests(Draft& draft, const Ground& ground, const Homeland& homeland, double share, int seats, Rng rng);

}  // namespace deadfall::compose
