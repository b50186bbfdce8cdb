#include "libgen/trial/reach.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

constexpr std::size_t fate_count = static_cast<std::size_t>(Fate::Lost) + 1;
constexpr double track_spacing_m = 0.5;
constexpr int boulders_between_stops = most_stepped_together;

// Where a boulder counts: the kill zone, less the top of a ramp.
struct StrikeArea {
    KillZone zone;
    BoulderPhysics physics;
    double from_m = 0;  // along the aim

    StrikeArea(const Trap& trap, const BoulderPhysics& its_physics)
        : zone(kill_zone_of(trap)),
          physics(its_physics),
          from_m(zone.on_ramp ? ramp_reach_from_share * zone.length_m : std::numeric_limits<double>::lowest()) {}

    [[nodiscard]] double along_m(Vec2 point) const { return dot(point - zone.release, zone.aim); }
    [[nodiscard]] bool contains(Vec2 point) const { return along_m(point) > from_m && zone.contains(point); }
    // How far along the aim the area begins.
    [[nodiscard]] double near_edge_m() const { return zone.on_ramp ? from_m : zone.length_m - zone.radius_m; }
};

struct BoulderOutcome {
    Fate fate = Fate::Reaches;
    Vec2 end;
    double speed_m_s = 0;
    double gap_m = 0;
};

// What one boulder has done so far, as far as it bears on its fate.
class BoulderWatch {
public:
    BoulderWatch(const StrikeArea& area, Vec2 start, BoulderOutcome& outcome)
        : area_(&area), outcome_(&outcome), start_m_(area.along_m(start)) {}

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
        const Vec2 from_centre = at - area_->zone.centre;
        nearest_squared_ = std::min(nearest_squared_, dot(from_centre, from_centre));
        furthest_m_ = std::max(furthest_m_, area_->along_m(at));
        if (step.end != BoulderEnd::None || !area_->contains(at)) return false;
        if (can_strike(boulder, step.ground_m, area_->physics)) return true;
        entered_ = true;
        overhead_ = overhead_ || boulder.underside_m() - step.ground_m > area_->physics.strike_headroom_m;
        return false;
    }

    [[nodiscard]] BoulderOutcome failure(Vec2 end, BoulderEnd how) const {
        const KillZone& zone = area_->zone;
        const double gap_m = zone.on_ramp ? area_->from_m - furthest_m_ : std::sqrt(nearest_squared_) - zone.radius_m;
        return {.fate = fate_at(end, how), .end = end, .gap_m = std::max(gap_m, 0.0)};
    }

    [[nodiscard]] Fate fate_at(Vec2 end, BoulderEnd how) const {
        // Rolling back less than this is coming to rest, and so is drifting aside by less than the second.
        constexpr double far_side_m = 2;
        constexpr double aside_m = 3;
        if (entered_) return overhead_ ? Fate::Overhead : Fate::TooSlow;
        const double along_m = area_->along_m(end);
        if (along_m < start_m_ - far_side_m && furthest_m_ < area_->near_edge_m()) return Fate::FarSide;
        if (how == BoulderEnd::LeftMap || how == BoulderEnd::FellInHole) return Fate::Lost;
        const KillZone& zone = area_->zone;
        const double off_line_m = std::abs(cross(zone.aim, end - zone.release));
        const bool wide = zone.on_ramp ? furthest_m_ > area_->from_m || off_line_m > 2 * aside_m
                                       : furthest_m_ > zone.length_m || off_line_m > zone.radius_m + aside_m;
        return wide ? Fate::Wide : Fate::Stalled;
    }

    const StrikeArea* area_;
    BoulderOutcome* outcome_;
    double start_m_;
    double furthest_m_ = std::numeric_limits<double>::lowest();
    double nearest_squared_ = std::numeric_limits<double>::max();
    bool entered_ = false;
    bool overhead_ = false;
};

// Volley n is what the simulator gives for the jitter seed n, with the trap alone on the map.
Boulder nth_boulder(const BoulderSurface& surface, const Trap& trap, int number) {
    const int place = number % trap.boulders;
    const auto volley = static_cast<std::uint64_t>(number / trap.boulders);
    return release_boulder(surface, trap, place, {.seed = volley, .released_before = place});
}

// The outcomes of `count` boulders from number `first`, in order. Each is rolled only as far as it takes to know.
std::vector<BoulderOutcome> outcomes_of(const BoulderSurface& surface, const Trap& trap, const StrikeArea& area,
                                        int first, int count) {
    std::vector<BoulderOutcome> outcomes(static_cast<std::size_t>(count));
    std::vector<Boulder> boulders;
    std::vector<BoulderWatch> watches;
    std::array<BoulderStep, most_stepped_together> steps;
    for (int released = 0; released < count || !boulders.empty();) {
        for (; released < count && boulders.size() < most_stepped_together; ++released) {
            const Boulder& boulder = boulders.emplace_back(nth_boulder(surface, trap, first + released));
            watches.emplace_back(area, level(boulder.position), outcomes[static_cast<std::size_t>(released)]);
        }
        step_together(boulders, surface, steps);
        for (std::size_t index = boulders.size(); index-- > 0;) {
            if (!watches[index].sees_outcome(boulders[index], steps[index])) continue;
            boulders[index] = boulders.back();
            watches[index] = watches.back();
            boulders.pop_back();
            watches.pop_back();
        }
    }
    return outcomes;
}

struct FateTally {
    int count = 0;
    double speed_m_s = 0;
    double run_m = 0;
    double gap_m = 0;
    Vec2 end;
};

Reach summed(const std::array<FateTally, fate_count>& tallies, int rolled) {
    const FateTally& reached = tallies.front();
    Reach reach{.rolled = rolled, .reached = reached.count};
    if (reached.count > 0) {
        reach.share = static_cast<double>(reached.count) / rolled;
        reach.mean_speed_m_s = reached.speed_m_s / reached.count;
    }
    for (std::size_t fate = 1; fate < fate_count; ++fate) {
        const FateTally& tally = tallies[fate];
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

std::string what_happened(const Reach& reach, const Trap& trap, const BoulderPhysics& physics) {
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
                               decimal(physics.lethal_speed_m_s), run);
        case Fate::Overhead:
            return fmt::format("bounded overhead, more than {} m above {}", decimal(physics.strike_headroom_m), zone);
        case Fate::Lost:
            return fmt::format("left the map or fell into a hole after {}", run);
        case Fate::Reaches:
            break;
    }
    return {};
}

}  // namespace

Reach reach_of(const BoulderSurface& surface, const Trap& trap, const ReachOptions& options) {
    const StrikeArea area(trap, surface.physics);
    const int total = options.volleys * trap.boulders;
    std::array<FateTally, fate_count> tallies{};
    const auto thresholds_passed_with = [&](int more) {
        const double share = static_cast<double>(tallies.front().count + more) / std::max(total, 1);
        return std::pair(share >= least_weak_share, share >= least_hitting_share);
    };
    int rolled = 0;
    while (rolled < total &&
           !(options.stop_early && thresholds_passed_with(0) == thresholds_passed_with(total - rolled))) {
        const int count = std::min(total - rolled, options.stop_early ? boulders_between_stops : total);
        for (const BoulderOutcome& outcome : outcomes_of(surface, trap, area, rolled, count)) {
            FateTally& tally = tallies[static_cast<std::size_t>(outcome.fate)];
            ++tally.count;
            tally.speed_m_s += outcome.speed_m_s;
            tally.run_m += distance(outcome.end, trap.release);
            tally.gap_m += outcome.gap_m;
            tally.end = tally.end + outcome.end;
        }
        rolled += count;
    }
    return summed(tallies, rolled);
}

std::string reason_of(const Reach& reach, const Trap& trap, const BoulderPhysics& physics) {
    if (reach.faulted == 0) return {};
    const double share = static_cast<double>(reach.faulted) / reach.rolled;
    const std::string_view how_many = share > 0.95 ? "" : (share > 0.5 ? "most of " : "some of ");
    return fmt::format("{}its boulders {}", how_many, what_happened(reach, trap, physics));
}

std::vector<Track> tracks_of(const BoulderSurface& surface, const Trap& trap, int volleys) {
    std::vector<Track> tracks;
    for (const BoulderOutcome& outcome :
         outcomes_of(surface, trap, StrikeArea(trap, surface.physics), 0, volleys * trap.boulders)) {
        Boulder boulder = nth_boulder(surface, trap, static_cast<int>(tracks.size()));
        Track track{.points = {boulder.position}, .fate = outcome.fate};
        while (step_boulder(boulder, surface).end == BoulderEnd::None) {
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
