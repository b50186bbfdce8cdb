#pragma once

#include <span>

#include "libgen/mesh/wall_pieces.hpp"

namespace deadfall {

// A moving node for each door, which seals the way through its square while it is shut, and a frame that stays.
// There is one of `floor_nodes` for each floor.
void add_doors(const Dungeon& dungeon, std::span<const NodeId> floor_nodes, WallPieces& walls, SceneBuilder& builder);

}  // namespace deadfall
