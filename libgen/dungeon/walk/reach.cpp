#include "libgen/dungeon/walk/reach.hpp"

#include "libgen/dungeon/walk/square_flood.hpp"

namespace deadfall {
namespace {

using Index = WalkMap::Index;

bool is_opener(const WalkMap::Feature& feature) {
    return feature.kind == WalkMap::Feature::Kind::Key || feature.kind == WalkMap::Feature::Kind::Lever;
}

class CentreLineReach {
public:
    CentreLineReach(const CentreLines& lines, const Rooms& rooms, const Obstacles& obstacles)
        : map_(lines.map()), lines_(lines), rooms_(rooms), obstacles_(obstacles), flood_(lines) {
        flood_.spread_from(map_.dungeon().start);
        while (take_covered_key()) {
        }
    }

    [[nodiscard]] bool leads_to(const Target& target) const {
        if (target.kind == Target::Kind::Room) {
            const std::span<const Square> squares = rooms_.squares_of(RoomId(target.index));
            return std::any_of(squares.begin(), squares.end(), [&](Square square) { return flood_.reached(square); });
        }
        if (!is_link_end(target)) return flood_.reached(target.at) || reached_beside_furniture(target.at);
        const Index square = map_.index_of(target.at);
        const std::size_t mouth = link_end_of(map_, target).side;
        if (!flood_.reached(square) || (mouth < four_steps.size() && !lines_.arm_clear(square, mouth))) return false;
        for (std::size_t side = 0; side < four_steps.size(); ++side) {
            if (lines_.arm_clear(square, side) && comes_from(square, side)) return true;
        }
        return false;
    }

private:
    // Whether the party gets from the neighbour on that side to the edge of the square.
    [[nodiscard]] bool comes_from(Index square, std::size_t side) const {
        const Index neighbour = square + map_.steps()[side];
        return flood_.reached(neighbour) && map_.steps_to(neighbour, square) && lines_.arm_clear(neighbour, side ^ 2U);
    }

    [[nodiscard]] bool reached_beside_furniture(Square at) const {
        const Dungeon& dungeon = map_.dungeon();
        const Index square = map_.index_of(at);
        if (map_.barring(square, flood_.ring()) != nullptr) return false;
        if (!comes_from(square, 0) && !comes_from(square, 1) && !comes_from(square, 2) && !comes_from(square, 3)) {
            return false;
        }
        const Vec2 centre = level(dungeon.centre_m(at));
        return !obstacles_.is_clear(at.floor, centre, centre, party_standing.width_m / 2 - 2 * fit_tolerance_m);
    }

    // A key on a table is taken from beside it.
    bool take_covered_key() {
        bool taken = false;
        for (const WalkMap::Feature& feature : map_.features()) {
            if (!is_opener(feature) || flood_.ring()[feature.entry.index()]) continue;
            if (!reached_beside_furniture(map_.square_at(feature.square))) continue;
            flood_.give_key(feature.entry);
            taken = true;
        }
        return taken;
    }

    const WalkMap& map_;
    const CentreLines& lines_;
    const Rooms& rooms_;
    const Obstacles& obstacles_;
    SquareFlood flood_;
};

}  // namespace

std::vector<Target> find_targets(const WalkMap& map, const Rooms& rooms) {
    const Dungeon& dungeon = map.dungeon();
    std::vector<Target> targets;
    targets.reserve(2 * rooms.list.size() + dungeon.keys.size() + map.links().size() + dungeon.packs.size());
    const auto add = [&](Target::Kind kind, std::size_t index, Square at) {
        if (is_open(dungeon.tile(at))) targets.push_back({kind, index, at});
    };
    add(Target::Kind::Goal, 0, dungeon.goal);
    for (std::size_t index = 0; index < dungeon.keys.size(); ++index)
        add(Target::Kind::Key, index, dungeon.keys[index].at);
    for (std::size_t index = 0; index < dungeon.levers.size(); ++index)
        add(Target::Kind::Lever, index, dungeon.levers[index].at);
    for (std::size_t index = 0; index < rooms.list.size(); ++index)
        add(Target::Kind::Room, index, rooms.list[index].first);
    for (const WalkMap::Link& link : map.links()) {
        if (link.sound && link.kind == LinkKind::Stairs) {
            targets.push_back({Target::Kind::StairsEnd, link.index, link.from.at, link.forwards ? 0U : 1U});
        } else if (link.sound && link.kind == LinkKind::Duct) {
            targets.push_back({link.from.side == no_side ? Target::Kind::Vent : Target::Kind::Mouth, link.index,
                               link.from.at, link.forwards ? 0 : dungeon.ducts[link.index].path.size() - 1});
        }
    }
    for (std::size_t index = 0; index < dungeon.furniture.size(); ++index) {
        const Furniture& piece = dungeon.furniture[index];
        if (piece.loot.empty() && std::string_view(piece.kind) != "chest") continue;
        if (!is_open(dungeon.tile(piece.at))) continue;
        const Square under = dungeon.square_at(level(dungeon.centre_m(piece.at)) + piece.offset_m, piece.at.floor);
        add(Target::Kind::Chest, index, under);
    }
    for (std::size_t index = 0; index < dungeon.packs.size(); ++index)
        add(Target::Kind::Pack, index, dungeon.packs[index].at);
    return targets;
}

const WalkMap::LinkEnd& link_end_of(const WalkMap& map, const Target& link_end) {
    const LinkKind kind = link_end.kind == Target::Kind::StairsEnd ? LinkKind::Stairs : LinkKind::Duct;
    return map.link(kind, link_end.index, link_end.step == 0)->from;
}

RingEntry ring_entry_of(const WalkMap& map, const Target& target) {
    if (target.kind == Target::Kind::Key) return map.ring_entry(KeyId(target.index));
    return target.kind == Target::Kind::Lever ? map.ring_entry(LeverId(target.index)) : RingEntry();
}

std::vector<WalkGraph::Place> places_of(WalkGraph& graph, const Rooms& rooms, const Target& target) {
    if (is_link_end(target)) return graph.entries(link_end_of(graph.map(), target));
    std::vector<WalkGraph::Place> places;
    const auto add_places = [&](Square square) {
        for (const WalkGraph::Place& place : graph.places(square)) places.push_back(place);
    };
    if (target.kind != Target::Kind::Room) {
        add_places(target.at);
        // A chest that fills its square is opened from the next.
        if (places.empty() && is_minor(target)) {
            for (const Cell step : four_steps) add_places(target.at + step);
        }
        return places;
    }
    const std::span<const Square> squares = rooms.squares_of(RoomId(target.index));
    for (const Square square : squares) {
        if (const std::optional<WalkGraph::Place> centre = graph.centre(square)) places.push_back(*centre);
    }
    if (places.empty()) std::ranges::for_each(squares, add_places);
    return places;
}

bool reached_by_centre_lines(const CentreLines& lines, const Rooms& rooms, const Obstacles& obstacles,
                             std::span<const Target> targets) {
    const CentreLineReach reach(lines, rooms, obstacles);
    return std::all_of(targets.begin(), targets.end(), [&](const Target& target) { return reach.leads_to(target); });
}

void ExactReach::spread_from(WalkGraph::Node node) {
    meet(node);
    run();
}

void ExactReach::give_key(RingEntry entry) {
    take_key(entry);
    run();
}

void ExactReach::meet(WalkGraph::Node node) {
    if (node >= marks_.size()) marks_.resize(graph_->node_count(), Unseen);
    if (marks_[node] != Unseen) return;
    const bool locked = graph_->map().barring(graph_->square_of(node), ring_) != nullptr;
    marks_[node] = locked ? Locked : Reached;
    (locked ? locked_ : pending_).push_back(node);
}

void ExactReach::take_key(RingEntry entry) {
    if (ring_[entry.index()]) return;
    ring_[entry.index()] = true;
    const std::vector<WalkGraph::Node> doors = std::move(locked_);
    locked_ = {};
    for (const WalkGraph::Node door : doors) {
        marks_[door] = Unseen;
        meet(door);
    }
}

void ExactReach::run() {
    const WalkMap& map = graph_->map();
    std::vector<WalkGraph::Step> steps;
    while (!pending_.empty()) {
        const WalkGraph::Node node = pending_.back();
        pending_.pop_back();
        for (const WalkMap::Feature& feature : map.features(graph_->square_of(node))) {
            if (!is_opener(feature)) continue;
            for (const WalkGraph::Place& place : graph_->places(map.square_at(feature.square))) {
                if (place.node == node) take_key(feature.entry);
            }
        }
        graph_->steps_from(node, steps);
        for (const WalkGraph::Step& step : steps) {
            if (!step.wrong_side) meet(step.to.node);
        }
    }
}

}  // namespace deadfall
