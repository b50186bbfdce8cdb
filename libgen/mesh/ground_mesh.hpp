#pragma once

#include "libgen/mesh/scene_builder.hpp"

namespace deadfall {

struct Ground;

// Adds the node `ground`, with a vertex at the centre of each cell and no triangle that touches a hole.
// Past `most_side_cells` it takes every second cell, or third and so on, and always the last.
// The water on it is a node of its own. Gives the number of cells from one vertex to the next.
int add_ground(const Ground& ground, int most_side_cells, SceneBuilder& builder);

}  // namespace deadfall
