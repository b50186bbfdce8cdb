#pragma once

#include "libgen/terrain/height_field.hpp"

namespace deadfall::scan {

// The square between four neighbouring heights.
struct Patch {
    Cell corner;             // the one in the lowest column and row
    Vec2 rise_m;             // over one cell, along x and z
    double steepness_m = 0;  // the length of `rise_m`
    double twist_m = 0;      // how far the fourth corner is from the plane of the other three
    double height_m = 0;     // of its centre
};

[[nodiscard]] inline bool is_patch(const HeightField& field, Cell corner) {
    return corner.x >= 0 && corner.z >= 0 && corner.x < field.width() - 1 && corner.z < field.height() - 1;
}

// Written by diagonals, so that turning or mirroring the ground gives exactly the same sizes.
[[nodiscard]] inline Patch patch_at(const HeightField& field, Cell corner) {
    const float* first = &field.heights_m[corner];
    const float* second = first + field.width();
    const double falling_m = double{second[1]} - first[0];
    const double rising_m = double{first[1]} - second[0];
    const double falling_sum_m = double{second[1]} + first[0];
    const double rising_sum_m = double{first[1]} + second[0];
    const Vec2 rise_m = Vec2{falling_m + rising_m, falling_m - rising_m} / 2;
    return {.corner = corner,
            .rise_m = rise_m,
            .steepness_m = length(rise_m),
            .twist_m = falling_sum_m - rising_sum_m,
            .height_m = (falling_sum_m + rising_sum_m) / 4};
}

}  // namespace deadfall::scan
