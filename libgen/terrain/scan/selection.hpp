#pragma once

#include <vector>

#include "libgen/terrain/ramp.hpp"
#include "libgen/terrain/scan/features.hpp"

namespace deadfall::scan {

// Many seeds find each ramp. This classifies their lines and keeps the best for each, the surest first.
[[nodiscard]] std::vector<Ramp> select_ramps(const HeightField& field, const Networks& networks);

}  // namespace deadfall::scan
