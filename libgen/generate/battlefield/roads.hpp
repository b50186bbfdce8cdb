#pragma once

#include "libgen/generate/battlefield/proof.hpp"

namespace deadfall::compose {

// Bends each road round whatever blocks it, and then leads any that is left loose on to the rest. Throws Unmet.
void mend_roads(MapDraft& draft, const Ground& ground, const HomeArea& home);

}  // namespace deadfall::compose
