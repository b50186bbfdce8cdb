#include "libgen/terrain/scan/flanks.hpp"

#include <algorithm>

namespace deadfall::scan {
namespace {

bool has_a_flank(const Surface& ground, const Way& way, Vec2 middle, Vec2 outward) {
    // The corner of a square mesa is a floor one patch wide, between flanks about one and a half times as steep.
    const double least_contrast = way.width_m < 1.9 * ground.cell_m() ? 1.8 : 1.5;
    // Far enough to pass over a soft shoulder.
    const double reach_m = std::max(4 * ground.cell_m(), 3.0);
    const double step_m = ground.cell_m() / 2;
    for (int step = 0; step * step_m < reach_m; ++step) {
        const Vec2 point = middle + outward * (way.width_m / 2 + step * step_m);
        if (length(ground.grades(point, way.climb.uphill, step_m)) > least_contrast * way.steepest_grade) return true;
    }
    return false;
}

// False where the floor goes on, and only a part of it was found.
bool has_an_edge(const Surface& ground, const Way& way, Vec2 outward) {
    const Vec2 beyond = outward * (way.width_m / 2 + 1.5 * ground.cell_m());
    const double least_step_m = way.steepest_grade * ground.cell_m() / 2;
    return std::ranges::any_of(section_middles(way.climb), [&](Vec2 middle) {
        return std::abs(ground.at(middle + beyond) - ground.at(middle)) > least_step_m;
    });
}

// A floor that fans out round a mesa is found in parts, and the ground beside each is just as steep.
bool fans_on(const Surface& ground, const Way& way, Vec2 outward) {
    constexpr double most_difference = 0.02;
    const double reach_m = ground.cell_m() / 2;
    const auto is_as_steep_beside = [&](Vec2 middle) {
        const Vec2 point = middle + outward * (way.width_m / 2 + ground.cell_m());
        const double beside = length(ground.grades(point, way.climb.uphill, reach_m));
        return std::abs(beside / ground.grade(middle, way.climb.uphill, reach_m) - 1) < most_difference;
    };
    return std::ranges::count_if(section_middles(way.climb), is_as_steep_beside) >= way_sections / 2;
}

}  // namespace

bool lies_between_flanks(const Scale& scale, const Way& way) {
    const Surface& ground = scale.ground;
    const Vec2 aside = perpendicular(way.climb.uphill);
    const auto is_flanked = [&](Vec2 middle) {
        return has_a_flank(ground, way, middle, aside) && has_a_flank(ground, way, middle, -aside);
    };
    // A thin flank can lie between two of the usual sections.
    constexpr std::size_t close_sections = 2 * way_sections + 1;
    return has_an_edge(ground, way, aside) && has_an_edge(ground, way, -aside) &&
           std::ranges::count_if(section_middles<close_sections>(way.climb), is_flanked) >= fewest_flanked_sections &&
           is_steeper_beside(scale, way, least_made_contrast) && !fans_on(ground, way, aside) &&
           !fans_on(ground, way, -aside);
}

}  // namespace deadfall::scan
