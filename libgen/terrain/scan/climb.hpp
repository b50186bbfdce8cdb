#pragma once

#include <optional>

#include "libgen/terrain/scan/pyramid.hpp"

namespace deadfall::scan {

// Ground is level where it rises by less than this share of the grade of the climb that leads to it.
inline constexpr double level_share_of_grade = 0.01;

// A straight line uphill, from where the ground starts to climb to where it levels off.
struct Climb {
    Vec2 foot;
    Vec2 uphill;  // a unit vector
    double length_m = 0;
    double rise_m = 0;

    [[nodiscard]] Vec2 point_at(double along_m) const { return foot + uphill * along_m; }
    [[nodiscard]] Vec2 top() const { return point_at(length_m); }
    [[nodiscard]] double grade() const { return rise_m / length_m; }
    // Whether a point lies beside the line, between its ends.
    [[nodiscard]] bool passes(Vec2 point, double within_m) const {
        const double along_m = dot(point - foot, uphill);
        return along_m > 0 && along_m < length_m && std::abs(cross(point - foot, uphill)) < within_m;
    }
};

[[nodiscard]] Climb climb_between(const HeightSampler& ground, Vec2 foot, Vec2 top);

// Where a climb is looked for: through a point, in a direction, and with the grade and length last measured.
struct ClimbGuess {
    Vec2 through;
    Vec2 uphill;
    double grade = 0;
    double length_m = 0;
};

// Marches up and down from the guess until the ground levels off. Nothing if the climb is too small, has no top on
// the map, or meets a hole.
[[nodiscard]] std::optional<Climb> trace_climb(const PyramidLevel& level, const ClimbGuess& guess);

[[nodiscard]] inline double march_step_m(const PyramidLevel& level) {
    return std::max(level.ground.cell_m(), level.smooth.cell_m() / 2);
}

}  // namespace deadfall::scan
