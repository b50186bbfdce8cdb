#include "libgen/sim/rockfall/kill_zone.hpp"

#include <cmath>

#include "libgen/terrain/ramp.hpp"

namespace deadfall {

bool KillZone::contains(Vec2 point) const {
    if (dot(point - centre, point - centre) > radius_m * radius_m) return false;
    return !on_ramp || std::abs(cross(aim, point - release)) <= cache_lane_half_width_m;
}

double KillZone::share_down(Vec2 point) const { return length_m > 0 ? dot(point - release, aim) / length_m : 0; }

bool KillZone::in_ai_reach(Vec2 point) const {
    return contains(point) && (!on_ramp || share_down(point) <= ai_upper_ramp_share);
}

KillZone kill_zone_of(const Trap& trap) {
    const Vec2 aim = normalized(trap.target - trap.release);
    const Vec2 crest = trap.release + aim * cache_setback_m;
    return {.centre = trap.hill_cache ? lerp(crest, trap.target, 0.5) : trap.target,
            .radius_m = trap.radius_m,
            .on_ramp = trap.hill_cache,
            .release = trap.release,
            .aim = aim,
            .length_m = distance(trap.release, trap.target)};
}

}  // namespace deadfall
