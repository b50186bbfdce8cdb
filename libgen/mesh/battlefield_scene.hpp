#pragma once

#include "libgen/core/limits.hpp"
#include "libgen/mesh/kit.hpp"
#include "libgen/mesh/scene.hpp"

namespace deadfall {

struct Battlefield;

// Ground with a longer side than `most_side_cells`, which is at least 2, is thinned to fit.
[[nodiscard]] Scene scene_of(const Battlefield& battlefield, const Kit& kit = {},
                             int most_side_cells = limits::mesh_side_cells);

}  // namespace deadfall
