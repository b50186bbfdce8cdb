#pragma once

#include "libgen/terrain/formats/raster.hpp"
#include "libgen/terrain/heightmap.hpp"

namespace deadfall {

// What is the same for every format: holes, the height range, the cell size, row order, and the account of them.
[[nodiscard]] Heightmap to_metres(Raster raster, const HeightmapOptions& options, double fallback_cell_m);

}  // namespace deadfall
