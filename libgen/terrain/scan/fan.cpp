#include "libgen/terrain/scan/fan.hpp"

#include <algorithm>
#include <array>

#include "libgen/terrain/scan/measures.hpp"

namespace deadfall::scan {
namespace {

// Lanes draw together towards the middle of the hill, as the game's do.
constexpr double lane_spacing_at_top_m = 5.2;
constexpr double lane_spacing_at_foot_m = 15;
constexpr float least_lane_log_odds = -0.4F;

Way lane_of(const Surface& ground, Way way, Vec2 shift_of_foot, Vec2 shift_of_top) {
    const Vec2 foot = way.climb.foot + shift_of_foot;
    const Vec2 top = way.climb.top() + shift_of_top;
    way.climb = {foot, normalized(top - foot), distance(foot, top), ground.at(top) - ground.at(foot)};
    return way;
}

// A floor that is even across is one ramp, however broad it is.
bool is_even_across(const Surface& ground, const Way& way) {
    constexpr double most_unevenness = 0.05;
    if (way.bow + way.side_slope < most_unevenness) return true;
    // Where low walls are missed, the width and so the bow are those of the whole flank. The middle is still straight.
    constexpr double most_bend = 0.02;
    const double reach_m = 2 * ground.cell_m();
    const Vec2 aside = perpendicular(way.climb.uphill) * reach_m;
    return std::ranges::all_of(std::array{0.3, 0.4, 0.5, 0.6, 0.7}, [&](double share) {
        const Vec2 point = way.climb.point_at(share * way.climb.length_m);
        const double bend_m = ground.at(point + aside) + ground.at(point - aside) - 2 * ground.at(point);
        return std::abs(bend_m) < most_bend * way.climb.grade() * reach_m;
    });
}

}  // namespace

std::vector<Way> lanes_of(const Scale& scale, const Way& way) {
    if (is_even_across(scale.ground, way)) return {way};
    const auto [measures, higher_side] = fan_measures(scale, way);
    const FanNetwork::Answers log_odds = fan_network.log_odds(measures);
    const auto is_likely = [](float odds) { return odds > least_lane_log_odds; };
    const auto count = 1 + std::count_if(log_odds.begin() + 1, log_odds.end(), is_likely);
    if (count == 1) return {way};
    const double middle_m = (2 * chance_of(log_odds[0]) - 1) * furthest_fan_middle_m;

    std::vector<Way> lanes;
    for (int index = 0; index < count; ++index) {
        const double from_middle = index - static_cast<double>(count - 1) / 2;
        const Way lane = lane_of(scale.ground, way, higher_side * (middle_m + from_middle * lane_spacing_at_foot_m),
                                 higher_side * (middle_m + from_middle * lane_spacing_at_top_m));
        // One that misses the top or the lower ground is not part of the fan.
        constexpr double least_share_of_climb = 0.75;
        if (lane.climb.rise_m >= least_share_of_climb * way.climb.rise_m) lanes.push_back(lane);
    }
    return lanes.empty() ? std::vector{way} : lanes;
}

}  // namespace deadfall::scan
