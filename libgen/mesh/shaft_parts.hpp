#pragma once

#include <span>

#include "libgen/mesh/shell.hpp"

namespace deadfall {

// What leads between floors, ducts aside: stairs, drops and the lift. It adds their wells to `shell`, so call it before
// add_shell(). There is one of `floor_nodes` for each floor.
// A kit's walls have their backing `wall_depth_m` into the rock.
void add_shafts(const Dungeon& dungeon, std::span<const NodeId> floor_nodes, ShellPlan& shell, double wall_depth_m,
                SceneBuilder& builder);

}  // namespace deadfall
