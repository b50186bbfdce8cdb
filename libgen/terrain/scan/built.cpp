#include "libgen/terrain/scan/built.hpp"

namespace deadfall::scan {
namespace {

constexpr double least_contrast = 1.3;

// Ground noise as faint as the game's fails this, which leaves its ramps to the network that places their tops better.
bool ends_on_a_plateau(const Surface& ground, const Climb& climb) {
    constexpr double level_share_of_grade = 0.02;
    const double beyond_m = 3 * ground.cell_m();
    const Vec2 inside = climb.point_at(climb.length_m + beyond_m);
    const double along = (ground.at(inside) - ground.at(climb.top())) / beyond_m;
    const double across = ground.grade(inside, perpendicular(climb.uphill), 2 * ground.cell_m());
    return std::abs(along) + std::abs(across) < level_share_of_grade * climb.grade();
}

}  // namespace

bool is_the_easy_way_up(const Scale& scale, const Way& way) {
    // About 35 degrees. A narrow floor that is steeper may be a gully, so it is left to the network.
    constexpr double steepest_narrow_grade = 0.7;
    const bool surely_broad = is_broad(scale, way) && way.flanked_sections > way_sections / 2;
    return (way.steepest_grade <= steepest_narrow_grade || surely_broad) &&
           ends_on_a_plateau(scale.ground, way.climb) && is_steeper_beside(scale, way, least_contrast);
}

bool is_built(const Scale& scale, const Way& way) {
    constexpr int fewest_flanked_sections = 2;
    constexpr double most_bow = 0.13;
    constexpr double most_side_slope = 0.3;
    constexpr double most_off_centre = 0.35;
    return way.flanked_sections >= fewest_flanked_sections && way.contrast > least_contrast && way.bow < most_bow &&
           way.side_slope < most_side_slope && way.off_centre <= most_off_centre && is_the_easy_way_up(scale, way);
}

}  // namespace deadfall::scan
