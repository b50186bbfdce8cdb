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

// A spot of even slope with a flank to one side: somewhere that a ramp might be.
struct SeedPoint {
    Vec2 at;
    Vec2 gradient;
    bool planar = false;  // the ground here is so nearly a plane that its fall line can be trusted
};

// The seeds in rows `first_row` up to `end_row`. They do not depend on how the rows are shared out.
[[nodiscard]] std::vector<SeedPoint> find_seeds(const HeightField& field, int first_row, int end_row);

}  // namespace deadfall::scan
