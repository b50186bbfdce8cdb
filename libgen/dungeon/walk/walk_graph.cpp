#include "libgen/dungeon/walk/walk_graph.hpp"

namespace deadfall {
namespace {

constexpr std::uint32_t not_met = 0;
constexpr std::uint32_t bare = 1;
constexpr std::uint32_t first_cluttered = 2;
// How far a route keeps from the ends of an opening, where there is room.
constexpr double comfort_m = 0.25;

bool runs_along_z(std::size_t side) { return side % 2 == 0; }

// The rock on each side of an opening in a wall.
void add_jambs(Footprint rock, std::size_t side, double opening_m, std::vector<Obstacle>& found) {
    const double jamb_m = std::max(rock.max.x - rock.min.x - opening_m, 0.0) / 2;
    if (runs_along_z(side)) {
        found.push_back({{rock.min, {rock.max.x, rock.min.z + jamb_m}}});
        found.push_back({{{rock.min.x, rock.max.z - jamb_m}, rock.max}});
    } else {
        found.push_back({{rock.min, {rock.min.x + jamb_m, rock.max.z}}});
        found.push_back({{{rock.max.x - jamb_m, rock.min.z}, rock.max}});
    }
}

}  // namespace

WalkGraph::WalkGraph(const WalkMap& map, const Obstacles& obstacles, std::optional<double> radius_m)
    : map_(&map),
      obstacles_(&obstacles),
      radius_m_(radius_m),
      first_part_(static_cast<Node>(map.flags().size())),
      kinds_(radius_m ? map.flags().size() : 0, not_met) {}

WalkMap::Index WalkGraph::square_of(Node node) const {
    return is_whole_square(node) ? node : cluttered_[part_owners_[node - first_part_]].square;
}

std::vector<Obstacle> WalkGraph::obstacles_round(Square square, double reach_m) const {
    const Dungeon& dungeon = map_->dungeon();
    const Footprint area = grown(dungeon.footprint(square), reach_m + 4 * fit_tolerance_m);
    std::array<double, 4> openings_m{};
    for (const WalkMap::Feature& feature : map_->features(map_->index_of(square))) {
        if (feature.kind != WalkMap::Feature::Kind::LinkOut) continue;
        const WalkMap::Link& link = map_->links()[feature.index];
        if (link.from.side == no_side) continue;
        openings_m[link.from.side] = link.kind == LinkKind::Duct ? crawl.width_m : dungeon.square_m;
    }
    std::vector<Obstacle> found;
    obstacles_->add_furniture(square.floor, area, found);
    const Square first = dungeon.square_at(area.min, square.floor);
    const Square last = dungeon.square_at(area.max, square.floor);
    for (int z = first.z; z <= last.z; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            const Square rock{x, square.floor, z};
            if (is_open(dungeon.tile(rock))) continue;
            const std::size_t side = side_towards(square, rock);
            if (side != no_side && openings_m[side] > 0) {
                add_jambs(dungeon.footprint(rock), side, openings_m[side], found);
            } else {
                found.push_back({dungeon.footprint(rock)});
            }
        }
    }
    return found;
}

const WalkGraph::Cluttered* WalkGraph::clutter_on(WalkMap::Index square) {
    if (!radius_m_) return nullptr;
    std::uint32_t& kind = kinds_[square];
    if (kind == not_met) {
        const Square at = map_->square_at(square);
        const Footprint area = map_->dungeon().footprint(at);
        const double radius = radius_m();
        found_.clear();
        obstacles_->add_furniture(at.floor, grown(area, radius + 4 * fit_tolerance_m), found_);
        const auto is_near = [&](const Obstacle& piece) { return squared_gap(piece.box, area) < radius * radius; };
        // Walls alone cannot split a square, unless the disc is the wider of the two.
        const bool pinched =
            2 * radius > map_->dungeon().square_m || std::any_of(found_.begin(), found_.end(), is_near);
        kind = pinched ? first_cluttered + static_cast<std::uint32_t>(cluttered_.size()) : bare;
        if (pinched) {
            cluttered_.push_back(
                {square, static_cast<Node>(node_count()), {area, obstacles_round(at, radius), radius}});
            part_owners_.insert(part_owners_.end(), cluttered_.back().space.part_count(), kind - first_cluttered);
        }
    }
    return kind == bare ? nullptr : &cluttered_[kind - first_cluttered];
}

std::optional<WalkGraph::Node> WalkGraph::only_node(WalkMap::Index square) {
    const Cluttered* clutter = clutter_on(square);
    if (clutter == nullptr) return square;
    return clutter->space.part_count() == 1 ? std::optional(clutter->first) : std::nullopt;
}

std::optional<WalkGraph::Place> WalkGraph::place_at(Square square, Vec2 point) {
    if (!is_open(map_->dungeon().tile(square))) return std::nullopt;
    const WalkMap::Index index = map_->index_of(square);
    const Cluttered* clutter = clutter_on(index);
    if (clutter == nullptr) return Place{index, point};
    const std::optional<std::size_t> part = clutter->space.part_at(point);
    if (!part) return std::nullopt;
    return Place{clutter->first + static_cast<Node>(*part), point};
}

std::optional<WalkGraph::Place> WalkGraph::centre(Square square) {
    return place_at(square, level(map_->dungeon().centre_m(square)));
}

Vec2 WalkGraph::inside(Node node) {
    const Square square = map_->square_at(square_of(node));
    const std::optional<Place> middle = centre(square);
    if (middle && middle->node == node) return middle->at_m;
    const Cluttered& clutter = *clutter_on(square_of(node));
    return clutter.space.spot(node - clutter.first, level(map_->dungeon().centre_m(square)));
}

std::vector<WalkGraph::Place> WalkGraph::places(Square square) {
    if (!is_open(map_->dungeon().tile(square))) return {};
    if (const std::optional<Place> middle = centre(square)) return {*middle};
    const Cluttered& clutter = *clutter_on(map_->index_of(square));
    std::vector<Place> found;
    for (Node node = clutter.first; node < clutter.first + clutter.space.part_count(); ++node) {
        found.push_back({node, inside(node)});
    }
    return found;
}

std::optional<WalkGraph::Place> WalkGraph::landing(Square square) {
    const std::vector<Place> choices = places(square);
    if (choices.size() < 2) return choices.empty() ? std::nullopt : std::optional(choices.front());
    const Cluttered& clutter = *clutter_on(map_->index_of(square));
    const std::vector<FreeSpace::Portal>& portals = clutter.space.portals();
    const auto rank = [&](const Place& place) {
        const auto is_own = [&](const FreeSpace::Portal& portal) { return clutter.first + portal.part == place.node; };
        return std::pair(-std::count_if(portals.begin(), portals.end(), is_own),
                         distance(place.at_m, level(map_->dungeon().centre_m(square))));
    };
    return *std::min_element(choices.begin(), choices.end(),
                             [&](const Place& a, const Place& b) { return rank(a) < rank(b); });
}

void WalkGraph::find_crossings(WalkMap::Index square, std::size_t side, std::vector<Crossing>& crossings) {
    crossings.clear();
    const Cluttered* clutter = clutter_on(square);
    if (clutter == nullptr) {
        const Footprint area = map_->dungeon().footprint(map_->square_at(square));
        crossings.push_back(runs_along_z(side) ? Crossing{square, area.min.z, area.max.z}
                                               : Crossing{square, area.min.x, area.max.x});
        return;
    }
    for (const FreeSpace::Portal& portal : clutter->space.portals()) {
        if (portal.side != side) continue;
        crossings.push_back({clutter->first + static_cast<Node>(portal.part), portal.from_m, portal.to_m});
    }
}

// As near to the middle of the side as the opening allows.
Vec2 WalkGraph::point_on_side(Square square, std::size_t side, double from_m, double to_m) const {
    const Footprint area = map_->dungeon().footprint(square);
    const Vec2 middle = (area.min + area.max) / 2;
    const double wanted_m = runs_along_z(side) ? middle.z : middle.x;
    const double along_m = to_m - from_m <= 2 * comfort_m
                               ? (from_m + to_m) / 2
                               : std::max(from_m + comfort_m, std::min(wanted_m, to_m - comfort_m));
    const Vec2 edge = side < 2 ? area.max : area.min;
    return runs_along_z(side) ? Vec2{edge.x, along_m} : Vec2{along_m, edge.z};
}

std::vector<WalkGraph::Place> WalkGraph::entries(const WalkMap::LinkEnd& end) {
    std::vector<Place> found;
    if (end.side == no_side) {
        if (const std::optional<Place> foot = landing(end.at)) found.push_back(*foot);
        return found;
    }
    find_crossings(map_->index_of(end.at), end.side, near_);
    for (const Crossing& crossing : near_) {
        found.push_back({crossing.node, point_on_side(end.at, end.side, crossing.from_m, crossing.to_m)});
    }
    return found;
}

void WalkGraph::add_side_steps(Node node, Square at, std::size_t side, std::vector<Step>& steps) {
    const WalkMap::Index square = square_of(node);
    const WalkMap::Index next = square + map_->steps()[side];
    if (is_whole_square(node) && is_bare(next)) {
        const Vec2 across{four_steps[side].x * 0.5, four_steps[side].z * 0.5};
        const Vec2 point = level(map_->dungeon().centre_m(at)) + across * map_->dungeon().square_m;
        steps.push_back({{next, point}, point});
        return;
    }
    find_crossings(square, side, near_);
    find_crossings(next, side ^ 2U, far_);
    for (const Crossing& near : near_) {
        for (const Crossing& far : far_) {
            const double from_m = std::max(near.from_m, far.from_m);
            const double to_m = std::min(near.to_m, far.to_m);
            if (near.node != node || to_m <= from_m) continue;
            const Vec2 point = point_on_side(at, side, from_m, to_m);
            steps.push_back({{far.node, point}, point});
        }
    }
}

void WalkGraph::add_link_steps(Node node, const WalkMap::Link& link, std::vector<Step>& steps) {
    const std::size_t first = steps.size();
    if (link.kind == LinkKind::Walk) {
        add_side_steps(node, link.from.at, link.from.side, steps);
    } else {
        // Every part of a drop's square has no floor, whereas the other links start at one place.
        const bool falls = link.kind == LinkKind::Drop && link.forwards;
        for (const Place& here : falls ? std::vector<Place>{{node, inside(node)}} : entries(link.from)) {
            if (here.node != node) continue;
            for (const Place& there : entries(link.to)) steps.push_back({there, here.at_m});
        }
    }
    for (Step& step : std::span(steps).subspan(first)) {
        step = {step.to, step.from_m, link.kind, link.index, link.forwards, link.sound, link.wrong_side};
    }
}

void WalkGraph::steps_from(Node node, std::vector<Step>& steps, Direction direction) {
    steps.clear();
    const WalkMap::Index square = square_of(node);
    const Square at = map_->square_at(square);
    for (std::size_t side = 0; side < four_steps.size(); ++side) {
        const WalkMap::Index next = square + map_->steps()[side];
        if (direction == Direction::Forwards ? map_->steps_to(square, next) : map_->steps_to(next, square)) {
            add_side_steps(node, at, side, steps);
        }
    }
    map_->for_each_link(square, direction, [&](const WalkMap::Link& link) { add_link_steps(node, link, steps); });
}

void WalkGraph::add_path(Node node, Vec2 from, Vec2 to, std::vector<Vec2>& path) {
    if (!is_whole_square(node)) {
        clutter_on(square_of(node))->space.add_path(from, to, path);
        return;
    }
    // Every free point of a bare square is in sight of its centre.
    const Vec2 middle = level(map_->dungeon().centre_m(map_->square_at(node)));
    if (distance_to_segment(from, middle, to) > fit_tolerance_m) path.push_back(middle);
    path.push_back(to);
}

}  // namespace deadfall
