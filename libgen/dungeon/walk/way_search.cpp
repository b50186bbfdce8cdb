#include "libgen/dungeon/walk/way_search.hpp"

#include <cstdlib>
#include <queue>
#include <tuple>

namespace deadfall {
namespace {

// For one square. A crawl is several times slower than a walk, and of two equal walks the barer is taken.
constexpr std::int64_t walk_cost = 10;
constexpr std::int64_t clutter_cost = 11;
constexpr std::int64_t crawl_cost = 40;
constexpr std::int64_t lift_cost = 30;

class Tracer {
public:
    Tracer(WalkGraph& graph, WalkGraph::Place from) : graph_(graph), dungeon_(graph.map().dungeon()), place_(from) {
        add({at_height(from.at_m, dungeon_.floor_y_m(square().floor)), square().floor});
    }

    void take(const WalkGraph::Step& step) {
        walk_to(step.from_m, step.move == Move::Walk);
        place_ = step.to;
        const Vec3 arrival = at_height(step.to.at_m, dungeon_.floor_y_m(square().floor));
        if (step.move == Move::Lift) add({arrival, square().floor, Move::Lift});
        if (step.move == Move::Crawl) crawl_through(step.duct_end, arrival);
    }

    PartyRoute finish(Vec2 to_m) {
        walk_to(to_m, false);
        return std::move(route_);
    }

private:
    [[nodiscard]] Square square() const { return graph_.map().square_at(graph_.square_of(place_.node)); }

    void add(const Waypoint& point) {
        if (route_.empty() || route_.back().at_m != point.at_m) route_.push_back(point);
    }

    // Whether a standing body here would have its head in the wall over a duct's mouth.
    [[nodiscard]] bool in_mouth(Vec3 point, const WalkMap::DuctEnd& end) const {
        if (end.side == WalkMap::DuctEnd::no_side) return false;
        const double radius_m = graph_.radius_m();
        const Footprint rock = dungeon_.footprint(end.at + four_steps[end.side]);
        return squared_gap(rock, {level(point), level(point)}) < radius_m * radius_m;
    }

    void walk_to(Vec2 to_m, bool leaves_square) {
        const Square at = square();
        path_.clear();
        if (place_.at_m != to_m) graph_.add_path(place_.node, place_.at_m, to_m, path_);
        const std::size_t first = route_.size();
        for (const Vec2 corner : path_) {
            Waypoint point{at_height(corner, dungeon_.floor_y_m(at.floor)), at.floor};
            if (left_by_ != nullptr && !in_mouth(route_.back().at_m, *left_by_)) left_by_ = nullptr;
            if (left_by_ != nullptr) point = {point.at_m, at.floor, Move::Crawl, left_by_->duct};
            add(point);
        }
        if (dungeon_.tile(at) == Tile::Door && leaves_square && first > 1 && first < route_.size()) {
            route_[first].door = true;
        }
    }

    void crawl_through(std::uint32_t end_index, Vec3 arrival) {
        const WalkMap::DuctEnd& end = graph_.map().duct_ends()[end_index];
        for (std::size_t index = route_.size() - 1; index > 0 && in_mouth(route_[index].at_m, end); --index) {
            if (route_[index].move != Move::Walk) break;
            route_[index].move = Move::Crawl;
            route_[index].duct = end.duct;
        }
        const std::vector<Square>& path = dungeon_.ducts[end.duct.index()].path;
        for (std::size_t step = 1; step < path.size(); ++step) {
            const Square next = path[end_index % 2 == 0 ? step : path.size() - 1 - step];
            const Move move = next.floor == route_.back().floor ? Move::Crawl : Move::Climb;
            add({step + 1 == path.size() ? arrival : dungeon_.centre_m(next), next.floor, move, end.duct});
        }
        left_by_ = &graph_.map().duct_ends()[end_index ^ 1U];
    }

    WalkGraph& graph_;
    const Dungeon& dungeon_;
    WalkGraph::Place place_;
    const WalkMap::DuctEnd* left_by_ = nullptr;  // until the party is clear of that mouth
    std::vector<Vec2> path_;
    PartyRoute route_;
};

// A short cut may not lead through a door, which could be a locked one.
bool crosses_other_door(const Dungeon& dungeon, const Waypoint& from, const Waypoint& to) {
    const Square a = dungeon.square_at(level(from.at_m), from.floor);
    const Square b = dungeon.square_at(level(to.at_m), from.floor);
    for (int z = std::min(a.z, b.z); z <= std::max(a.z, b.z); ++z) {
        for (int x = std::min(a.x, b.x); x <= std::max(a.x, b.x); ++x) {
            const Square square{x, from.floor, z};
            if (dungeon.tile(square) != Tile::Door || (square == a && from.door) || (square == b && to.door)) continue;
            if (!passes(dungeon.footprint(square), level(from.at_m), level(to.at_m), fit_tolerance_m)) return true;
        }
    }
    return false;
}

}  // namespace

std::int64_t WaySearch::cost_of(const WalkGraph::Step& step) const {
    if (step.move == Move::Walk) return graph_->is_whole_square(step.to.node) ? walk_cost : clutter_cost;
    if (step.move == Move::Lift) return lift_cost;
    const DuctId duct = graph_->map().duct_ends()[step.duct_end].duct;
    return crawl_cost * static_cast<std::int64_t>(graph_->map().dungeon().ducts[duct.index()].path.size());
}

std::uint32_t& WaySearch::best_visit(WalkGraph::Node node) {
    if (node >= best_visits_.size()) best_visits_.resize(graph_->node_count());
    return best_visits_[node];
}

Way WaySearch::way_to(std::uint32_t visit) const {
    Way way;
    for (; visits_[visit].before != visit; visit = visits_[visit].before) way.steps.push_back(visits_[visit].step);
    std::reverse(way.steps.begin(), way.steps.end());
    way.from = visits_[visit].step.to;
    return way;
}

std::optional<Way> WaySearch::find(const WayQuery& query) {
    // Of equal estimates the one nearer to the end goes first, and then the older.
    using Entry = std::tuple<std::int64_t, std::int64_t, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    visits_.clear();
    const auto offer = [&](const WalkGraph::Step& step, std::optional<std::uint32_t> before, std::int64_t cost) {
        std::uint32_t& best = best_visit(step.to.node);
        if (best < visits_.size() && visits_[best].step.to.node == step.to.node && visits_[best].cost <= cost) return;
        best = static_cast<std::uint32_t>(visits_.size());
        visits_.push_back({step, before.value_or(best), cost});
        const Square at = graph_->map().square_at(graph_->square_of(step.to.node));
        const Square end = query.towards.value_or(at);
        const std::int64_t left = walk_cost * (std::abs(end.x - at.x) + std::abs(end.z - at.z));
        queue.emplace(cost + left, left, best);
    };
    for (const WalkGraph::Place& place : query.from) offer({place}, std::nullopt, 0);
    std::vector<WalkGraph::Step> steps;
    while (!queue.empty() && visits_.size() <= query.most_nodes) {
        const std::uint32_t visit = std::get<2>(queue.top());
        queue.pop();
        const WalkGraph::Node node = visits_[visit].step.to.node;
        if (best_visit(node) != visit) continue;
        if (query.is_end(node)) return way_to(visit);
        graph_->steps_from(node, steps);
        for (const WalkGraph::Step& step : steps) {
            if (query.allows(step)) offer(step, visit, visits_[visit].cost + cost_of(step));
        }
    }
    return std::nullopt;
}

PartyRoute trace(WalkGraph& graph, const Way& way, Vec2 to_m) {
    Tracer tracer(graph, way.from);
    for (const WalkGraph::Step& step : way.steps) tracer.take(step);
    return tracer.finish(to_m);
}

PartyRoute straightened(const WalkGraph& graph, const PartyRoute& route) {
    const Dungeon& dungeon = graph.map().dungeon();
    PartyRoute kept;
    for (std::size_t index = 0; index < route.size(); ++index) {
        const Waypoint& point = route[index];
        const auto can_skip = [&] {
            if (kept.empty() || index + 1 == route.size() || point.door || point.key.valid()) return false;
            const Waypoint& next = route[index + 1];
            return point.move == Move::Walk && next.move == Move::Walk &&
                   distance(kept.back().at_m, next.at_m) <= longest_straight_squares * dungeon.square_m &&
                   graph.obstacles().is_clear(point.floor, level(kept.back().at_m), level(next.at_m),
                                              graph.radius_m()) &&
                   !crosses_other_door(dungeon, kept.back(), next);
        };
        if (!can_skip()) kept.push_back(point);
    }
    return kept;
}

}  // namespace deadfall
