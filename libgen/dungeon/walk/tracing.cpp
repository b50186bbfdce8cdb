#include "libgen/dungeon/walk/tracing.hpp"

namespace deadfall {
namespace {

class Tracer {
public:
    Tracer(WalkGraph& graph, WalkGraph::Place from) : graph_(graph), dungeon_(graph.map().dungeon()), place_(from) {
        add({at_height(from.at_m, dungeon_.floor_y_m(square().floor)), square().floor});
    }

    void take(const WalkGraph::Step& step) {
        walk_to(step.from_m, true);
        place_ = step.to;
        const Vec3 arrival = at_height(step.to.at_m, dungeon_.floor_y_m(square().floor));
        if (step.kind == LinkKind::Lift) add({arrival, square().floor, Move::Lift});
        if (step.kind == LinkKind::Stairs)
            add({.at_m = arrival, .floor = square().floor, .move = Move::Stairs, .stairs = StairsId(step.index)});
        if (step.kind == LinkKind::Drop)
            add({.at_m = arrival, .floor = square().floor, .move = Move::Fall, .drop = DropId(step.index)});
        if (step.kind != LinkKind::Walk) left_by_ = nullptr;
        if (step.kind == LinkKind::Duct)
            crawl_through(*graph_.map().link(step.kind, step.index, step.forwards), arrival);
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
    [[nodiscard]] bool in_mouth(Vec3 point, const WalkMap::LinkEnd& end) const {
        if (end.side == no_side) return false;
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
            if (left_by_ != nullptr && !in_mouth(route_.back().at_m, left_by_->to)) left_by_ = nullptr;
            if (left_by_ != nullptr) point = {point.at_m, at.floor, Move::Crawl, DuctId(left_by_->index)};
            add(point);
        }
        if (dungeon_.tile(at) == Tile::Door && leaves_square && first > 1 && first < route_.size()) {
            route_[first].door = true;
        }
    }

    void crawl_through(const WalkMap::Link& link, Vec3 arrival) {
        const DuctId duct(link.index);
        for (std::size_t index = route_.size() - 1; index > 0 && in_mouth(route_[index].at_m, link.from); --index) {
            if (route_[index].move != Move::Walk) break;
            route_[index].move = Move::Crawl;
            route_[index].duct = duct;
        }
        const std::vector<Square>& path = dungeon_.ducts[link.index].path;
        for (std::size_t step = 1; step < path.size(); ++step) {
            const Square next = path[link.forwards ? step : path.size() - 1 - step];
            const Move move = next.floor == route_.back().floor ? Move::Crawl : Move::Climb;
            add({step + 1 == path.size() ? arrival : dungeon_.centre_m(next), next.floor, move, duct});
        }
        left_by_ = &link;
    }

    WalkGraph& graph_;
    const Dungeon& dungeon_;
    WalkGraph::Place place_;
    const WalkMap::Link* left_by_ = nullptr;  // the last duct, until the party is clear of its mouth
    std::vector<Vec2> path_;
    PartyRoute route_;
};

bool lies_inside(Footprint box, Vec2 point) {
    const Vec2 apart = separation(box, {point, point});
    return std::max(apart.x, apart.z) < -fit_tolerance_m;
}

bool crosses_eventful_square(const WalkGraph& graph, int floor, Vec2 from, Vec2 to) {
    const WalkMap& map = graph.map();
    const Dungeon& dungeon = map.dungeon();
    const Footprint swept{{std::min(from.x, to.x), std::min(from.z, to.z)},
                          {std::max(from.x, to.x), std::max(from.z, to.z)}};
    const SquareRange range = squares_under(dungeon, grown(swept, graph.radius_m()));
    for (int z = range.first.z; z <= range.last.z; ++z) {
        for (int x = range.first.x; x <= range.last.x; ++x) {
            const Square square{x, floor, z};
            const WalkMap::Index index = map.index_of(square);
            if (map.flags()[index] == 0) continue;
            const bool is_drop = map.is_drop(index);
            if (!is_drop && dungeon.tile(square) != Tile::Door && square != dungeon.goal &&
                map.feature(index, WalkMap::Feature::Kind::Key) == nullptr) {
                continue;
            }
            const Footprint box = dungeon.footprint(square);
            // A door that opens from one side is entered square on, so that no line comes in by another.
            const bool square_on = distance(from, to) <= dungeon.square_m + fit_tolerance_m;
            const bool may_enter = (map.flags()[index] & WalkMap::open) != 0 || square_on;
            if (lies_inside(box, from) || (may_enter && lies_inside(box, to))) continue;
            // A line keeps the whole body off a drop, unless it starts nearer than that.
            const bool keeps_off = is_drop && passes(box, from, from, graph.radius_m());
            if (!passes(box, from, to, keeps_off ? graph.radius_m() : fit_tolerance_m)) return true;
        }
    }
    return false;
}

}  // namespace

double length_m(const PartyRoute& route) {
    double sum_m = 0;
    for (std::size_t index = 1; index < route.size(); ++index) {
        sum_m += distance(route[index - 1].at_m, route[index].at_m);
    }
    return sum_m;
}

bool can_walk_straight(const WalkGraph& graph, int floor, Vec2 from, Vec2 to) {
    return distance(from, to) <= longest_straight_squares * graph.map().dungeon().square_m &&
           graph.obstacles().is_clear(floor, from, to, graph.radius_m()) &&
           !crosses_eventful_square(graph, floor, from, to);
}

PartyRoute trace(WalkGraph& graph, const WalkedWay& way, Vec2 to_m) {
    Tracer tracer(graph, way.from);
    for (const WalkGraph::Step& step : way.steps) tracer.take(step);
    return tracer.finish(to_m);
}

PartyRoute straightened(const WalkGraph& graph, const PartyRoute& route) {
    // A traced way has a point on each side of a square as well as in its middle, and the one further off may be in
    // sight where the nearer is not.
    constexpr std::size_t look_ahead = 2;
    const auto is_needless = [&](std::size_t index) {
        return index + 1 < route.size() && !route[index].has_action() && route[index].move == Move::Walk &&
               route[index + 1].move == Move::Walk;
    };
    PartyRoute kept;
    for (std::size_t index = 0; index < route.size();) {
        std::size_t skipped = 0;
        for (std::size_t ahead = 1; !kept.empty() && ahead <= look_ahead && is_needless(index + ahead - 1); ++ahead) {
            const Waypoint& next = route[index + ahead];
            if (can_walk_straight(graph, next.floor, level(kept.back().at_m), level(next.at_m))) skipped = ahead;
        }
        if (skipped == 0) kept.push_back(route[index]);
        index += std::max<std::size_t>(skipped, 1);
    }
    return kept;
}

}  // namespace deadfall
