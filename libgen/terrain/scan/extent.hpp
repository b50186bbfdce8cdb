#pragma once

#include <algorithm>
#include <limits>

namespace deadfall::scan {

// The range of the values added so far.
struct Extent {
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();

    void add(double value) {
        least = std::min(least, value);
        most = std::max(most, value);
    }
    [[nodiscard]] double size() const { return most - least; }
    [[nodiscard]] double middle() const { return (least + most) / 2; }
};

}  // namespace deadfall::scan
