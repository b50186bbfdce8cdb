#pragma once

#include <array>
#include <optional>

#include "libgen/terrain/scan/seeds.hpp"
#include "libgen/terrain/scan/surface.hpp"

namespace deadfall::scan {

// Climbs are read from the ground as it is, and flanks from a copy that may be coarser, which finds wide ways with
// soft edges and sees past small creases.
struct Scale {
    Surface ground;
    Surface smooth;
    int reach_cells = 0;  // of `smooth`: how far to each side a flank is looked for
};

[[nodiscard]] inline bool is_finest(const Scale& scale) { return scale.smooth.cell_m() == scale.ground.cell_m(); }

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

// Where a climb is looked for: through a point, in a direction, and with the grade and length last measured.
struct Aim {
    Vec2 through;
    Vec2 uphill;
    double grade = 0;
    double length_m = 0;
};

// A way is cut across at this many heights, evenly spaced from a fifth to nine tenths of its rise.
inline constexpr int way_sections = 8;

// The rules for made ramps ask for this many sections with flanks, and for flanks this many times as steep as the
// floor.
inline constexpr int fewest_flanked_sections = 2;
inline constexpr double least_made_contrast = 1.3;

// A climb along the middle of a floor that lies between two flanks, and what its cross-sections show.
struct Way {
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
    Aim next;                // a line that fits the sections better
};

[[nodiscard]] inline bool is_broad(const Scale& scale, const Way& way) {
    constexpr double broad_cells = 15;
    return way.width_m > broad_cells * scale.ground.cell_m();
}

// The climb straight up the fall line at a seed.
[[nodiscard]] std::optional<Climb> climb_from(const Scale& scale, const Seed& seed);

// Three steps of rising cost. Each gives nothing if there is no climb with flanks to both sides.
// The climb through a seed, described by the seed's own cross-section alone.
[[nodiscard]] std::optional<Way> glance_at(const Scale& scale, const Seed& seed);
// The same climb, described by all its sections.
[[nodiscard]] std::optional<Way> surveyed(const Scale& scale, const Way& rough);
// The climb along a surveyed way's `next` line, surveyed in turn.
[[nodiscard]] std::optional<Way> refitted(const Scale& scale, Way way);

// Where a way that climbs evenly is cut across.
template <std::size_t Count = way_sections>
[[nodiscard]] std::array<Vec2, Count> section_middles(const Climb& climb) {
    std::array<Vec2, Count> middles;
    for (std::size_t index = 0; index < Count; ++index)
        middles[index] = climb.point_at(climb.length_m * static_cast<double>(index + 1) / (Count + 1));
    return middles;
}

// Over any twelfth of the climb, or any cell if that is longer.
[[nodiscard]] double steepest_grade_of(const Surface& ground, const Climb& climb);

// Whether the climb is this many times steeper just outside the floor, on both sides. A side that does not lead up at
// all counts as three times.
[[nodiscard]] bool is_steeper_beside(const Scale& scale, const Way& way, double times);

}  // namespace deadfall::scan
