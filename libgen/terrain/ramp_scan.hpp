#pragma once

#include <vector>

#include "libgen/terrain/ramp.hpp"

namespace deadfall {

// The ways up in bare heights: stretches that climb from lower ground to a plateau and are gentler than the
// flanks beside them. They come in the order that place_caches() should see, by falling climb.
[[nodiscard]] std::vector<Ramp> scan_ramps(const HeightField& field);

}  // namespace deadfall
