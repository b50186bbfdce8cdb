#pragma once

#include <vector>

#include "libgen/terrain/ramp.hpp"
#include "libgen/terrain/scan/way.hpp"

namespace deadfall::scan {

// The ramps that a way stands for. Most are one. The game makes a broad entrance a fan of ramps, with a row of caches
// along its top, so a way that is as broad as that, and uneven across, is divided into lanes.
[[nodiscard]] std::vector<Ramp> ramps_of(const HeightField& field, const Way& way);

}  // namespace deadfall::scan
