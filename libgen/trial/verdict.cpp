#include "libgen/trial/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "libgen/core/text.hpp"
#include "libgen/sim/rockfall/boulder.hpp"

namespace deadfall {
namespace {

constexpr std::size_t fate_count = static_cast<std::size_t>(Fate::Lost) + 1;
constexpr double track_spacing_m = 0.5;
constexpr int boulders_between_stops = most_stepped_together;

// Where a boulder counts: the kill zone, less the top of a ramp.
struct Goal {
    KillZone zone;
    double from_m = 0;  // along the aim

    explicit Goal(const Trap& trap)
        : zone(kill_zone_of(trap)),
          from_m(zone.on_ramp ? ramp_reach_from_share * zone.length_m : std::numeric_limits<double>::lowest()) {}

    [[nodiscard]] double along_m(Vec2 point) const { return dot(point - zone.release, zone.aim); }
    [[nodiscard]] bool contains(Vec2 point) const { return along_m(point) > from_m && zone.contains(point); }
    // How far along the aim the goal begins.
    [[nodiscard]] double near_edge_m() const { return zone.on_ramp ? from_m : zone.length_m - zone.radius_m; }
};

struct Outcome {
    Fate fate = Fate::Reaches;
    Vec2 end;
    double speed_m_s = 0;
    double gap_m = 0;
};

// What one boulder has done so far, as far as it bears on its fate.
class Witness {
public:
    Witness(const Goal& goal, Vec2 start, Outcome& outcome)
        : goal_(&goal), outcome_(&outcome), start_m_(goal.along_m(start)) {}

    // Whether the outcome is now known, and has been written down.
    bool sees_outcome(const Boulder& boulder, const BoulderStep& step) {
        if (sees_reach(boulder, step)) {
            *outcome_ = {.speed_m_s = length(boulder.velocity)};
            return true;
        }
        if (step.end != BoulderEnd::None) *outcome_ = failure(level(boulder.position), step.end);
        return step.end != BoulderEnd::None;
    }

private:
    bool sees_reach(const Boulder& boulder, const BoulderStep& step) {
        const Vec2 at = level(boulder.position);
        const Vec2 from_centre = at - goal_->zone.centre;
        nearest_squared_ = std::min(nearest_squared_, dot(from_centre, from_centre));
        furthest_m_ = std::max(furthest_m_, goal_->along_m(at));
        if (step.end != BoulderEnd::None || !goal_->contains(at)) return false;
        if (can_strike(boulder, step.ground_m)) return true;
        entered_ = true;
        overhead_ = overhead_ || boulder.underside_m() - step.ground_m > strike_headroom_m;
        return false;
    }

    [[nodiscard]] Outcome failure(Vec2 end, BoulderEnd how) const {
        const KillZone& zone = goal_->zone;
        const double gap_m = zone.on_ramp ? goal_->from_m - furthest_m_ : std::sqrt(nearest_squared_) - zone.radius_m;
        return {.fate = fate_at(end, how), .end = end, .gap_m = std::max(gap_m, 0.0)};
    }

    [[nodiscard]] Fate fate_at(Vec2 end, BoulderEnd how) const {
        // Rolling back less than this is coming to rest, and so is drifting aside by less than the second.
        constexpr double far_side_m = 2;
        constexpr double aside_m = 3;
        if (entered_) return overhead_ ? Fate::Overhead : Fate::TooSlow;
        const double along_m = goal_->along_m(end);
        if (along_m < start_m_ - far_side_m && furthest_m_ < goal_->near_edge_m()) return Fate::FarSide;
        if (how == BoulderEnd::LeftMap || how == BoulderEnd::FellInHole) return Fate::Lost;
        const KillZone& zone = goal_->zone;
        const double off_line_m = std::abs(cross(zone.aim, end - zone.release));
        const bool wide = zone.on_ramp ? furthest_m_ > goal_->from_m || off_line_m > 2 * aside_m
                                       : furthest_m_ > zone.length_m || off_line_m > zone.radius_m + aside_m;
        return wide ? Fate::Wide : Fate::Stalled;
    }

    const Goal* goal_;
    Outcome* outcome_;
    double start_m_;
    double furthest_m_ = std::numeric_limits<double>::lowest();
    double nearest_squared_ = std::numeric_limits<double>::max();
    bool entered_ = false;
    bool overhead_ = false;
};

// Volley n is what the simulator gives for the jitter seed n, with the trap alone on the map.
Boulder nth_boulder(const HeightField& field, const Trap& trap, int number) {
    const int place = number % trap.boulders;
    const auto volley = static_cast<std::uint64_t>(number / trap.boulders);
    return release_boulder(field, trap, place, {.seed = volley, .released_before = place});
}

// The outcomes of `count` boulders from number `first`, in order. Each is rolled only as far as it takes to know.
std::vector<Outcome> outcomes_of(const HeightField& field, const Trap& trap, const Goal& goal, int first, int count) {
    std::vector<Outcome> outcomes(static_cast<std::size_t>(count));
    std::vector<Boulder> boulders;
    std::vector<Witness> witnesses;
    std::array<BoulderStep, most_stepped_together> steps;
    for (int released = 0; released < count || !boulders.empty();) {
        for (; released < count && boulders.size() < most_stepped_together; ++released) {
            const Boulder& boulder = boulders.emplace_back(nth_boulder(field, trap, first + released));
            witnesses.emplace_back(goal, level(boulder.position), outcomes[static_cast<std::size_t>(released)]);
        }
        step_together(boulders, field, steps);
        for (std::size_t index = boulders.size(); index-- > 0;) {
            if (!witnesses[index].sees_outcome(boulders[index], steps[index])) continue;
            boulders[index] = boulders.back();
            witnesses[index] = witnesses.back();
            boulders.pop_back();
            witnesses.pop_back();
        }
    }
    return outcomes;
}

struct Tally {
    int count = 0;
    double speed_m_s = 0;
    double run_m = 0;
    double gap_m = 0;
    Vec2 end;
};

Reach summed(const std::array<Tally, fate_count>& tallies, int rolled) {
    const Tally& reached = tallies.front();
    Reach reach{.rolled = rolled, .reached = reached.count};
    if (reached.count > 0) {
        reach.share = static_cast<double>(reached.count) / rolled;
        reach.mean_speed_m_s = reached.speed_m_s / reached.count;
    }
    for (std::size_t fate = 1; fate < fate_count; ++fate) {
        const Tally& tally = tallies[fate];
        if (tally.count <= reach.faulted) continue;
        reach.fault = static_cast<Fate>(fate);
        reach.faulted = tally.count;
        reach.fault_run_m = tally.run_m / tally.count;
        reach.fault_gap_m = tally.gap_m / tally.count;
        reach.fault_end = tally.end / tally.count;
    }
    return reach;
}

std::string metres(double length_m) { return decimal(length_m, length_m < 3 ? 1 : 0) + " m"; }

std::string what_happened(const Reach& reach, const Trap& trap) {
    const std::string run = metres(reach.fault_run_m);
    const std::string gap = metres(reach.fault_gap_m);
    const std::string_view zone = trap.hill_cache ? "the ramp" : "the kill zone";
    switch (reach.fault) {
        case Fate::FarSide:
            return fmt::format("rolled down the far side, away from {}, and ran {}", zone, run);
        case Fate::Stalled:
            return trap.hill_cache ? fmt::format("stalled after {}, in the top fifth of the ramp", run)
                                   : fmt::format("stalled after {}, {} short of the kill zone", run, gap);
        case Fate::Wide:
            return trap.hill_cache ? "veered off the side of the ramp"
                                   : fmt::format("went wide, passing {} from the kill zone", gap);
        case Fate::TooSlow:
            return fmt::format("trickled {} under the lethal {} m/s, and stalled after {}",
                               trap.hill_cache ? "down the ramp" : "into the kill zone",
                               decimal(rockfall_lethal_speed_m_s), run);
        case Fate::Overhead:
            return fmt::format("bounded overhead, more than {} m above {}", decimal(strike_headroom_m), zone);
        case Fate::Lost:
            return fmt::format("left the map or fell into a hole after {}", run);
        case Fate::Reaches:
            break;
    }
    return {};
}

}  // namespace

std::string_view name_of(Verdict verdict) {
    constexpr std::array<std::string_view, 3> names{"misses", "weak", "hits"};
    return names[static_cast<std::size_t>(verdict)];
}

Verdict verdict_for(double reach_share) {
    if (reach_share < least_weak_share) return Verdict::Misses;
    return reach_share < least_hitting_share ? Verdict::Weak : Verdict::Hits;
}

Reach reach_of(const HeightField& field, const Trap& trap, const ReachOptions& options) {
    const Goal goal(trap);
    const int total = options.volleys * trap.boulders;
    std::array<Tally, fate_count> tallies{};
    const auto verdict_with = [&](int more) {
        return verdict_for(static_cast<double>(tallies.front().count + more) / std::max(total, 1));
    };
    int rolled = 0;
    while (rolled < total && !(options.stop_early && verdict_with(0) == verdict_with(total - rolled))) {
        const int count = std::min(total - rolled, options.stop_early ? boulders_between_stops : total);
        for (const Outcome& outcome : outcomes_of(field, trap, goal, rolled, count)) {
            Tally& tally = tallies[static_cast<std::size_t>(outcome.fate)];
            ++tally.count;
            tally.speed_m_s += outcome.speed_m_s;
            tally.run_m += distance(outcome.end, trap.release);
            tally.gap_m += outcome.gap_m;
            tally.end = tally.end + outcome.end;
        }
        rolled += count;
    }
    Reach reach = summed(tallies, rolled);
    reach.verdict = verdict_with(0);
    return reach;
}

std::string reason_of(const Reach& reach, const Trap& trap) {
    if (reach.faulted == 0) return {};
    const double share = static_cast<double>(reach.faulted) / reach.rolled;
    const std::string_view how_many = share > 0.95 ? "" : (share > 0.5 ? "most of " : "some of ");
    return fmt::format("{}its boulders {}", how_many, what_happened(reach, trap));
}

std::vector<Track> tracks_of(const HeightField& field, const Trap& trap, int volleys) {
    std::vector<Track> tracks;
    for (const Outcome& outcome : outcomes_of(field, trap, Goal(trap), 0, volleys * trap.boulders)) {
        Boulder boulder = nth_boulder(field, trap, static_cast<int>(tracks.size()));
        Track track{.points = {boulder.position}, .fate = outcome.fate};
        while (step_boulder(boulder, field).end == BoulderEnd::None) {
            if (distance(track.points.back(), boulder.position) >= track_spacing_m) {
                track.points.push_back(boulder.position);
            }
        }
        track.points.push_back(boulder.position);
        tracks.push_back(std::move(track));
    }
    return tracks;
}

}  // namespace deadfall
