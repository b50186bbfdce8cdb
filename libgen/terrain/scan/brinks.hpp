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

}  // namespace deadfall::scan
