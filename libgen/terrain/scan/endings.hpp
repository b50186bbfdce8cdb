#pragma once

#include <array>

#include "libgen/terrain/scan/way.hpp"

// A rough ramp seldom ends where it was traced to. It can end in a kerb, run into the ramp from the far side of a
// narrow hill, or ease off and then rise on.
namespace deadfall::scan {

// The tops that are tried, as shares of the traced length.
inline constexpr std::array ending_shares{0.52, 0.6,  0.68, 0.75, 0.81, 0.86, 0.91, 0.955,
                                          1.0,  1.06, 1.13, 1.2,  1.28, 1.37, 1.47, 1.6};

[[nodiscard]] Way ended_at(const Surface& ground, Way way, double share_of_length);

// For each of ending_shares, whether it leaves the way within the limits of a ramp, and is higher than any before it.
[[nodiscard]] std::array<bool, ending_shares.size()> possible_endings(const Scale& scale, const Way& way);

inline constexpr double least_listed_climb_m = 1;

// About 43 degrees, which a ramp may reach for a few cells. Anything steeper is a gully, unless it is as broad as the
// game's entrances to its tallest hills, which reach 51.
inline constexpr double steepest_ramp_grade = 0.95;
inline constexpr double steepest_broad_grade = 1.25;

[[nodiscard]] inline double steepest_grade_allowed(const Scale& scale, const Way& way) {
    return is_broad(scale, way) ? steepest_broad_grade : steepest_ramp_grade;
}

[[nodiscard]] bool is_within_limits(const Scale& scale, const Way& way);

}  // namespace deadfall::scan
