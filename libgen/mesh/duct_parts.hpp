#pragma once

#include <span>

#include "libgen/mesh/shell.hpp"

namespace deadfall {

// Adds each duct's node, ladders and vent under the node of the floor where it starts, and its cuts to `plan`.
// A duct whose path cannot be built is left out, with a note.
void add_ducts(const Dungeon& dungeon, std::span<const NodeId> floor_nodes, ShellPlan& plan, SceneBuilder& builder);

}  // namespace deadfall
