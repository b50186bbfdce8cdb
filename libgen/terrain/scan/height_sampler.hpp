#pragma once

#include "libgen/terrain/height_field.hpp"

namespace deadfall::scan {

// A field's heights as HeightField::height_at() gives them, with everything that does not depend on the point
// worked out beforehand: the scan samples tens of millions of points. The field must be two cells each way.
class HeightSampler {
public:
    explicit HeightSampler(const HeightField& field)
        : heights_(field.heights_m.values().data()),
          frame_(field.frame()),
          cells_per_m_(1 / field.cell_m),
          origin_(frame_.to_grid({})),
          last_{frame_.width - 1 - 1e-9, frame_.height - 1 - 1e-9} {}

    [[nodiscard]] const GridFrame& frame() const { return frame_; }
    [[nodiscard]] double cell_m() const { return frame_.cell_m; }

    [[nodiscard, gnu::always_inline]] double at(Vec2 point) const {
        const double x = std::min(last_.x, std::max(0.0, point.x * cells_per_m_ + origin_.x));
        const double z = std::min(last_.z, std::max(0.0, point.z * cells_per_m_ + origin_.z));
        const int column = static_cast<int>(x);
        const int row = static_cast<int>(z);
        const float* first = heights_ + static_cast<std::ptrdiff_t>(row) * frame_.width + column;
        const float* second = first + frame_.width;
        const double in_first = first[0] + (first[1] - first[0]) * (x - column);
        const double in_second = second[0] + (second[1] - second[0]) * (x - column);
        return in_first + (in_second - in_first) * (z - row);
    }

    // The grade towards `direction`, between the points `reach_m` before and after this one.
    [[nodiscard]] double grade(Vec2 point, Vec2 direction, double reach_m) const {
        return (at(point + direction * reach_m) - at(point - direction * reach_m)) / (2 * reach_m);
    }

private:
    const float* heights_;
    GridFrame frame_;
    double cells_per_m_;
    GridPoint origin_;
    GridPoint last_;
};

}  // namespace deadfall::scan
