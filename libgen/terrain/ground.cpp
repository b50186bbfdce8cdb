#include "libgen/terrain/ground.hpp"

#include <fmt/core.h>

#include "libgen/core/parallel.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

// The rise across two cells, from whichever neighbours have ground. The map's border counts as a hole here, since
// carrying its heights on would halve every slope along it.
float rise_over_two_cells(float before, float here, float after) {
    if (!std::isnan(after - before)) return after - before;
    if (!std::isnan(after)) return 2 * (after - here);
    return std::isnan(before) ? 0 : 2 * (here - before);
}

void flag_row(const Grid<float>& heights, int z, float limit_squared, CellFlags* flags) {
    const int width = heights.width();
    const float* row = &heights[{0, z}];
    const bool inner_row = z > 0 && z + 1 < heights.height();
    for (int x = 0; x < width; ++x) {
        float squared = hole;
        if (inner_row && x > 0 && x + 1 < width) {
            const float along_x = row[x + 1] - row[x - 1];
            const float along_z = row[x + width] - row[x - width];
            squared = along_x * along_x + along_z * along_z;
        }
        if (std::isnan(squared)) {
            const auto at = [&](int dx, int dz) { return heights.value_or({x + dx, z + dz}, hole); };
            const float along_x = rise_over_two_cells(at(-1, 0), row[x], at(1, 0));
            const float along_z = rise_over_two_cells(at(0, -1), row[x], at(0, 1));
            squared = along_x * along_x + along_z * along_z;
        }
        flags[x] = squared <= limit_squared && !std::isnan(row[x]) ? cell_flag::walkable : 0;
    }
}

}  // namespace

const ApproximateRegion* approximate_near(const Ground& ground, Vec2 point, double margin_m) {
    for (const ApproximateRegion& region : ground.approximate) {
        if (distance_to_segment(point, region.from, region.to) <= region.radius_m + margin_m) return &region;
    }
    return nullptr;
}

Grid<CellFlags> flags_from_slope(const HeightField& field, double max_slope_deg) {
    const double limit = portable::tan(portable::radians(std::min(max_slope_deg, 89.9999))) * 2 * field.cell_m;
    const auto limit_squared = static_cast<float>(limit * limit);
    Grid<CellFlags> flags(field.width(), field.height());
    parallel_for(static_cast<std::size_t>(field.height()), [&](std::size_t row) {
        const int z = static_cast<int>(row);
        flag_row(field.heights_m, z, limit_squared, &flags[{0, z}]);
    });
    return flags;
}

Json ground_json(const Ground& ground) {
    const HeightStats stats = stats_of(ground.field);
    return Json::object({{"source", ground.source},
                         {"width", ground.field.width()},
                         {"height", ground.field.height()},
                         {"cell_m", rounded(ground.field.cell_m, 6)},
                         {"min_m", rounded(stats.min_m, 4)},
                         {"max_m", rounded(stats.max_m, 4)},
                         {"mean_m", rounded(stats.mean_m, 4)},
                         {"holes", stats.holes},
                         {"approximate", !ground.approximate.empty()}});
}

std::string ground_summary(const Ground& ground) {
    const HeightStats stats = stats_of(ground.field);
    std::string summary =
        fmt::format("{}, {} x {} cells of {} m, heights {} to {} m", printable(ground.source), ground.field.width(),
                    ground.field.height(), decimal(ground.field.cell_m, 4), decimal(stats.min_m), decimal(stats.max_m));
    if (stats.holes > 0) summary += ", " + counted(stats.holes, "hole");
    if (!ground.approximate.empty()) summary += " (approximate)";
    return summary;
}

}  // namespace deadfall
