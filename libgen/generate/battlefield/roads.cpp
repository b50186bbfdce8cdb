#include "libgen/generate/battlefield/roads.hpp"

#include <algorithm>

namespace deadfall::compose {
namespace {

constexpr double road_clearance_m = 1.5;
constexpr double joined_within_cells = 1;

std::vector<Vec2> round_obstacles(const std::vector<Vec2>& road, const MapDraft& draft, const Ground& ground,
                                  const HomeArea& home) {
    std::vector<Vec2> mended;
    for (const Vec2 wanted : road) {
        const Vec2 point = draft.as_written(wanted);
        if (!home.holds(point) || (!mended.empty() && distance(mended.back(), point) < 0.5 * ground.field.cell_m))
            continue;
        if (mended.empty() || can_walk_straight(ground, mended.back(), point)) {
            mended.push_back(point);
        } else if (const auto way = find_route(ground, mended.back(), point, {.clearance_m = road_clearance_m})) {
            mended.insert(mended.end(), way->points.begin() + 1, way->points.end());
        }
    }
    if (mended.size() < 2) throw Unmet("a road runs wholly over blocked ground");
    return mended;
}

// From an end of a loose road to the nearest point of the network.
struct RoadGap {
    double length_m = 1e18;
    std::size_t road = 0;
    bool at_start = true;
    Vec2 on_network;
};

RoadGap shortest_gap(const std::vector<Road>& roads, const std::vector<bool>& joined) {
    RoadGap shortest;
    for (std::size_t loose = 0; loose < roads.size(); ++loose) {
        for (std::size_t other = 0; other < roads.size(); ++other) {
            if (joined[loose] || !joined[other]) continue;
            for (const bool at_start : {true, false}) {
                const Vec2 end = at_start ? roads[loose].points.front() : roads[loose].points.back();
                const Vec2 nearest = nearest_on_line(roads[other].points, end);
                if (distance(end, nearest) < shortest.length_m)
                    shortest = {distance(end, nearest), loose, at_start, nearest};
            }
        }
    }
    return shortest;
}

}  // namespace

void mend_roads(MapDraft& draft, const Ground& ground, const HomeArea& home) {
    std::vector<Road>& roads = draft.map.roads;
    for (Road& road : roads) road.points = round_obstacles(road.points, draft, ground, home);

    std::vector<bool> joined(roads.size());
    joined.front() = true;
    for (std::size_t count = 1; count < roads.size(); ++count) {
        const RoadGap gap = shortest_gap(roads, joined);
        joined[gap.road] = true;
        if (gap.length_m <= joined_within_cells * ground.field.cell_m) continue;
        if (!home.holds(draft.as_written(gap.on_network))) throw Unmet("a road cannot be joined to the others");
        std::vector<Vec2>& points = roads[gap.road].points;
        points.insert(gap.at_start ? points.begin() : points.end(), gap.on_network);
        points = round_obstacles(points, draft, ground, home);
    }
}

}  // namespace deadfall::compose
