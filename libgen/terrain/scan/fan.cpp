#include "libgen/terrain/scan/fan.hpp"

namespace deadfall::scan {
namespace {

constexpr double lane_breadth_m = 14;
constexpr double least_lane_cells = 10;
constexpr double least_fan_cells = 1200;  // in area
constexpr double most_lanes = 5;
constexpr double lane_spacing_at_top_m = 5.5;
// Below this a broad slope is a natural hillside, and with less unevenness across it is one paved ramp.
constexpr double gentlest_fan_grade = 0.18;
constexpr double paved_unevenness = 0.05;

struct Breadth {
    double size_m = 0;
    double middle_m = 0;  // from the line, towards perpendicular(uphill)
};

// How far to the sides the ground stays near the height of the climb, where `share` of it is done.
Breadth breadth_at(const Surface& ground, const Climb& climb, double share) {
    constexpr double near_share_of_rise = 0.2;
    const double step_m = ground.cell_m() / 2;
    const double height_m = ground.at(climb.foot) + share * climb.rise_m;
    double along_m = 0;
    while (along_m < climb.length_m && ground.at(climb.point_at(along_m)) < height_m) along_m += step_m;
    const auto reach_m = [&](Vec2 side) {
        double away_m = 0;
        while (away_m < climb.length_m && std::abs(ground.at(climb.point_at(along_m) + side * away_m) - height_m) <
                                              near_share_of_rise * climb.rise_m) {
            away_m += step_m;
        }
        return away_m;
    };
    const double left_m = reach_m(perpendicular(climb.uphill));
    const double right_m = reach_m(-perpendicular(climb.uphill));
    return {left_m + right_m, (left_m - right_m) / 2};
}

}  // namespace

std::vector<Ramp> ramps_of(const HeightField& field, const Way& way) {
    const Climb& climb = way.climb;
    Ramp whole = measure_ramp(field, climb.foot, climb.top());
    whole.half_width_m = std::min(way.width_m + field.cell_m, climb.length_m) / 2;
    if (climb.grade() < gentlest_fan_grade || way.bow + way.side_slope < paved_unevenness) return {whole};

    // A fan narrows as it climbs, by about this much between these two heights.
    constexpr double lower_share_of_rise = 0.5;
    constexpr double upper_share_of_rise = 0.7;
    constexpr double narrowing = 1.2;
    const Breadth lower = breadth_at(Surface(field), climb, lower_share_of_rise);
    const Breadth upper = breadth_at(Surface(field), climb, upper_share_of_rise);
    const double breadth_m = std::min(lower.size_m, narrowing * upper.size_m);
    if (breadth_m * climb.length_m < least_fan_cells * field.cell_m * field.cell_m) return {whole};
    const auto lanes =
        static_cast<int>(std::min(most_lanes, breadth_m / std::max(lane_breadth_m, least_lane_cells * field.cell_m)));
    if (lanes < 2) return {whole};

    // Lanes draw together towards the middle of the hill, as the game's do.
    constexpr double top_share_of_middle = 0.7;
    const Vec2 sideways = perpendicular(climb.uphill);
    const double lane_m = breadth_m / lanes;
    std::vector<Ramp> fan;
    for (int lane = 0; lane < lanes; ++lane) {
        const double from_middle = lane - (lanes - 1) / 2.0;
        const double top_aside_m = top_share_of_middle * upper.middle_m + from_middle * lane_spacing_at_top_m;
        fan.push_back(measure_ramp(field, climb.foot + sideways * (lower.middle_m + from_middle * lane_m),
                                   climb.top() + sideways * top_aside_m));
        fan.back().half_width_m = lane_m / 3;
        // A lane that misses the top or the lower ground shows that the breadth was not the way's own.
        constexpr double least_share_of_climb = 0.85;
        if (fan.back().climb_m < least_share_of_climb * whole.climb_m) return {whole};
    }
    return fan;
}

}  // namespace deadfall::scan
