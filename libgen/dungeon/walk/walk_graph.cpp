#include "libgen/dungeon/walk/walk_graph.hpp"

namespace deadfall {
namespace {

constexpr std::uint32_t not_met = 0;
constexpr std::uint32_t bare = 1;
constexpr std::uint32_t first_cluttered = 2;
// How far a route keeps from the ends of an opening, where there is room.
constexpr double comfort_m = 0.25;

bool runs_along_z(std::size_t side) { return side % 2 == 0; }

// The rock on each side of a duct's mouth.
void add_jambs(Footprint rock, std::size_t side, std::vector<Obstacle>& found) {
    const double jamb_m = std::max(rock.max.x - rock.min.x - crawl.width_m, 0.0) / 2;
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
      kinds_(map.flags().size(), radius_m ? not_met : bare) {}

WalkMap::Index WalkGraph::square_of(Node node) const {
    return is_whole_square(node) ? node : cluttered_[part_owners_[node - first_part_]].square;
}

std::vector<Obstacle> WalkGraph::obstacles_round(Square square, double reach_m) const {
    const Dungeon& dungeon = map_->dungeon();
    const Footprint area = grown(dungeon.footprint(square), reach_m + 4 * fit_tolerance_m);
    std::array<bool, 4> mouths{};
    for (const WalkMap::Feature& feature : map_->features(map_->index_of(square))) {
        if (feature.kind != WalkMap::Feature::Kind::DuctEnd) continue;
        const std::size_t side = map_->duct_ends()[feature.index].side;
        if (side < mouths.size()) mouths[side] = true;
    }
    std::vector<Obstacle> found;
    obstacles_->add_furniture(square.floor, area, found);
    const Square first = dungeon.square_at(area.min, square.floor);
    const Square last = dungeon.square_at(area.max, square.floor);
    for (int z = first.z; z <= last.z; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            const Square rock{x, square.floor, z};
            if (is_open(dungeon.tile(rock))) continue;
            std::size_t side = 0;
            while (side < mouths.size() && !(mouths[side] && square + four_steps[side] == rock)) ++side;
            if (side < mouths.size()) {
                add_jambs(dungeon.footprint(rock), side, found);
            } else {
                found.push_back({dungeon.footprint(rock)});
            }
        }
    }
    return found;
}

const WalkGraph::Cluttered* WalkGraph::clutter_on(WalkMap::Index square) {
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

std::vector<WalkGraph::Place> WalkGraph::entries(const WalkMap::DuctEnd& end) {
    std::vector<Place> found;
    if (end.side == WalkMap::DuctEnd::no_side) {
        if (const std::optional<Place> foot = landing(end.at)) found.push_back(*foot);
        return found;
    }
    find_crossings(map_->index_of(end.at), end.side, near_);
    for (const Crossing& crossing : near_) {
        found.push_back({crossing.node, point_on_side(end.at, end.side, crossing.from_m, crossing.to_m)});
    }
    return found;
}

void WalkGraph::add_side_steps(Node node, std::vector<Step>& steps) {
    const WalkMap::Index square = square_of(node);
    const Square at = map_->square_at(square);
    for (std::size_t side = 0; side < four_steps.size(); ++side) {
        const WalkMap::Index next = square + map_->steps()[side];
        if (map_->flags()[next] == 0) continue;
        if (is_whole_square(node) && clutter_on(next) == nullptr) {
            const Vec2 across{four_steps[side].x * 0.5, four_steps[side].z * 0.5};
            const Vec2 point = level(map_->dungeon().centre_m(at)) + across * map_->dungeon().square_m;
            steps.push_back({{next, point}, point});
            continue;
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
}

void WalkGraph::add_lift_steps(Node node, Square at, std::vector<Step>& steps) {
    const std::optional<Place> here = landing(at);
    if (!here || here->node != node) return;
    for (int floor = 0; floor < map_->dungeon().floor_count(); ++floor) {
        const Square stop = on_floor(cell_of(at), floor);
        if (stop == at || map_->dungeon().tile(stop) != Tile::Lift) continue;
        if (const std::optional<Place> there = landing(stop)) steps.push_back({*there, here->at_m, Move::Lift});
    }
}

void WalkGraph::add_duct_steps(Node node, std::uint32_t end, std::vector<Step>& steps) {
    for (const Place& here : entries(map_->duct_ends()[end])) {
        if (here.node != node) continue;
        for (const Place& there : entries(map_->duct_ends()[end ^ 1U])) {
            steps.push_back({there, here.at_m, Move::Crawl, end});
        }
    }
}

void WalkGraph::steps_from(Node node, std::vector<Step>& steps) {
    steps.clear();
    add_side_steps(node, steps);
    const WalkMap::Index square = square_of(node);
    if ((map_->flags()[square] & WalkMap::featured) == 0) return;
    const Square at = map_->square_at(square);
    if (map_->dungeon().tile(at) == Tile::Lift) add_lift_steps(node, at, steps);
    for (const WalkMap::Feature& feature : map_->features(square)) {
        if (feature.kind == WalkMap::Feature::Kind::DuctEnd) add_duct_steps(node, feature.index, steps);
    }
}

void WalkGraph::add_path(Node node, Vec2 from, Vec2 to, std::vector<Vec2>& path) {
    if (!is_whole_square(node)) {
        clutter_on(square_of(node))->space.add_path(from, to, path);
        return;
    }
    // Every free point of a bare square is in sight of its centre.
    path.push_back(level(map_->dungeon().centre_m(map_->square_at(node))));
    path.push_back(to);
}

}  // namespace deadfall
