#pragma once

#include "libgen/terrain/height_field.hpp"

namespace deadfall {

// Calls `visit(cell, share)` for each cell that the line touches, in order, with the share of the line that lies
// in it, and stops at the first that gives false. A line through a corner touches all four cells there.
// After Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing" (1987).
template <typename Visit>
bool trace_cells(const GridFrame& frame, Vec2 from, Vec2 to, Visit visit) {
    constexpr double never = std::numeric_limits<double>::infinity();
    constexpr double corner_cells = 1e-7;
    const GridPoint start = frame.clamped(frame.to_grid(from));
    const GridPoint end = frame.clamped(frame.to_grid(to));
    const Cell last = frame.nearest_cell(to);
    Cell cell = frame.nearest_cell(from);
    const Vec2 span{end.x - start.x, end.z - start.z};
    const Cell step{span.x < 0 ? -1 : 1, span.z < 0 ? -1 : 1};
    const double corner_share = corner_cells / std::max(length(span), corner_cells);
    double entered = 0;
    while (cell != last) {
        const double leaves_x = cell.x == last.x ? never : (cell.x + 0.5 * step.x - start.x) / span.x;
        const double leaves_z = cell.z == last.z ? never : (cell.z + 0.5 * step.z - start.z) / span.z;
        const double leaves = std::min(leaves_x, leaves_z);
        if (!visit(cell, leaves - entered)) return false;
        entered = leaves;
        if (std::abs(leaves_x - leaves_z) < corner_share) {
            if (!visit(cell + Cell{step.x, 0}, 0.0) || !visit(cell + Cell{0, step.z}, 0.0)) return false;
            cell = cell + step;
        } else {
            cell = cell + (leaves_x < leaves_z ? Cell{step.x, 0} : Cell{0, step.z});
        }
    }
    return visit(cell, 1 - entered);
}

}  // namespace deadfall
