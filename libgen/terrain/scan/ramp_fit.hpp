#pragma once

#include <optional>

#include "libgen/terrain/scan/climb.hpp"

// Fits a centre line between a floor's two flanks, from cross-sections.
namespace deadfall::scan {

// A climb, and what its cross-sections show.
struct RampFit {
    Climb climb;
    int flanked_sections = 0;  // those with a flank on both sides
    double steepest_grade = 0;
    double side_slope = 0;  // the mean grade across the line, as a share of the grade along it
    // The rest describe the flanked sections.
    double width_m = 0;
    double contrast = 0;     // how many times steeper than the floor the gentler flank is
    double flank_grade = 0;  // of the gentler flank
    double bow = 0;          // how far the floor is from flat across, as a share of the grade along it
    double off_centre = 0;   // how far the line runs from the floor's middle, as a share of the width
};

// The climb up the middle of the cross-section at a seed, described by that section alone.
[[nodiscard]] std::optional<RampFit> rough_fit(const PyramidLevel& level, const SeedPoint& seed);

// The climb up the fall line at a planar seed, with no flanked section. On a floor only a few cells wide, or between
// very low walls, cross-sections mislead and this line is the true one.
[[nodiscard]] std::optional<RampFit> fall_line_fit(const PyramidLevel& level, const SeedPoint& seed);

// Either of those, described by all its cross-sections. It is first straightened through their middles, unless it is
// the fall line of a narrow floor.
[[nodiscard]] RampFit refined_fit(const PyramidLevel& level, const RampFit& rough);

}  // namespace deadfall::scan
