#include "libgen/terrain/ground.hpp"

#include <fmt/core.h>

#include "libgen/core/parallel.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"
#include "libgen/core/vectorised.hpp"

namespace deadfall {
namespace {

// The rise across two cells, from whichever neighbours have ground. The map's border counts as a hole here, since
// carrying its heights on would halve every slope along it.
float rise_over_two_cells(float before, float here, float after) {
    if (!std::isnan(after - before)) return after - before;
    if (!std::isnan(after)) return 2 * (after - here);
    return std::isnan(before) ? 0 : 2 * (here - before);
}

// The square of the rise across two cells, where a neighbour is a hole or off the map.
float squared_rise_at_edge(const Grid<float>& heights, Cell cell) {
    const auto at = [&](int dx, int dz) { return heights.value_or(cell + Cell{dx, dz}, hole); };
    const float along_x = rise_over_two_cells(at(-1, 0), heights[cell], at(1, 0));
    const float along_z = rise_over_two_cells(at(0, -1), heights[cell], at(0, 1));
    return along_x * along_x + along_z * along_z;
}

void flag_row(const Grid<float>& heights, int z, float limit_squared, CellFlags* flags) {
    constexpr CellFlags undecided = 0xFF;
    const int width = heights.width();
    const float* row = &heights[{0, z}];
    std::fill_n(flags, width, undecided);
    if (z > 0 && z + 1 < heights.height()) {
        fill_vectorised(flags + 1, width - 2, [inner = row + 1, width, limit_squared](std::ptrdiff_t x) {
            const float along_x = inner[x + 1] - inner[x - 1];
            const float along_z = inner[x + width] - inner[x - width];
            const float squared = along_x * along_x + along_z * along_z;
            return static_cast<CellFlags>(int{squared <= limit_squared} * cell_flag::walkable |
                                          int{std::isunordered(squared, inner[x])} * undecided);
        });
    }
    CellFlags* const end = flags + width;
    for (CellFlags* next = std::find(flags, end, undecided); next != end; next = std::find(next + 1, end, undecided)) {
        const Cell cell{static_cast<int>(next - flags), z};
        const bool is_walkable = !std::isnan(heights[cell]) && squared_rise_at_edge(heights, cell) <= limit_squared;
        *next = is_walkable ? cell_flag::walkable : 0;
    }
}

}  // namespace

double BridgeDeck::height_at(Vec2 point) const {
    constexpr double thickness_m = 0.12;
    const double share = share_along(point, start, end);
    const double swell = portable::sin(portable::pi * share);
    return start_m + (end_m - start_m) * share + thickness_m + arch_m * swell * swell;
}

bool BridgeDeck::spans(Vec2 point, double half_width_m, double overhang_m) const {
    // Whole cells often lie exactly on a deck's side, and count as under it.
    constexpr double tie_m = 1e-9;
    const Vec2 axis = normalized(end - start);
    const double along_m = dot(point - start, axis);
    return std::abs(cross(axis, point - start)) <= half_width_m + tie_m && along_m >= -overhang_m &&
           along_m <= distance(start, end) + overhang_m;
}

const BridgeDeck* Ground::deck_at(Vec2 point) const {
    if (!has_at(point, cell_flag::bridge)) return nullptr;
    const Vec2 centre = frame().centre_of(frame().nearest_cell(point));
    for (const BridgeDeck& deck : decks) {
        if (deck.spans(centre, deck.width_m / 2, field.cell_m)) return &deck;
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
                         {"approximate", false}});
}

std::string ground_summary(const Ground& ground) {
    const HeightStats stats = stats_of(ground.field);
    std::string summary =
        fmt::format("{}, {} x {} cells of {} m, heights {} to {} m", printable(ground.source), ground.field.width(),
                    ground.field.height(), decimal(ground.field.cell_m, 4), decimal(stats.min_m), decimal(stats.max_m));
    if (stats.holes > 0) summary += ", " + counted(stats.holes, "hole");
    return summary;
}

}  // namespace deadfall
