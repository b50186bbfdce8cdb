#pragma once

#include <vector>

#include "libgen/battlefield/trap.hpp"
#include "libgen/terrain/height_field.hpp"

// Whether a trap would still work if it were a little out of place, or our ground a little unlike the game's.
namespace deadfall {

inline constexpr double aim_nudge_m = 1;
inline constexpr double aim_ground_error_m = 0.3;

// Copies of the ground round one point, each with smooth errors of its own. `centre` is their world origin.
struct DoubtedGround {
    Vec2 centre;
    std::vector<HeightField> copies;
};

[[nodiscard]] DoubtedGround doubt_ground(const HeightField& field, Vec2 around, double radius_m, int copies);

// The lowest reach share with the release point moved each way by aim_nudge_m, and on each doubted copy.
[[nodiscard]] double steady_share(const HeightField& field, const DoubtedGround& doubted, const Trap& trap,
                                  int volleys);

}  // namespace deadfall
