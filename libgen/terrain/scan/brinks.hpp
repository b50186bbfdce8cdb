#pragma once

#include <vector>

#include "libgen/terrain/height_field.hpp"

namespace deadfall::scan {

// A sloping patch beside one that is exactly level.
struct Brink {
    Cell corner;
    float level_m = 0;
};

struct BandOfBrinks {
    int first_row = 0;
    int end_row = 0;
    std::vector<Brink> brinks;
};

[[nodiscard]] std::vector<BandOfBrinks> find_brinks(const HeightField& field);

// The step that the heights were rounded to, or 0 if the brinks show none. It is read from the heights so that the
// same ground gives the same ramps in any format.
[[nodiscard]] double rounding_step_m(const HeightField& field, const std::vector<BandOfBrinks>& bands);

}  // namespace deadfall::scan
