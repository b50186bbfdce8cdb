#include "libgen/generate/battlefield/river.hpp"

#include <algorithm>

#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"

namespace deadfall::compose {
namespace {

constexpr double leg_m = 10;
// Each flank road of a skirmish must meet the river once, and about squarely.
constexpr double tightest_bend_radius_m = 270;
constexpr double bank_m = 9;
constexpr double approach_m = 6;

double half_span_m(const River& river) { return river.width_m + 2; }

// Draws the last point back to just inside the map.
void end_at_edge(const GridFrame& frame, std::vector<Vec2>& points) {
    const Vec2 back = normalized(points[points.size() - 2] - points.back());
    while (!frame.contains(points.back(), 0.5)) points.back() = points.back() + back * 0.25;
}

// One half of the river, from the centre to the edge of the map. The first leg runs straight through the centre.
std::vector<Vec2> half_course(const GridFrame& frame, Vec2 flow, double period_m, double turn) {
    std::vector<Vec2> points{flow * (leg_m / 2)};
    for (int leg = 1; frame.contains(points.back(), 1); ++leg) {
        const double phase = 2 * portable::pi * leg * leg_m / period_m;
        const double swing_rad = period_m / (2 * portable::pi * tightest_bend_radius_m);
        points.push_back(points.back() + turned(flow, turn * swing_rad * (portable::cos(phase) - 1)) * leg_m);
    }
    end_at_edge(frame, points);
    return points;
}

std::vector<Vec2> torrent_course(const GridFrame& frame, Vec2 from, Vec2 flow, double straight_m, Rng rng) {
    const double period_m = rng.uniform(80, 130);
    double swing_rad = rng.uniform(0.35, 0.6);
    if (!rng.chance(0.5)) swing_rad = -swing_rad;
    std::vector<Vec2> points{from};
    for (int leg = 0; frame.contains(points.back(), 1); ++leg) {
        const double phase = 2 * portable::pi * std::max(0.0, leg * leg_m - straight_m) / period_m;
        points.push_back(points.back() + turned(flow, swing_rad * portable::sin(phase)) * leg_m);
    }
    end_at_edge(frame, points);
    return points;
}

void add_bridge(MapDraft& draft, Vec2 at, Vec2 across) {
    const Vec2 half_span = across * half_span_m(draft.map.rivers.front());
    draft.map.bridges.push_back({.start = draft.as_written(at - half_span), .end = draft.as_written(at + half_span)});
}

// The road on one bank, with its last stretch swung round to end at `bridge + landing`, in line with the deck.
std::vector<Vec2> led_to_bridge(std::vector<Vec2> road, Vec2 bridge, Vec2 landing) {
    while (road.size() > 1 && distance(road.back(), bridge) < 3.2 * length(landing)) road.pop_back();
    const Vec2 before = road.size() > 1 ? road[road.size() - 2] : road.back();
    const std::vector<Vec2> bend =
        smoothed({lerp(before, road.back(), 0.5), road.back(), bridge + landing * 1.4, bridge + landing * 0.6}, 2);
    road.pop_back();
    road.insert(road.end(), bend.begin(), bend.end());
    return road;
}

}  // namespace

void add_river(MapDraft& draft, Vec2 flow, Rng rng) {
    const GridFrame frame = draft.frame();
    const double short_side_m = std::min(frame.width, frame.height);
    const double period_m = std::clamp(short_side_m * rng.uniform(0.9, 1.3), 200.0, 520.0);
    const double turn = rng.chance(0.5) ? 1 : -1;
    // The course drifts to one side of its first heading, so it starts as far to the other.
    const Vec2 first = turned(flow, turn * period_m / (2 * portable::pi * tightest_bend_radius_m));
    const std::vector<Vec2> half = half_course(frame, first, period_m, turn);
    River river{.width_m = rounded(std::clamp(short_side_m / 50, 7.5, 11.0) * rng.uniform(1.0, 1.2), 1)};
    for (std::size_t index = half.size(); index > 0; --index) river.points.push_back(-half[index - 1]);
    river.points.insert(river.points.end(), half.begin(), half.end());
    for (Vec2& point : river.points) point = draft.as_written(point);
    draft.solid.add(river.points, river.width_m / 2 + bank_m);
    draft.map.rivers.push_back(std::move(river));
}

void add_torrent(MapDraft& draft, Vec2 through, Vec2 flow, Rng rng) {
    constexpr double straight_m = 30;
    const std::vector<Vec2> upstream = torrent_course(draft.frame(), through, -flow, straight_m, rng.fork(0));
    const std::vector<Vec2> downstream = torrent_course(draft.frame(), through, flow, straight_m, rng.fork(1));
    // Its ends are in the mountains, so it is told to lie just under the valley floor.
    River river{
        .points = {upstream.rbegin(), upstream.rend()}, .width_m = rounded(rng.uniform(5, 7), 1), .level_m = 0.1};
    river.points.insert(river.points.end(), downstream.begin() + 1, downstream.end());
    for (Vec2& point : river.points) point = draft.as_written(point);
    draft.solid.add(river.points, river.width_m / 2 + bank_m);
    draft.map.rivers.push_back(std::move(river));
}

bool river_keeps_clear(const MapDraft& draft, const ReservedSpace& roads) {
    ReservedSpace kept = roads;
    for (const Vec2 base : draft.bases) kept.add(disc(base, 0.5 * draft.camp_radius_m));
    return std::ranges::all_of(draft.map.rivers.front().points,
                               [&](Vec2 point) { return kept.gap_m(point) >= 2.5 * bank_m; });
}

void add_ford(MapDraft& draft, const std::vector<Vec2>& track) {
    const std::vector<Vec2>& river = draft.map.rivers.front().points;
    for (std::size_t leg = 1; leg < track.size(); ++leg) {
        for (std::size_t reach = 1; reach < river.size(); ++reach) {
            const double share = crossing_share(river[reach - 1], river[reach], track[leg - 1], track[leg]);
            if (share < 0) continue;
            draft.map.fords.push_back({.at = draft.as_written(lerp(river[reach - 1], river[reach], share))});
            return;
        }
    }
    throw Unmet("the river misses the valley that should ford it");
}

Vec2 centre_bridge_approach(MapDraft& draft, Vec2 from) {
    const River& river = draft.map.rivers.front();
    const Vec2 across = perpendicular(normalized(river.points[river.points.size() / 2]));
    if (draft.map.bridges.empty()) add_bridge(draft, {}, across);
    return across * ((dot(across, from) < 0 ? -1 : 1) * (half_span_m(river) + approach_m));
}

std::vector<Vec2> bridged(MapDraft& draft, const std::vector<Vec2>& road) {
    if (draft.map.rivers.empty()) return road;
    const River& river = draft.map.rivers.front();
    for (std::size_t leg = 1; leg < road.size(); ++leg) {
        for (std::size_t reach = 1; reach < river.points.size(); ++reach) {
            const Vec2 from = river.points[reach - 1];
            const Vec2 to = river.points[reach];
            const double share = crossing_share(from, to, road[leg - 1], road[leg]);
            if (share < 0) continue;
            const Vec2 at = lerp(from, to, std::clamp(share, 0.25, 0.75));
            Vec2 across = perpendicular(normalized(to - from));
            if (dot(across, road[leg] - road[leg - 1]) < 0) across = -across;
            add_bridge(draft, at, across);

            const double landing_m = half_span_m(river) + approach_m;
            const auto before = static_cast<std::ptrdiff_t>(leg);
            std::vector<Vec2> bent = led_to_bridge({road.begin(), road.begin() + before}, at, -across * landing_m);
            const std::vector<Vec2> beyond =
                led_to_bridge({road.rbegin(), road.rend() - before}, at, across * landing_m);
            bent.insert(bent.end(), beyond.rbegin(), beyond.rend());
            return bent;
        }
    }
    return road;
}

}  // namespace deadfall::compose
