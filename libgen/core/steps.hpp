#pragma once

#include "libgen/core/geometry.hpp"
#include "libgen/core/grid.hpp"

namespace deadfall {

// A step between cells as an offset on the level, one metre to a cell.
constexpr Vec2 offset_of(Cell step) { return {static_cast<double>(step.x), static_cast<double>(step.z)}; }

}  // namespace deadfall
