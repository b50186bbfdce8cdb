#include "libgen/terrain/scan/selection.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

#include "libgen/core/parallel.hpp"
#include "libgen/terrain/scan/candidates.hpp"

namespace deadfall::scan {
namespace {

// Whether the middle or upper part of `fit` is on the floor of `kept`, or the two climb one nose.
bool is_same_ramp(const RampFit& fit, const RampFit& kept, double cell_m) {
    if (dot(fit.climb.uphill, kept.climb.uphill) < 0.5) return false;
    const auto is_on_floor = [&](double share) {
        return kept.climb.passes(fit.climb.point_at(share * fit.climb.length_m),
                                 std::max(fit.width_m, kept.width_m) / 2 + cell_m);
    };
    // The nose of a natural hill is too soft to have a floor, and lines up it meet only near the top.
    constexpr double steepest_nose_grade = 0.19;
    constexpr double near_share_of_length = 0.45;
    const bool starts_below_top = dot(kept.climb.top() - fit.climb.foot, kept.climb.uphill) > 0;
    const bool meet = kept.climb.grade() < steepest_nose_grade && starts_below_top &&
                      distance(fit.climb.top(), kept.climb.top()) < near_share_of_length * kept.climb.length_m;
    return meet || is_on_floor(0.5) || is_on_floor(0.8);
}

// Fits, filed under each square of ground that they come near, so that those by a point are quickly found.
class FitIndex {
public:
    explicit FitIndex(const GridFrame& ground)
        : cell_m_(ground.cell_m),
          squares_{ground.width / square_cells + 1, ground.height / square_cells + 1, ground.cell_m * square_cells},
          fits_(squares_.width, squares_.height) {}

    [[nodiscard]] bool has_ramp_of(const RampFit& fit) const {
        return std::ranges::any_of(fits_[squares_.nearest_cell(fit.climb.point_at(0.65 * fit.climb.length_m))],
                                   [&](const RampFit* kept) { return is_same_ramp(fit, *kept, cell_m_); });
    }

    // `fit` must outlive the index.
    void add(const RampFit& fit) {
        const Vec2 middle = fit.climb.point_at(fit.climb.length_m / 2);
        const Vec2 reach = Vec2{1, 1} * (fit.climb.length_m + fit.width_m + squares_.cell_m / 2);
        const Cell first = squares_.nearest_cell(middle - reach);
        const Cell last = squares_.nearest_cell(middle + reach);
        for (int z = first.z; z <= last.z; ++z) {
            for (int x = first.x; x <= last.x; ++x) fits_[{x, z}].push_back(&fit);
        }
    }

private:
    static constexpr int square_cells = 32;
    double cell_m_;
    GridFrame squares_;
    Grid<std::vector<const RampFit*>> fits_;
};

using CandidateList = std::vector<const RampCandidate*>;

// Non-maximum suppression: the likeliest candidate on each ramp, the likeliest of all first, and then the others.
std::pair<CandidateList, CandidateList> best_and_rest(const std::vector<RampCandidate>& candidates,
                                                      const GridFrame& frame) {
    CandidateList ranked;
    for (const RampCandidate& candidate : candidates) ranked.push_back(&candidate);
    // The order of the seeds would not turn with the ground. The distance from its centre does.
    std::ranges::stable_sort(ranked, std::greater{}, [](const RampCandidate* candidate) {
        const Vec2 foot = candidate->fit.climb.foot;
        return std::pair{candidate->log_odds, dot(foot, foot)};
    });
    FitIndex kept(frame);
    std::pair<CandidateList, CandidateList> lists;
    for (const RampCandidate* candidate : ranked) {
        const bool is_new = !kept.has_ramp_of(candidate->fit);
        if (is_new) kept.add(candidate->fit);
        (is_new ? lists.first : lists.second).push_back(candidate);
    }
    return lists;
}

// Those of `rough` that prove to be ramps, passing over any on a ramp of `known`.
std::vector<RampCandidate> classify_all(const CandidateList& rough, const FitIndex& known, const Networks& networks) {
    std::vector<std::optional<RampCandidate>> results(rough.size());
    parallel_for(rough.size(), [&](std::size_t index) {
        if (!known.has_ramp_of(rough[index]->fit)) results[index] = classified(*rough[index], networks);
    });
    std::vector<RampCandidate> ramps;
    for (const std::optional<RampCandidate>& result : results) {
        if (result) ramps.push_back(*result);
    }
    return ramps;
}

// Classifying is the dear step. The best rough line on each ramp goes first, and the others only if it leaves doubt.
std::vector<RampCandidate> classified_candidates(const Pyramid& pyramid, const GridFrame& frame,
                                                 const Networks& networks) {
    constexpr double sure_log_odds = 2.5;
    const std::vector<RampCandidate> rough = rough_candidates(pyramid, networks);
    const auto [best, rest] = best_and_rest(rough, frame);
    FitIndex sure(frame);
    const std::vector<RampCandidate> first = classify_all(best, sure, networks);
    for (const RampCandidate& ramp : first) {
        if (ramp.log_odds > sure_log_odds) sure.add(ramp.fit);
    }
    std::vector<RampCandidate> all = classify_all(rest, sure, networks);
    all.insert(all.end(), first.begin(), first.end());
    return all;
}

// The lanes of a fan draw together towards the middle of the hill, as the game's do.
Climb lane_of(const RampCandidate& ramp, int lane) {
    constexpr double spacing_at_top_m = 5.2;
    constexpr double spacing_at_foot_m = 15;
    const Climb& whole = ramp.fit.climb;
    if (ramp.lanes == 1) return whole;
    const Vec2 aside = perpendicular(whole.uphill) * (lane - (ramp.lanes - 1) / 2.0);
    return climb_between(ramp.level->ground, whole.foot + ramp.to_fan_middle + aside * spacing_at_foot_m,
                         whole.top() + ramp.to_fan_middle + aside * spacing_at_top_m);
}

}  // namespace

std::vector<Ramp> select_ramps(const HeightField& field, const Networks& networks) {
    const Pyramid pyramid(field);
    const std::vector<RampCandidate> candidates = classified_candidates(pyramid, field.frame(), networks);
    const CandidateList best = best_and_rest(candidates, field.frame()).first;
    // Unlike the ground's triangles, bilinear heights turn and mirror with the grid.
    const auto height_at = [&](Vec2 point) { return field.height_on_grid(field.frame().to_grid(point)); };
    std::vector<Ramp> ramps;
    for (const RampCandidate* candidate : best) {
        for (int index = 0; index < candidate->lanes; ++index) {
            const Climb lane = lane_of(*candidate, index);
            if (!(lane.rise_m >= least_listed_climb_m)) continue;
            ramps.push_back(measure_ramp(height_at, lane.foot, lane.top()));
            const double breadth_m = std::min(candidate->fit.width_m + field.cell_m, lane.length_m);
            ramps.back().half_width_m = breadth_m / 2 / candidate->lanes;
        }
    }
    return ramps;
}

}  // namespace deadfall::scan
