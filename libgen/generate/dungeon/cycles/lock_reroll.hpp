#pragma once

#include "libgen/core/rng.hpp"
#include "libgen/generate/dungeon/layout/excavation.hpp"

namespace deadfall {

// Moves the locks, keys and levers of a drawn flow that has been dug, and no wall. The flow stays sound. Its first
// `spine_links` links are those of the patterns, and the rest are the filler's.
void reroll_locks(Excavation& site, std::size_t spine_links, Rng& rng);

}  // namespace deadfall
