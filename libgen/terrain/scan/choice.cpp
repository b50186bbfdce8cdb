#include "libgen/terrain/scan/choice.hpp"

#include <functional>
#include <tuple>

#include "libgen/terrain/scan/fan.hpp"
#include "libgen/terrain/scan/scales.hpp"
#include "libgen/terrain/scan/squares.hpp"

namespace deadfall::scan {
namespace {

// Whether the middle or upper part of `way` is on the floor of `kept`, or the two climb one nose.
bool joins(const Way& way, const Way& kept, double cell_m) {
    if (dot(way.climb.uphill, kept.climb.uphill) < 0.5) return false;
    const auto is_on_floor = [&](double share) {
        return kept.climb.passes(way.climb.point_at(share * way.climb.length_m),
                                 std::max(way.width_m, kept.width_m) / 2 + cell_m);
    };
    // The nose of a natural hill is too soft to have a floor, and lines up it meet only near the top.
    constexpr double steepest_nose_grade = 0.19;
    constexpr double near_share_of_length = 0.45;
    const bool starts_below_top = dot(kept.climb.top() - way.climb.foot, kept.climb.uphill) > 0;
    const bool meet = kept.climb.grade() < steepest_nose_grade && starts_below_top &&
                      distance(way.climb.top(), kept.climb.top()) < near_share_of_length * kept.climb.length_m;
    return meet || is_on_floor(0.5) || is_on_floor(0.8);
}

// The ways kept so far.
class Kept {
public:
    explicit Kept(const GridFrame& frame) : cell_m_(frame.cell_m), ways_(frame, square_cells) {}

    [[nodiscard]] bool already_has(const Way& way) const {
        return std::ranges::any_of(ways_.near(way.climb.point_at(0.65 * way.climb.length_m)),
                                   [&](const Way& kept) { return joins(way, kept, cell_m_); });
    }

    void add(const Way& way) {
        const Vec2 foot = way.climb.foot;
        const Vec2 top = way.climb.top();
        const Vec2 margin = Vec2{1, 1} * (way.width_m / 2 + ways_.side_m());
        ways_.add(way, Vec2{std::min(foot.x, top.x), std::min(foot.z, top.z)} - margin,
                  Vec2{std::max(foot.x, top.x), std::max(foot.z, top.z)} + margin);
    }

private:
    static constexpr int square_cells = 64;
    double cell_m_;
    Squares<Way> ways_;
};

// Lines up a clean ramp often have the same merit but for its last bits, and neither those nor the order of the seeds
// would turn with the ground. The distance from its centre does.
void put_best_first(std::vector<Candidate>& candidates) {
    std::ranges::stable_sort(candidates, std::greater{}, [](const Candidate& candidate) {
        const Vec2 top = candidate.way.climb.top();
        return std::tuple{candidate.verdict, static_cast<float>(candidate.merit), static_cast<float>(dot(top, top))};
    });
}

}  // namespace

void add_built_ramps(Footprints& footprints, const HeightField& field, const std::vector<Candidate>& candidates) {
    std::vector<Candidate> built;
    std::ranges::copy_if(candidates, std::back_inserter(built),
                         [](const Candidate& candidate) { return candidate.verdict == Verdict::built; });
    put_best_first(built);
    Kept kept(field.frame());
    for (const Candidate& candidate : built) {
        if (kept.already_has(candidate.way)) continue;
        kept.add(candidate.way);
        footprints.add(candidate.way);
    }
}

std::vector<Ramp> choose_ramps(const HeightField& field, std::vector<Candidate> candidates) {
    put_best_first(candidates);
    Kept kept(field.frame());
    std::vector<Ramp> ramps;
    for (const Candidate& candidate : candidates) {
        if (kept.already_has(candidate.way)) continue;
        kept.add(candidate.way);
        const std::vector<Way> lanes = candidate.verdict == Verdict::paved
                                           ? std::vector{candidate.way}
                                           : lanes_of(finest_scale(field), candidate.way);
        for (const Way& lane : lanes) {
            if (lanes.size() > 1) kept.add(lane);
            const double breadth_m = std::min(lane.width_m + field.cell_m, lane.climb.length_m);
            ramps.push_back({.foot = lane.climb.foot, .top = lane.climb.top()});
            ramps.back().half_width_m = breadth_m / 2 / static_cast<double>(lanes.size());
        }
    }
    parallel_for(ramps.size(), [&](std::size_t index) {
        Ramp measured = measure_ramp(field, ramps[index].foot, ramps[index].top);
        measured.half_width_m = ramps[index].half_width_m;
        ramps[index] = measured;
    });
    return ramps;
}

}  // namespace deadfall::scan
