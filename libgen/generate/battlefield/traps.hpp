#pragma once

#include "libgen/generate/battlefield/proof.hpp"

// The stage that adds authored traps. Those that fire by themselves belong to the last seat, the defender.
namespace deadfall::compose {

// One at the tightest point of each narrows, in their order. Throws Unmet.
void trap_the_narrows(MapDraft& draft, const Playfield& field, int boulders);

// Up to `triggers.size()` traps beside the route, wherever its slopes deliver best. Returns how many it added.
std::size_t trap_the_road(MapDraft& draft, const Playfield& field, const Route& route,
                          const std::vector<Trigger>& triggers, int boulders);

}  // namespace deadfall::compose
