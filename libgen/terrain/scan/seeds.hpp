#pragma once

#include <algorithm>
#include <vector>

#include "libgen/terrain/height_field.hpp"

// Throughout the scan a grade is metres of rise for each metre on the level.
namespace deadfall::scan {

// The least grade that counts as a flank beside a floor of this grade.
template <typename Real>
constexpr Real flank_grade(Real floor_grade) {
    return std::max(floor_grade * Real(1.45), std::max(floor_grade + Real(0.05), Real(0.13)));
}

// A spot of even, gentle slope with a flank to one side: somewhere a ramp might be.
struct Seed {
    Vec2 at;
    Vec2 gradient;
    // The best spot within a few cells. Others are given only on made ground, which is exactly plane or lies beside
    // exactly level ground, since the floor of a very small ramp can be outranked by the flank beside it.
    bool leads = true;
    bool on_a_plane = false;  // as only ground that was built is
};

// The seeds in rows `first_row` up to `end_row`. They do not depend on how the rows are shared out.
[[nodiscard]] std::vector<Seed> find_seeds(const HeightField& field, int first_row, int end_row);

// The same ground, smoothed, in cells twice the size and with the same centre.
[[nodiscard]] HeightField halved(const HeightField& field);

}  // namespace deadfall::scan
