#include "libgen/terrain/height_field.hpp"

#include "libgen/core/portable_math.hpp"

namespace deadfall {
namespace {

double rise_per_cell(double before, double here, double after) {
    for (const double rise : {(after - before) / 2, after - here, here - before}) {
        if (!is_hole(rise)) return rise;
    }
    return 0;
}

}  // namespace

Vec2 HeightField::gradient_beside_hole(GridPoint at) const {
    const double here = height_on_grid(at);
    return Vec2{rise_per_cell(height_on_grid({at.x - 1, at.z}), here, height_on_grid({at.x + 1, at.z})),
                rise_per_cell(height_on_grid({at.x, at.z - 1}), here, height_on_grid({at.x, at.z + 1}))} /
           cell_m;
}

double HeightField::slope_deg_at(Vec2 point) const {
    return portable::degrees(portable::atan2(length(gradient_at(point)), 1));
}

HeightStats stats_of(const HeightField& field) {
    float lowest = std::numeric_limits<float>::infinity();
    float highest = -lowest;
    double sum = 0;
    std::size_t holes = 0;
    for (const float height_m : field.heights_m.values()) {
        if (std::isnan(height_m)) {
            ++holes;
            continue;
        }
        lowest = std::min(lowest, height_m);
        highest = std::max(highest, height_m);
        sum += height_m;
    }
    const std::size_t count = field.heights_m.values().size() - holes;
    if (count == 0) return {.holes = holes};
    return {.min_m = lowest, .max_m = highest, .mean_m = sum / static_cast<double>(count), .holes = holes};
}

}  // namespace deadfall
