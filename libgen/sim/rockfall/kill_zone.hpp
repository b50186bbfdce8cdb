#pragma once

#include "libgen/battlefield/trap.hpp"

namespace deadfall {

inline constexpr double ai_upper_ramp_share = 0.7;

// The ground that a trap watches. An authored trap's is the circle round its target. A hill cache's is the part
// of a circle over its ramp that lies within cache_lane_half_width_m of the line from the cache to the foot.
struct KillZone {
    Vec2 centre;
    double radius_m = 0;
    bool on_ramp = false;
    Vec2 release;
    Vec2 aim;             // level, and of length 1
    double length_m = 0;  // from the release point to the target, which for a hill cache is its ramp's foot

    [[nodiscard]] bool contains(Vec2 point) const;
    // How far the point is along the aim: 0 at the release point and 1 at the target.
    [[nodiscard]] double share_down(Vec2 point) const;
    // Where an AI counts a troop: the whole zone, or the upper part of a ramp.
    [[nodiscard]] bool in_ai_reach(Vec2 point) const;
};

[[nodiscard]] KillZone kill_zone_of(const Trap& trap);

}  // namespace deadfall
