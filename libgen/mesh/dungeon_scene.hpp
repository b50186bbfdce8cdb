#pragma once

#include "libgen/mesh/kit.hpp"
#include "libgen/mesh/scene.hpp"

namespace deadfall {

struct Dungeon;

// The dungeon must have been read with no error. Throws Error past the limit of triangles.
[[nodiscard]] Scene scene_of(const Dungeon& dungeon, const Kit& kit = {});

}  // namespace deadfall
