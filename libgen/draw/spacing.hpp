#pragma once

#include <cstdint>

#include "libgen/core/grid.hpp"
#include "libgen/draw/picture.hpp"

namespace deadfall::draw {

// Thins a crowd of marks to those that stand about `apart_px` apart, in an area that starts at (0, 0).
class Spacing {
public:
    Spacing(const PixelBox& area, double apart_px)
        : cell_px_(apart_px / 2),
          taken_(static_cast<int>(area.right / cell_px_) + 1, static_cast<int>(area.bottom / cell_px_) + 1) {}

    [[nodiscard]] bool is_free(Pixel at) const { return taken_.value_or(cell_of(at), 0) == 0; }
    void take(Pixel at) {
        for (int z = -2; z <= 2; ++z) {
            for (int x = -2; x <= 2; ++x) {
                const Cell cell = cell_of(at) + Cell{x, z};
                if (x * x + z * z < 8 && taken_.contains(cell)) taken_[cell] = 1;
            }
        }
    }

private:
    [[nodiscard]] Cell cell_of(Pixel at) const {
        return {static_cast<int>(at.x / cell_px_), static_cast<int>(at.y / cell_px_)};
    }
    double cell_px_;
    Grid<std::uint8_t> taken_;
};

}  // namespace deadfall::draw
