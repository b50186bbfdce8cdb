#pragma once

#include "libgen/terrain/scan/way.hpp"

namespace deadfall::scan {

inline constexpr double gentlest_mesa_flank_grade = 0.45;

// Whether a way is one of the few things that the survey network can take for a ramp, and that a rule can tell from
// one.
[[nodiscard]] bool is_a_lookalike(const Surface& ground, const Way& way);

// Whether a way that seems to be built only runs up the corner of a mesa whose flanks are gentle.
[[nodiscard]] bool is_a_corner(const Surface& ground, const Way& built);

// Whether a strip is only a piece of a mesa's flank: steep, and with nothing steeper beside it.
[[nodiscard]] bool is_a_flank(const Way& strip);

}  // namespace deadfall::scan
