#include "libgen/terrain/scan/built.hpp"

#include <algorithm>
#include <array>

#include "libgen/terrain/scan/endings.hpp"
#include "libgen/terrain/scan/lookalikes.hpp"

namespace deadfall::scan {
namespace {

constexpr double plateau_cells = 3;
constexpr double level_share_of_grade = 0.02;

// Ground noise as faint as the game's fails this, which leaves its ramps to the network that places their tops better.
bool ends_on_a_plateau(const Surface& ground, const Climb& climb, double level_cells) {
    const double beyond_m = level_cells * ground.cell_m();
    const Vec2 inside = climb.point_at(climb.length_m + beyond_m);
    const double along = (ground.at(inside) - ground.at(climb.top())) / beyond_m;
    const double across = ground.grade(inside, perpendicular(climb.uphill), 2 * ground.cell_m());
    return std::abs(along) + std::abs(across) < level_share_of_grade * climb.grade();
}

// Wide enough that the treads of 8-bit heights seldom pass.
bool is_level_beyond(const Surface& ground, const Climb& climb, double beyond_m) {
    constexpr double half_width_cells = 3;
    const double most_step_m = level_share_of_grade * climb.grade() * ground.cell_m();
    const Vec2 point = climb.point_at(climb.length_m + beyond_m);
    const Vec2 aside = perpendicular(climb.uphill) * (half_width_cells * ground.cell_m());
    const double height_m = ground.at(point);
    return std::ranges::all_of(std::array{aside, -aside, climb.uphill * ground.cell_m()},
                               [&](Vec2 away) { return std::abs(ground.at(point + away) - height_m) < most_step_m; });
}

bool is_the_easy_way_up(const Scale& scale, const Way& way) {
    // About 35 degrees. A narrow floor that is steeper may be a gully, so it is left to the network.
    constexpr double steepest_narrow_grade = 0.7;
    const bool surely_broad = is_broad(scale, way) && way.flanked_sections > way_sections / 2;
    return (way.steepest_grade <= steepest_narrow_grade || surely_broad) &&
           is_steeper_beside(scale, way, least_made_contrast);
}

bool has_walls(const Way& way) {
    return way.flanked_sections >= fewest_flanked_sections && way.contrast > least_made_contrast;
}

}  // namespace

bool may_be_built(const Scale& scale, const Seed& seed) {
    const std::optional<Climb> climb = climb_from(scale, seed);
    if (!climb || climb->rise_m < least_listed_climb_m) return false;
    // The plateau may be only a landing, or begin well past where a long, rounded ramp seems to level off.
    const double near_m = 2 * scale.ground.cell_m();
    const double far_m = near_m + 0.15 * climb->length_m;
    if (!is_level_beyond(scale.ground, *climb, near_m) && !is_level_beyond(scale.ground, *climb, far_m)) return false;
    // Most that are left lie on the rounded foot or brow of a flank.
    constexpr double gentle_grade = 0.5;
    constexpr double most_steepening = 1.6;
    const double steepest_grade = steepest_grade_of(scale.ground, *climb);
    return steepest_grade < gentle_grade ||
           ((seed.leads || seed.on_a_plane) && steepest_grade < most_steepening * length(seed.gradient));
}

bool climbs_evenly(const Scale& scale, const Seed& seed) {
    constexpr double reach_cells = 3;
    constexpr double most_difference = 0.005;
    const double cell_m = scale.ground.cell_m();
    const double grade = length(seed.gradient);
    const Vec2 uphill = seed.gradient / grade;
    return std::ranges::any_of(std::array{reach_cells, -reach_cells}, [&](double cells_ahead) {
        const auto has_the_grade_at = [&](double cells) {
            const double there = scale.ground.grade(seed.at + uphill * (cells * cell_m), uphill, cell_m / 2);
            return std::abs(there - grade) < most_difference * grade;
        };
        return has_the_grade_at(cells_ahead) && has_the_grade_at(cells_ahead / 2);
    });
}

bool is_built(const Scale& scale, const Way& way) {
    constexpr double most_bow = 0.13;
    constexpr double most_side_slope = 0.3;
    constexpr double most_off_centre = 0.35;
    // The floor's grade is a mean over three cells, so a low flank with level ground at both ends can pass for one.
    constexpr double least_sharp_contrast = 1.1;
    // The corner of a mesa, or its flank between two banks, would pass the looser limits.
    constexpr double most_unevenness_if_steep = 0.1;
    if (way.steepest_grade > gentlest_mesa_flank_grade && way.bow + way.side_slope > most_unevenness_if_steep)
        return false;
    return has_walls(way) && way.bow < most_bow && way.side_slope < most_side_slope &&
           way.off_centre <= most_off_centre && ends_on_a_plateau(scale.ground, way.climb, plateau_cells) &&
           is_the_easy_way_up(scale, way) &&
           way.flank_grade > least_sharp_contrast * steepest_grade_of(scale.ground, way.climb) &&
           !is_a_corner(scale.ground, way);
}

bool is_faintly_built(const Scale& scale, const Way& way) {
    constexpr double steepest_grade = 0.4;
    constexpr double most_side_slope = 0.05;
    // A flank that runs across the grid has ledges up to this size.
    constexpr double ledge_width_cells = 2;
    constexpr double ledge_length_cells = 4.5;
    const double cell_m = scale.ground.cell_m();
    if (!is_finest(scale) || way.steepest_grade >= steepest_grade || way.side_slope >= most_side_slope ||
        way.width_m <= ledge_width_cells * cell_m || way.climb.length_m <= ledge_length_cells * cell_m)
        return false;
    Way narrowed = way;
    narrowed.width_m = std::min(way.width_m, 2 * way.climb.length_m);
    return is_within_limits(scale, narrowed) && is_built(scale, way);
}

bool is_built_strip(const Scale& scale, const Way& strip, bool on_a_plane) {
    // The walls of a very small ramp are too low to measure, but a gentle floor that is exactly plane needs none.
    if (!has_walls(strip) && !(on_a_plane && strip.steepest_grade < gentlest_mesa_flank_grade)) return false;
    // A flank that falls in two equal steps has a plane too.
    constexpr double least_run_cells = 2.5;
    if (strip.climb.rise_m < least_run_cells * scale.ground.cell_m() * strip.steepest_grade) return false;
    // A strip's top is already well onto the plateau, which may be only a landing between two terraces.
    return (ends_on_a_plateau(scale.ground, strip.climb, plateau_cells) ||
            ends_on_a_plateau(scale.ground, strip.climb, plateau_cells / 2)) &&
           is_the_easy_way_up(scale, strip);
}

}  // namespace deadfall::scan
