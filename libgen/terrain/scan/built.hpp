#pragma once

#include "libgen/terrain/scan/way.hpp"

namespace deadfall::scan {

// Whether a way ends on a level plateau, and is gentler than the climb to either side of it.
[[nodiscard]] bool is_the_easy_way_up(const Scale& scale, const Way& way);

// Whether a flat floor runs straight up between flanks to a level plateau. Someone made such a ramp, however short or
// low it is, and that can be told by rule.
[[nodiscard]] bool is_built(const Scale& scale, const Way& way);

}  // namespace deadfall::scan
