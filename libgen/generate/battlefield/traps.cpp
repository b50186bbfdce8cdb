#include "libgen/generate/battlefield/traps.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/trial/release_search.hpp"

namespace deadfall::compose {
namespace {

constexpr double widest_narrows_m = 24;
constexpr int narrows_search_m = 8;
constexpr double least_zone_radius_m = 6;
constexpr double muster_margin_m = 2;
constexpr double narrows_slope_search_m = 22;
constexpr double least_steady_share = 0.5;
constexpr int most_road_stations = 400;
constexpr int most_road_aims = 40;

// A line across the floor of the gorge, from wall to wall.
struct Crosscut {
    Vec2 from;
    Vec2 to;

    [[nodiscard]] double width_m() const { return distance(from, to); }
    [[nodiscard]] Vec2 middle() const { return lerp(from, to, 0.5); }
    // Of a kill zone that spans it.
    [[nodiscard]] double zone_radius_m() const { return std::max(least_zone_radius_m, std::ceil(width_m() / 2 + 0.5)); }
};

// A trap there would fire on troops that have not yet taken a step.
bool takes_in_a_camp(const MapDraft& draft, Vec2 target, double radius_m) {
    return std::any_of(draft.bases.begin(), draft.bases.end(), [&](Vec2 base) {
        return distance(base, target) < std::max(draft.camp_radius_m, muster_radius_m + muster_margin_m) + radius_m;
    });
}

Crosscut crosscut_at(const Ground& ground, Vec2 at, Vec2 across) {
    const auto wall = [&](Vec2 direction) {
        Vec2 point = at;
        while (ground.walkable_at(point) && distance(point, at) <= widest_narrows_m) point = point + direction * 0.25;
        return point;
    };
    return {wall(-across), wall(across)};
}

Crosscut tightest_crosscut(const MapDraft& draft, const Ground& ground, const Narrows& narrows) {
    std::optional<Crosscut> tightest;
    for (int step = -narrows_search_m; step <= narrows_search_m; ++step) {
        const Vec2 at = narrows.at + narrows.along * step;
        if (!ground.walkable_at(at) || ground.has_at(at, cell_flag::hill)) continue;
        const Crosscut cut = crosscut_at(ground, at, perpendicular(narrows.along));
        if (takes_in_a_camp(draft, cut.middle(), cut.zone_radius_m())) continue;
        if (!tightest || cut.width_m() < tightest->width_m()) tightest = cut;
    }
    if (!tightest || tightest->width_m() > widest_narrows_m) throw Unmet("the gorge does not close in at a narrows");
    return *tightest;
}

Trap wanted_trap(const MapDraft& draft, Vec2 target, double radius_m, Trigger trigger, int boulders) {
    return {.id = fmt::format(
                "{}_{}", trigger == Trigger::Claim ? "stones" : (trigger == Trigger::Scripted ? "rockfall" : "ambush"),
                draft.map.traps.size() + 1),
            .target = draft.snapped(target),
            .trigger = trigger,
            .owner_id = trigger == Trigger::Claim ? neutral_owner : static_cast<int>(draft.bases.size()),
            .radius_m = radius_m,
            .boulders = boulders};
}

// Adds the trap if a slope delivers it: steadily, and so that a passing column is hurt.
bool add_aimed(MapDraft& draft, const Playfield& field, const Trap& wanted, double search_m) {
    const std::optional<AimedTrap> aimed = aim_trap(field, wanted, {.search_m = search_m, .quick = true}).best;
    if (!aimed || aimed->reach.share < least_generated_reach || aimed->steady_share < least_steady_share) return false;
    draft.map.traps.push_back(aimed->trap);
    return true;
}

// The steepest grade up from the point to ground that is near enough to stage boulders on.
double overlook_of(const HeightField& field, Vec2 at) {
    double steepest = 0;
    for (const double away_m : {10.0, 18.0, 28.0}) {
        for (const Cell step : eight_steps) {
            const Vec2 above = at + direction_of(step) * away_m;
            steepest = std::fmax(steepest, (field.height_at(above) - field.height_at(at)) / away_m);
        }
    }
    return steepest;
}

}  // namespace

void trap_the_narrows(MapDraft& draft, const Playfield& field, int boulders) {
    for (const Narrows& narrows : draft.narrows) {
        const Crosscut cut = tightest_crosscut(draft, field.ground(), narrows);
        const auto add = [&](Trigger trigger) {
            return add_aimed(draft, field, wanted_trap(draft, cut.middle(), cut.zone_radius_m(), trigger, boulders),
                             narrows_slope_search_m);
        };
        // Where nobody can stand above the road, the far wall may still deliver a trap that fires by itself.
        if (add(narrows.trigger) || (narrows.trigger == Trigger::Claim && add(Trigger::Zone))) continue;
        throw Unmet("no slope at a narrows delivers a steady trap");
    }
}

std::size_t trap_the_road(MapDraft& draft, const Playfield& field, const Route& route,
                          const std::vector<Trigger>& triggers, int boulders) {
    const Ground& ground = field.ground();
    const int count = std::clamp(static_cast<int>(std::min(route.length_m / 4, 1e6)), 2, most_road_stations);
    std::vector<std::pair<double, Vec2>> stations;
    for (int station = 1; station < count; ++station) {
        const Vec2 at = draft.snapped(point_along(route, route.length_m * station / count));
        if (ground.walkable_at(at)) stations.emplace_back(overlook_of(ground.field, at), at);
    }
    std::stable_sort(stations.begin(), stations.end(), [](const auto& a, const auto& b) { return a.first > b.first; });

    const double spacing_m =
        std::max(3 * least_zone_radius_m, route.length_m / (3.0 * static_cast<double>(triggers.size())));
    std::size_t added = 0;
    int aims = 0;
    for (const auto& station : stations) {
        if (added == triggers.size() || aims == most_road_aims) break;
        const Vec2 at = station.second;
        const auto is_near_trap = [&](const Trap& trap) { return distance(trap.target, at) < spacing_m; };
        if (std::any_of(draft.map.traps.begin(), draft.map.traps.end(), is_near_trap) ||
            takes_in_a_camp(draft, at, least_zone_radius_m)) {
            continue;
        }
        ++aims;
        const Trap wanted = wanted_trap(draft, at, least_zone_radius_m, triggers[added], boulders);
        if (add_aimed(draft, field, wanted, std::max(aim_search_m, 3 * ground.field.cell_m))) ++added;
    }
    return added;
}

}  // namespace deadfall::compose
