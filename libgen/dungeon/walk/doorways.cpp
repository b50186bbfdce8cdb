#include "libgen/dungeon/walk/doorways.hpp"

#include <optional>

#include "libgen/dungeon/play/passages.hpp"
#include "libgen/dungeon/walk/way_search.hpp"

namespace deadfall {
namespace {

// A nook behind furniture does not count: the party must get to where it can stand on some square.
bool leads_onto_floor(WalkGraph& graph, WaySearch& search, Square door, Square beside) {
    const WalkMap& map = graph.map();
    WayQuery query;
    std::vector<WalkGraph::Step> steps;
    for (const WalkGraph::Place& place : graph.places(door)) {
        graph.steps_from(place.node, steps);
        for (const WalkGraph::Step& step : steps) {
            if (graph.square_of(step.to.node) == map.index_of(beside)) query.from.push_back(step.to);
        }
    }
    query.is_end = [&](WalkGraph::Node node) {
        const std::vector<WalkGraph::Place> places = graph.places(map.square_at(graph.square_of(node)));
        return std::ranges::count(places, node, &WalkGraph::Place::node) > 0;
    };
    query.allows = [&](const WalkGraph::Step& step) { return graph.square_of(step.to.node) != map.index_of(door); };
    return search.find(query).has_value();
}

}  // namespace

std::vector<Square> door_squares(const Dungeon& dungeon) {
    std::vector<Square> doors;
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
        for_each_tile(dungeon.floors[static_cast<std::size_t>(floor)], Tile::Door,
                      [&](Cell door) { doors.push_back(on_floor(door, floor)); });
    }
    return doors;
}

int ways_through(const WalkMap& map, Square door) {
    const WalkMap::Index square = map.index_of(door);
    int ways = 0;
    for (const WalkMap::Index step : map.steps()) ways += map.flags()[square + step] != 0 ? 1 : 0;
    map.for_each_link(square, Direction::Forwards,
                      [&](const WalkMap::Link& link) { ways += link.kind == LinkKind::Stairs ? 1 : 0; });
    return ways;
}

bool stands_free(const Dungeon& dungeon, Square door) {
    const auto is_floor = [&](std::size_t step) {
        const Tile tile = dungeon.tile(door + eight_steps[step % eight_steps.size()]);
        return is_open(tile) && tile != Tile::Door;
    };
    int sides = 0;
    int joins = 0;  // between one side and the next, by the corner between them
    for (std::size_t step = 0; step < eight_steps.size(); step += 2) {
        if (!is_floor(step)) continue;
        ++sides;
        joins += is_floor(step + 1) && is_floor(step + 2) ? 1 : 0;
    }
    return sides > 1 && joins >= sides - 1;
}

std::vector<BlockedDoorway> blocked_doorways(const CentreLines& lines, const Obstacles& obstacles,
                                             std::span<const Square> doors) {
    constexpr double radius_m = passing_radius_m(party_standing.width_m);
    const WalkMap& map = lines.map();
    const Dungeon& dungeon = map.dungeon();
    std::vector<BlockedDoorway> blocked;
    std::optional<WalkGraph> graph;
    std::optional<WaySearch> search;
    std::vector<Obstacle> near;
    for (const Square door : doors) {
        for (std::size_t side = 0; side < four_steps.size(); ++side) {
            const Square beside = door + four_steps[side];
            if (lines.line_clear(map.index_of(door), side)) continue;
            if (!map.steps_to(map.index_of(door), map.index_of(beside))) continue;
            const Vec2 from = level(dungeon.centre_m(door));
            const Vec2 to = level(dungeon.centre_m(beside));
            const Footprint line{{std::min(from.x, to.x), std::min(from.z, to.z)},
                                 {std::max(from.x, to.x), std::max(from.z, to.z)}};
            near.clear();
            obstacles.add_furniture(door.floor, grown(line, radius_m), near);
            std::erase_if(near, [&](const Obstacle& piece) { return passes(piece.box, from, to, radius_m); });
            if (near.empty()) continue;
            if (!search) search.emplace(graph.emplace(map, obstacles, radius_m));
            if (leads_onto_floor(*graph, *search, door, beside)) continue;
            const Vec2 threshold = (from + to) / 2;
            const auto nearness = [&](const Obstacle& piece) {
                return std::pair(squared_gap(piece.box, {threshold, threshold}), piece.piece);
            };
            blocked.push_back({door, beside, std::ranges::min(near, {}, nearness).piece});
            break;
        }
    }
    return blocked;
}

}  // namespace deadfall
