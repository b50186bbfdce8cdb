#include "libgen/terrain/scan/candidates.hpp"

#include <algorithm>

#include "libgen/core/parallel.hpp"

namespace deadfall::scan {
namespace {

constexpr std::size_t traced_top = 8;
static_assert(top_shares[traced_top] == 1);

bool ends_on_level_ground(const HeightSampler& ground, const Climb& climb) {
    const double grade_beyond =
        ground.grade(climb.point_at(climb.length_m + ground.cell_m()), climb.uphill, ground.cell_m());
    return std::abs(grade_beyond) < level_share_of_grade * climb.grade();
}

}  // namespace

std::vector<RampCandidate> rough_candidates(const Pyramid& pyramid, const Networks& networks) {
    std::vector<std::vector<RampCandidate>> bands(pyramid.band_count());
    parallel_for(bands.size(), [&](std::size_t band) {
        const PyramidLevel& level = pyramid.level_of(band);
        for (const SeedPoint& seed : pyramid.seeds_in(band)) {
            if (networks.seed.log_odds(seed_features(level, seed))[0] < least_gate_log_odds) continue;
            for (const std::optional<RampFit>& fit : {rough_fit(level, seed), fall_line_fit(level, seed)}) {
                if (!fit) continue;
                const float log_odds = networks.rough.log_odds(rough_features(level, *fit))[0];
                if (log_odds >= least_gate_log_odds) bands[band].push_back({&level, *fit, log_odds});
            }
        }
    });
    std::vector<RampCandidate> all;
    for (const std::vector<RampCandidate>& band : bands) all.insert(all.end(), band.begin(), band.end());
    return all;
}

std::optional<RampCandidate> classified(const RampCandidate& rough, const Networks& networks) {
    const HeightSampler& ground = rough.level->ground;
    const RampFit traced = refined_fit(*rough.level, rough.fit);
    const PossibleClimbs climbs = possible_climbs(ground, traced);
    if (std::ranges::none_of(climbs, [](const std::optional<Climb>& climb) { return climb.has_value(); }))
        return std::nullopt;
    const auto [features, higher_side] = ramp_features(*rough.level, traced);
    const RampNetwork::Outputs log_odds = networks.ramp.log_odds(features);
    RampCandidate ramp{.level = rough.level, .fit = traced, .log_odds = 0};
    for (std::size_t index = 0; index < climbs.size(); ++index) {
        const std::optional<Climb>& climb = climbs[index];
        if (!climb || log_odds[index] <= ramp.log_odds) continue;
        ramp.log_odds = log_odds[index];
        ramp.fit.climb = *climb;
    }
    if (ramp.log_odds == 0) return std::nullopt;
    // A traced top on level ground is exact, as the climb that decides on a cache must be.
    if (climbs[traced_top] && log_odds[traced_top] > 0 && ends_on_level_ground(ground, traced.climb)) {
        ramp.fit = traced;
    }
    ramp.lanes += static_cast<int>(
        std::count_if(log_odds.begin() + fan_middle_output + 1, log_odds.end(), [](float odds) { return odds > 0; }));
    ramp.to_fan_middle = higher_side * ((2 * sigmoid(log_odds[fan_middle_output]) - 1) * furthest_fan_middle_m);
    return ramp;
}

PossibleClimbs possible_climbs(const HeightSampler& ground, const RampFit& fit) {
    constexpr double shortest_cells = 3.5;
    // Past 44 degrees a narrow floor is a gully. The game's entrances to its tallest hills are broad, and reach 51.
    constexpr double broad_cells = 7;
    const double steepest_grade = fit.width_m > broad_cells * ground.cell_m() ? 1.25 : 0.97;
    // Without this, a top could wander far across a level plateau and still put the crest in the right place.
    constexpr double least_further_gain = 1.015;
    PossibleClimbs climbs;
    if (fit.steepest_grade > steepest_grade) return climbs;
    double highest_m = 0;
    for (std::size_t index = 0; index < top_shares.size(); ++index) {
        const Climb climb =
            climb_between(ground, fit.climb.foot, fit.climb.point_at(fit.climb.length_m * top_shares[index]));
        if (is_hole(climb.rise_m) || !ground.frame().contains(climb.top())) break;
        if (index > traced_top && climb.rise_m < least_further_gain * highest_m) continue;
        highest_m = std::max(highest_m, climb.rise_m);
        if (climb.rise_m >= least_listed_climb_m && climb.length_m >= shortest_cells * ground.cell_m())
            climbs[index] = climb;
    }
    return climbs;
}

}  // namespace deadfall::scan
