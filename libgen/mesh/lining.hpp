#pragma once

#include "libgen/mesh/shell.hpp"
#include "libgen/mesh/wall_pieces.hpp"

namespace deadfall {

// Lays the kit's floors, ceilings, walls and corner pillars by the square, and marks in `plan.lined` which faces of the
// shell they replace. Call it once the ducts and the wells are in the plan.
void add_lining(const Dungeon& dungeon, ShellPlan& plan, WallPieces& walls, SceneBuilder& builder);

}  // namespace deadfall
