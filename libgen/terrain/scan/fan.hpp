#pragma once

#include <vector>

#include "libgen/terrain/scan/way.hpp"

namespace deadfall::scan {

// The ways that a way stands for. Most are one. The game makes a broad entrance a fan of ramps, with a row of caches
// along its top, so a way that looks like that is divided into lanes.
[[nodiscard]] std::vector<Way> lanes_of(const Scale& scale, const Way& way);

}  // namespace deadfall::scan
