#pragma once

#include "libgen/generate/dungeon/cycles/floor_plan.hpp"
#include "libgen/generate/dungeon/layout/excavation.hpp"

namespace deadfall {

// Adds rings, rows of closets, dead ends and loops to a floor's spine, up to the counts of its plan and as far as there
// is space. All of them stay within a zone, so the flow is as sound as it was. No other floor is touched.
void fill_floor(Excavation& site, const DungeonRecipe& recipe, const FloorPlan& plan, Rng rng);

}  // namespace deadfall
