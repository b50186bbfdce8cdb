#pragma once

#include <vector>

#include "libgen/terrain/ramp.hpp"

namespace deadfall {

// The ways up in bare heights: stretches that climb from lower ground to a plateau and are gentler than the
// flanks beside them. The greatest climb comes first, which is the order that place_caches() should see.
[[nodiscard]] std::vector<Ramp> scan_ramps(const HeightField& field);

}  // namespace deadfall
