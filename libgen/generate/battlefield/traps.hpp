#pragma once

#include "libgen/generate/battlefield/proof.hpp"
#include "libgen/sim/rockfall/playfield.hpp"

// The stage that adds authored traps. Those that fire by themselves belong to the last seat, the defender.
namespace deadfall::compose {

// One at the tightest point of each narrows, once it is proven that no column can go round. Throws Unmet.
void trap_the_narrows(Draft& draft, const Playfield& field, int boulders);

// Up to `triggers.size()` traps beside the road, wherever its slopes deliver best. Returns how many it added.
std::size_t trap_the_road(Draft& draft, const Playfield& field, const Road& road, const std::vector<Trigger>& triggers,
                          int boulders);

}  // namespace deadfall::compose
