#pragma once

#include <span>
#include <vector>

#include "libgen/terrain/ground.hpp"

// Where blocked terrain lies across a road or a ramp. Both functions sample its line every `step_m`, leave out what is
// too short to matter, and give the longest stretch first.
namespace deadfall {

struct BlockedStretch {
    double length_m = 0;
    Vec2 from;
    Vec2 to;
};

// The stretches on which its whole width is blocked.
[[nodiscard]] std::vector<BlockedStretch> blockages_along(const Ground& ground, std::span<const Vec2> points,
                                                          double half_width_m, double step_m);

// The blocked stretches of its centre line that a troop cannot get past while it keeps within `reach_m` of that line.
// This also finds a narrow river that is crossed at a slant, and so never covers the whole width at once.
[[nodiscard]] std::vector<BlockedStretch> cuts_along(const Ground& ground, std::span<const Vec2> points, double reach_m,
                                                     double step_m);

}  // namespace deadfall
