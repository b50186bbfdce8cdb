#include "libgen/dungeon/walk/way_search.hpp"

#include <cstdlib>
#include <queue>
#include <tuple>

#include "libgen/dungeon/walk/tracing.hpp"

namespace deadfall {
namespace {

// For one square. A crawl is several times slower than a walk, and of two equal walks the barer is taken.
constexpr double walk_cost = 10;
constexpr double clutter_cost = 11;
constexpr double crawl_cost = 40;
constexpr double lift_cost = 30;

double link_length_m(const Dungeon& dungeon, const WalkGraph::Step& step, Vec3 from, Vec3 to) {
    double sum_m = 0;
    if (step.kind == LinkKind::Duct) {
        const std::vector<Square>& path = dungeon.ducts[step.index].path;
        for (std::size_t place = 1; place + 1 < path.size(); ++place) {
            const Vec3 next = dungeon.centre_m(path[step.forwards ? place : path.size() - 1 - place]);
            sum_m += distance(from, next);
            from = next;
        }
    }
    return sum_m + distance(from, to);
}

}  // namespace

double WaySearch::cost_in_squares(const WalkGraph::Step& step) const {
    const Dungeon& dungeon = graph_->map().dungeon();
    switch (step.kind) {
        case LinkKind::Walk:
            return graph_->is_whole_square(step.to.node) ? walk_cost : clutter_cost;
        case LinkKind::Duct:
            return crawl_cost * static_cast<double>(dungeon.ducts[step.index].path.size());
        case LinkKind::Stairs:
            return walk_cost * (1 + distance(step.from_m, step.to.at_m) / dungeon.square_m);
        case LinkKind::Lift:
        case LinkKind::Drop:
            break;
    }
    return lift_cost;
}

std::optional<WaySearch::Visit> WaySearch::visit_in_metres(std::uint32_t before, const WalkGraph::Step& step,
                                                           double to_beat) {
    const Visit& last = visits_[before];
    const WalkMap& map = graph_->map();
    const int floor = map.square_at(graph_->square_of(step.to.node)).floor;
    const Vec2 middle = graph_->inside(step.to.node);
    double link_m = 0;
    if (step.kind == LinkKind::Walk) {
        for (const Vec2 corner : {last.corner_m, last.at_m}) {
            const double cost = last.cost - distance(corner, last.at_m) + distance(corner, middle);
            if (cost >= to_beat) return std::nullopt;
            if (can_walk_straight(*graph_, floor, corner, middle)) return Visit{step, before, cost, middle, corner};
        }
    } else {
        const Dungeon& dungeon = map.dungeon();
        const int last_floor = map.square_at(graph_->square_of(last.step.to.node)).floor;
        link_m = link_length_m(dungeon, step, at_height(step.from_m, dungeon.floor_y_m(last_floor)),
                               at_height(step.to.at_m, dungeon.floor_y_m(floor)));
    }
    const double cost = last.cost + distance(last.at_m, step.from_m) + link_m + distance(step.to.at_m, middle);
    return Visit{step, before, cost, middle, middle};
}

std::uint32_t& WaySearch::best_visit(WalkGraph::Node node) {
    if (node >= best_visits_.size()) best_visits_.resize(graph_->node_count());
    return best_visits_[node];
}

WalkedWay WaySearch::way_to(std::uint32_t visit) const {
    WalkedWay way;
    for (; visits_[visit].before != visit; visit = visits_[visit].before) way.steps.push_back(visits_[visit].step);
    std::reverse(way.steps.begin(), way.steps.end());
    way.from = visits_[visit].step.to;
    return way;
}

std::optional<WalkedWay> WaySearch::find(const WayQuery& query) {
    // Of equal estimates the one nearer to the end goes first, and then the older.
    using Entry = std::tuple<double, double, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    const Dungeon& dungeon = graph_->map().dungeon();
    visits_.clear();
    // A node that has been searched from is not visited again, though a straighter way to it may turn up.
    const auto cost_to_beat = [&](WalkGraph::Node node) {
        const std::uint32_t best = best_visit(node);
        if (best >= visits_.size() || visits_[best].step.to.node != node) return std::numeric_limits<double>::max();
        return visits_[best].done ? 0 : visits_[best].cost - fit_tolerance_m;
    };
    const auto offer = [&](const Visit& visit) {
        if (visit.cost >= cost_to_beat(visit.step.to.node)) return;
        const auto place = best_visit(visit.step.to.node) = static_cast<std::uint32_t>(visits_.size());
        visits_.push_back(visit);
        const Square at = graph_->map().square_at(graph_->square_of(visit.step.to.node));
        const Square end = query.towards.value_or(at);
        const double left = query.in_metres ? distance(dungeon.centre_m(at), dungeon.centre_m(end))
                                            : walk_cost * (std::abs(end.x - at.x) + std::abs(end.z - at.z));
        queue.emplace(visit.cost + left, left, place);
    };
    for (const WalkGraph::Place& place : query.from) {
        offer({{place}, static_cast<std::uint32_t>(visits_.size()), 0, place.at_m, place.at_m});
    }
    std::vector<WalkGraph::Step> steps;
    while (!queue.empty() && visits_.size() <= query.most_nodes) {
        const std::uint32_t visit = std::get<2>(queue.top());
        queue.pop();
        const WalkGraph::Node node = visits_[visit].step.to.node;
        if (best_visit(node) != visit) continue;
        if (query.is_end(node)) {
            WalkedWay way = way_to(visit);
            way.length_m = visits_[visit].cost * (query.in_metres ? 1 : dungeon.square_m / walk_cost);
            return way;
        }
        visits_[visit].done = true;
        ++nodes_searched_;
        graph_->steps_from(node, steps, query.direction);
        for (const WalkGraph::Step& step : steps) {
            const double to_beat = cost_to_beat(step.to.node);
            if (to_beat <= 0 || !query.allows(step)) continue;
            if (!query.in_metres) {
                offer({step, visit, visits_[visit].cost + cost_in_squares(step)});
            } else if (const std::optional<Visit> next = visit_in_metres(visit, step, to_beat)) {
                offer(*next);
            }
        }
    }
    return std::nullopt;
}

}  // namespace deadfall
