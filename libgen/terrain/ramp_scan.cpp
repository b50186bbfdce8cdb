#include "libgen/terrain/ramp_scan.hpp"

namespace deadfall {

std::vector<Ramp> scan_ramps(const HeightField& /*field*/) { return {}; }

}  // namespace deadfall
