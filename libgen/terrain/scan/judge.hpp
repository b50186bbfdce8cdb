#pragma once

#include "libgen/terrain/scan/way.hpp"

namespace deadfall::scan {

// The way through a seed, if it is a ramp.
[[nodiscard]] std::optional<Way> ramp_through(const Scale& scale, const Seed& seed);

}  // namespace deadfall::scan
