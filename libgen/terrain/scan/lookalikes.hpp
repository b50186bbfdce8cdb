#pragma once

#include "libgen/terrain/scan/way.hpp"

namespace deadfall::scan {

// Whether a way is one of the few things that the survey network can take for a ramp, and that a rule can tell from
// one.
[[nodiscard]] bool is_a_lookalike(const Surface& ground, const Way& way);

}  // namespace deadfall::scan
