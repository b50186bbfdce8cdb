#pragma once

#include "libgen/mesh/scene_builder.hpp"

namespace deadfall {

// The steps of a flight, from the kit if it has `stairs` that the party can climb. They rise along the box's x.
void add_steps(NodeId node, const Box& flight, SceneBuilder& builder);

}  // namespace deadfall
