// A ramp is a floor that climbs between two steeper flanks. At each level of a pyramid the scan finds spots of floor
// beside a flank (scan/seeds), traces the climb through each (scan/climb), centres it (scan/ramp_fit) and has a small
// network classify it (scan/candidates). It keeps the best line on each ramp (scan/selection). Every test compares a
// floor with its own surroundings, so the result does not depend on base height, heading or the order of the rows.
#include "libgen/terrain/ramp_scan.hpp"

#include <algorithm>

#include "libgen/terrain/scan/pyramid.hpp"
#include "libgen/terrain/scan/selection.hpp"

namespace deadfall {
namespace {

// Detail finer than this is smaller than a footstep.
constexpr double finest_cell_m = 0.25;

}  // namespace

std::vector<Ramp> scan_ramps(const HeightField& field) {
    if (field.cell_m < finest_cell_m && std::min(field.width(), field.height()) >= 2 * scan::smallest_side_cells) {
        return scan_ramps(scan::halved(field));
    }
    std::vector<Ramp> ramps = scan::select_ramps(field, scan::fitted_networks);
    std::stable_sort(ramps.begin(), ramps.end(), [](const Ramp& a, const Ramp& b) { return a.climb_m > b.climb_m; });
    return ramps;
}

}  // namespace deadfall
