#include "libgen/terrain/scan/endings.hpp"

namespace deadfall::scan {

Way ended_at(const Surface& ground, Way way, double share_of_length) {
    way.climb.length_m *= share_of_length;
    way.climb.rise_m = ground.at(way.climb.top()) - ground.at(way.climb.foot);
    return way;
}

std::array<bool, ending_shares.size()> possible_endings(const Scale& scale, const Way& way) {
    // Without this, a top could wander far across a level plateau and still put the crest in the right place.
    constexpr double least_further_gain = 1.015;
    std::array<bool, ending_shares.size()> possible{};
    double highest_m = 0;
    for (std::size_t index = 0; index < ending_shares.size(); ++index) {
        const Way ending = ended_at(scale.ground, way, ending_shares[index]);
        if (is_hole(ending.climb.rise_m) || !scale.ground.frame().contains(ending.climb.top())) break;
        if (ending_shares[index] > 1 && ending.climb.rise_m < least_further_gain * highest_m) continue;
        highest_m = std::max(highest_m, ending.climb.rise_m);
        possible[index] = is_within_limits(scale, ending);
    }
    return possible;
}

bool is_within_limits(const Scale& scale, const Way& way) {
    // A steep flank that runs across the grid is a stair of ledges, each shorter than this.
    constexpr double shortest_cells = 3.5;
    // At a coarse scale two terraces blur into one short slope that is far wider than this.
    constexpr double most_width_per_length = 2.5;
    return way.climb.rise_m >= least_listed_climb_m && way.climb.length_m >= shortest_cells * scale.ground.cell_m() &&
           way.width_m < most_width_per_length * way.climb.length_m &&
           way.steepest_grade <= steepest_grade_allowed(scale, way);
}

}  // namespace deadfall::scan
