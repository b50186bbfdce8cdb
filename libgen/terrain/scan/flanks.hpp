#pragma once

#include "libgen/terrain/scan/way.hpp"

namespace deadfall::scan {

// Whether a floor that was read off exactly ends on both sides, and has steeper ground beyond each.
[[nodiscard]] bool lies_between_flanks(const Scale& scale, const Way& way);

}  // namespace deadfall::scan
