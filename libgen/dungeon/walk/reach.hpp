#pragma once

#include <vector>

#include "libgen/dungeon/walk/walk_graph.hpp"
#include "libgen/dungeon/walk/walker.hpp"

// The two ways of finding what the party can reach: a quick one that can only say yes, and an exact one.
namespace deadfall {

// The goal, the keys, the rooms and the ends of sound ducts, in that order. What lies in rock is left out.
[[nodiscard]] std::vector<Target> find_targets(const WalkMap& map, const Rooms& rooms);
[[nodiscard]] const WalkMap::DuctEnd& duct_end_of(const WalkMap& map, const Target& vent_or_mouth);
constexpr bool is_duct_end(const Target& target) {
    return target.kind == Target::Kind::Vent || target.kind == Target::Kind::Mouth;
}

// Whether the lines between the centres of squares lead to every target.
[[nodiscard]] bool reached_by_centre_lines(const WalkMap& map, const Rooms& rooms, const Obstacles& obstacles,
                                           std::span<const Target> targets);

// Spreads through a graph, which must outlive it, taking keys and opening their doors.
class ExactReach {
public:
    explicit ExactReach(WalkGraph& graph) : graph_(&graph), ring_(graph.map().no_keys()) {}

    // Each spreads as far as it can.
    void spread_from(WalkGraph::Node node);
    void give_key(KeyId ring_entry);

    [[nodiscard]] bool reached(WalkGraph::Node node) const { return node < marks_.size() && marks_[node] == Reached; }
    [[nodiscard]] const KeyRing& ring() const { return ring_; }

private:
    enum Mark : std::uint8_t { Unseen, Locked, Reached };

    void meet(WalkGraph::Node node);
    void take_key(KeyId ring_entry);
    void run();

    WalkGraph* graph_;
    KeyRing ring_;
    std::vector<Mark> marks_;
    std::vector<WalkGraph::Node> pending_;
    std::vector<WalkGraph::Node> locked_;
};

}  // namespace deadfall
