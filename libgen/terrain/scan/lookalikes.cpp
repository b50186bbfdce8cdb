#include "libgen/terrain/scan/lookalikes.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "libgen/core/portable_math.hpp"

namespace deadfall::scan {
namespace {

// Such as the corner of a square mesa, which is gentler than its sides.
bool is_only_an_edge(const Way& way) {
    constexpr double narrowest_floor_m = 1;
    return way.width_m < narrowest_floor_m;
}

// Exactly level ground part of the way up is the top of one terrace and the foot of the next, if it is longer than
// the treads that 8-bit heights put in every gentle slope.
bool crosses_a_landing(const Surface& ground, const Climb& climb) {
    constexpr int steps = 24;
    constexpr int landing_steps = 5;
    const double foot_m = ground.at(climb.foot);
    double last_m = foot_m;
    for (int step = 1, level_steps = 0; step < steps; ++step) {
        const double height_m = ground.at(climb.point_at(climb.length_m * step / steps));
        const double share = (height_m - foot_m) / climb.rise_m;
        level_steps = height_m == last_m && share > 0.1 && share < 0.9 ? level_steps + 1 : 0;
        if (level_steps == landing_steps) return true;
        last_m = height_m;
    }
    return false;
}

// As only made ground is.
bool is_exactly_level_beyond(const Surface& ground, Vec2 end, Vec2 onward) {
    return ground.at(end + onward * (2 * ground.cell_m())) == ground.at(end + onward * (3 * ground.cell_m()));
}

// Beside a cut, a mesa's own slope seems to be a floor with the cut's wall for its flank.
bool climbs_a_made_flank(const Surface& ground, const Way& way) {
    constexpr double least_steepening_beside = 1.15;
    const Climb& climb = way.climb;
    return climb.grade() > gentlest_mesa_flank_grade && is_exactly_level_beyond(ground, climb.foot, -climb.uphill) &&
           !is_steeper_beside({.ground = ground, .smooth = ground}, way, least_steepening_beside);
}

// A line is gentler than a plane flank if it runs aslant over it, or along its edge. Under an exactly level top, a
// flank whose contours are straight counts too, however it is rounded off.
bool slants_over_a_plane(const Surface& ground, const Climb& climb) {
    constexpr double least_side_slope = 0.25;
    constexpr double most_difference = 0.005;
    constexpr double most_turn = 0.02;
    const bool is_made = is_exactly_level_beyond(ground, climb.top(), climb.uphill);
    const double reach_m = ground.cell_m() / 2;
    const Vec2 aside = perpendicular(climb.uphill);
    return std::ranges::any_of(std::array{-2.0, -1.0, 0.0, 1.0, 2.0}, [&](double cells_aside) {
        const auto gradient_at = [&](double share) {
            const Vec2 point = climb.point_at(share * climb.length_m) + aside * (cells_aside * ground.cell_m());
            return ground.grades(point, climb.uphill, reach_m);
        };
        const Vec2 middle = gradient_at(0.5);
        const auto is_the_same_at = [&](double share) {
            const Vec2 other = gradient_at(share);
            return distance(other, middle) < most_difference * length(middle) ||
                   (is_made && std::abs(cross(other, middle)) < most_turn * dot(other, middle));
        };
        return length(middle) > gentlest_mesa_flank_grade && std::abs(middle.z) > least_side_slope * middle.x &&
               is_the_same_at(0.35) && is_the_same_at(0.65);
    });
}

// Noise can leave one line up a cone gentler than those beside it. Round the top, the ground then falls about as far
// in every direction, and in none has it reached the bottom as a flank would have.
bool climbs_a_cone(const Surface& ground, const Climb& climb) {
    constexpr int directions = 16;
    constexpr std::array shares_of_length{0.5, 0.65, 0.8};
    constexpr double greatest_share_fallen = 0.85;
    constexpr double greatest_spread = 0.5;
    const double top_m = ground.at(climb.top());
    double least_fallen = std::numeric_limits<double>::infinity();
    double most_fallen = 0;
    for (int index = 0; index < directions; ++index) {
        const Vec2 turn = portable::heading(portable::radians(360.0 * index / directions));
        const Vec2 ray = (climb.uphill * turn.x + perpendicular(climb.uphill) * turn.z) * climb.length_m;
        double sum_m = 0;
        for (const double share : shares_of_length) sum_m += top_m - ground.at(climb.top() + ray * share);
        if (is_hole(sum_m)) return false;
        const double fallen = sum_m / shares_of_length.size() / climb.rise_m;
        least_fallen = std::min(least_fallen, fallen);
        most_fallen = std::max(most_fallen, fallen);
    }
    return most_fallen < greatest_share_fallen && most_fallen - least_fallen < greatest_spread;
}

}  // namespace

bool is_a_lookalike(const Surface& ground, const Way& way) {
    return is_only_an_edge(way) || crosses_a_landing(ground, way.climb) || slants_over_a_plane(ground, way.climb) ||
           climbs_a_cone(ground, way.climb) || climbs_a_made_flank(ground, way);
}

bool is_a_corner(const Surface& ground, const Way& built) {
    constexpr double least_side_slope = 0.15;
    if (built.side_slope > least_side_slope) return slants_over_a_plane(ground, built.climb);
    // One that runs along the grid is level across for a single patch, and its sides are 1.41 times as steep.
    constexpr double widest_ridge_cells = 2;
    constexpr double most_contrast = 1.6;
    return built.steepest_grade > gentlest_mesa_flank_grade && built.width_m < widest_ridge_cells * ground.cell_m() &&
           built.flank_grade < most_contrast * built.steepest_grade;
}

bool is_a_flank(const Way& strip) {
    return strip.steepest_grade > gentlest_mesa_flank_grade && strip.flank_grade < strip.steepest_grade;
}

}  // namespace deadfall::scan
