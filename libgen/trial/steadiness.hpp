#pragma once

#include <vector>

#include "libgen/battlefield/trap.hpp"
#include "libgen/sim/rockfall/boulder.hpp"

// Whether a trap would still work if it were a little out of place, or the ground a little changed.
namespace deadfall {

inline constexpr double aim_nudge_m = 1;
inline constexpr double aim_ground_error_m = 0.3;

// Copies of the ground round one point, each with smooth errors of its own. `centre` is their world origin.
struct RoughenedGround {
    Vec2 centre;
    std::vector<Ground> copies;
};

[[nodiscard]] RoughenedGround roughen_ground(const Ground& ground, Vec2 around, double radius_m, int copies);

// The lowest reach share with the release point moved each way by aim_nudge_m, and on each roughened copy.
[[nodiscard]] double steady_share(const BoulderSurface& surface, const RoughenedGround& roughened, const Trap& trap,
                                  int volleys);

}  // namespace deadfall
