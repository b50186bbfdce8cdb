#include "libgen/dungeon/walk/reach.hpp"

#include "libgen/dungeon/walk/square_flood.hpp"

namespace deadfall {
namespace {

using Index = WalkMap::Index;

class CentreLines {
public:
    CentreLines(const WalkMap& map, const Rooms& rooms, const Obstacles& obstacles)
        : map_(map), rooms_(rooms), obstacles_(obstacles), flood_(map, map.no_keys(), {}) {
        flood_.mind_furniture();
        flood_.spread_from(map.dungeon().start);
        while (take_covered_key()) {
        }
    }

    [[nodiscard]] bool lead_to(const Target& target) const {
        if (target.kind == Target::Kind::Room) {
            const std::span<const Square> squares = rooms_.squares_of(RoomId(target.index));
            return std::any_of(squares.begin(), squares.end(), [&](Square square) { return flood_.reached(square); });
        }
        if (!is_duct_end(target)) return flood_.reached(target.at) || reached_beside_furniture(target.at);
        const Index square = map_.index_of(target.at);
        const std::size_t mouth = duct_end_of(map_, target).side;
        if (!flood_.reached(square) || (mouth < four_steps.size() && !flood_.arm_clear(square, mouth))) return false;
        for (std::size_t side = 0; side < four_steps.size(); ++side) {
            if (flood_.arm_clear(square, side) && comes_from(square, side)) return true;
        }
        return false;
    }

private:
    // Whether the party gets from the neighbour on that side to the edge of the square.
    [[nodiscard]] bool comes_from(Index square, std::size_t side) const {
        const Index neighbour = square + map_.steps()[side];
        return flood_.reached(neighbour) && flood_.arm_clear(neighbour, side ^ 2U);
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
            if (feature.kind != WalkMap::Feature::Kind::Key || flood_.ring()[feature.key.index()]) continue;
            if (!reached_beside_furniture(map_.square_at(feature.square))) continue;
            flood_.give_key(feature.key);
            taken = true;
        }
        return taken;
    }

    const WalkMap& map_;
    const Rooms& rooms_;
    const Obstacles& obstacles_;
    SquareFlood flood_;
};

}  // namespace

std::vector<Target> find_targets(const WalkMap& map, const Rooms& rooms) {
    const Dungeon& dungeon = map.dungeon();
    std::vector<Target> targets;
    targets.reserve(1 + dungeon.keys.size() + rooms.list.size() + map.duct_ends().size());
    if (is_open(dungeon.tile(dungeon.goal))) targets.push_back({Target::Kind::Goal, 0, dungeon.goal});
    for (std::size_t index = 0; index < dungeon.keys.size(); ++index) {
        const Square at = dungeon.keys[index].at;
        if (is_open(dungeon.tile(at))) targets.push_back({Target::Kind::Key, index, at});
    }
    for (std::size_t index = 0; index < rooms.list.size(); ++index) {
        targets.push_back({Target::Kind::Room, index, rooms.list[index].first});
    }
    for (std::size_t index = 0; index < map.duct_ends().size(); ++index) {
        const WalkMap::DuctEnd& end = map.duct_ends()[index];
        if (!end.sound) continue;
        targets.push_back({end.side == WalkMap::DuctEnd::no_side ? Target::Kind::Vent : Target::Kind::Mouth,
                           end.duct.index(), end.at,
                           index % 2 == 0 ? 0 : dungeon.ducts[end.duct.index()].path.size() - 1});
    }
    return targets;
}

const WalkMap::DuctEnd& duct_end_of(const WalkMap& map, const Target& vent_or_mouth) {
    const std::vector<WalkMap::DuctEnd>& ends = map.duct_ends();
    const auto first = std::lower_bound(ends.begin(), ends.end(), DuctId(vent_or_mouth.index),
                                        [](const WalkMap::DuctEnd& end, DuctId id) { return end.duct < id; });
    return first[vent_or_mouth.step == 0 ? 0 : 1];
}

bool reached_by_centre_lines(const WalkMap& map, const Rooms& rooms, const Obstacles& obstacles,
                             std::span<const Target> targets) {
    const CentreLines lines(map, rooms, obstacles);
    return std::all_of(targets.begin(), targets.end(), [&](const Target& target) { return lines.lead_to(target); });
}

void ExactReach::spread_from(WalkGraph::Node node) {
    meet(node);
    run();
}

void ExactReach::give_key(KeyId ring_entry) {
    take_key(ring_entry);
    run();
}

void ExactReach::meet(WalkGraph::Node node) {
    if (node >= marks_.size()) marks_.resize(graph_->node_count(), Unseen);
    if (marks_[node] != Unseen) return;
    const bool locked = graph_->map().barring(graph_->square_of(node), ring_) != nullptr;
    marks_[node] = locked ? Locked : Reached;
    (locked ? locked_ : pending_).push_back(node);
}

void ExactReach::take_key(KeyId ring_entry) {
    if (ring_[ring_entry.index()]) return;
    ring_[ring_entry.index()] = true;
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
            if (feature.kind != WalkMap::Feature::Kind::Key) continue;
            for (const WalkGraph::Place& place : graph_->places(map.square_at(feature.square))) {
                if (place.node == node) take_key(feature.key);
            }
        }
        graph_->steps_from(node, steps);
        for (const WalkGraph::Step& step : steps) meet(step.to.node);
    }
}

}  // namespace deadfall
