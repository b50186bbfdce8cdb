#pragma once

#include "libgen/terrain/scan/way.hpp"

namespace deadfall::scan {

// The way through a seed on a cleanly cut floor only a few cells wide. Every sample between cells there leans on a
// wall, which defeats cross-sections, so this joins up the patches that lie wholly on the floor.
[[nodiscard]] std::optional<Way> strip_through(const Surface& ground, const Seed& seed);

}  // namespace deadfall::scan
