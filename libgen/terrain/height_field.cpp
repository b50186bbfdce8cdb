#include "libgen/terrain/height_field.hpp"

#include <span>

#include "libgen/core/parallel.hpp"

namespace deadfall {
namespace {

double rise_per_cell(double before, double here, double after) {
    for (const double rise : {(after - before) / 2, after - here, here - before}) {
        if (!is_hole(rise)) return rise;
    }
    return 0;
}

struct HeightTally {
    float lowest_m = std::numeric_limits<float>::infinity();
    float highest_m = -std::numeric_limits<float>::infinity();
    double sum_m = 0;
    std::size_t holes = 0;
};

HeightTally tally_of(std::span<const float> heights_m) {
    HeightTally tally;
    for (const float height_m : heights_m) {
        if (std::isnan(height_m)) {
            ++tally.holes;
            continue;
        }
        tally.lowest_m = std::min(tally.lowest_m, height_m);
        tally.highest_m = std::max(tally.highest_m, height_m);
        tally.sum_m += height_m;
    }
    return tally;
}

}  // namespace

Vec2 HeightField::gradient_beside_hole(GridPoint at) const {
    const double here = height_on_grid(at);
    return Vec2{rise_per_cell(height_on_grid({at.x - 1, at.z}), here, height_on_grid({at.x + 1, at.z})),
                rise_per_cell(height_on_grid({at.x, at.z - 1}), here, height_on_grid({at.x, at.z + 1}))} /
           cell_m;
}

HeightStats stats_of(const HeightField& field) {
    std::vector<HeightTally> rows(static_cast<std::size_t>(field.height()));
    const auto width = static_cast<std::size_t>(field.width());
    parallel_for(rows.size(), [&](std::size_t z) {
        rows[z] = tally_of(std::span(field.heights_m.values()).subspan(z * width, width));
    });
    HeightTally all;
    for (const HeightTally& row : rows) {
        all = {std::min(all.lowest_m, row.lowest_m), std::max(all.highest_m, row.highest_m), all.sum_m + row.sum_m,
               all.holes + row.holes};
    }
    const std::size_t count = field.heights_m.values().size() - all.holes;
    if (count == 0) return {.holes = all.holes};
    return {.min_m = all.lowest_m,
            .max_m = all.highest_m,
            .mean_m = all.sum_m / static_cast<double>(count),
            .holes = all.holes};
}

}  // namespace deadfall
