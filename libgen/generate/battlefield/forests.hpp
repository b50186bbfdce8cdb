#pragma once

#include "libgen/generate/battlefield/proof.hpp"

namespace deadfall::compose {

// Groves in the gaps between roads and hills, until they cover about `share` of the home area. With `seats` above 1
// each grove is repeated for every seat. Returns how much of that share it found room for, from 0 to 1.
double plant_forests(MapDraft& draft, const Ground& ground, const HomeArea& home, double share, int seats, Rng rng);

}  // namespace deadfall::compose
