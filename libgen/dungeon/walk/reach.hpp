#pragma once

#include <vector>

#include "libgen/dungeon/walk/centre_lines.hpp"
#include "libgen/dungeon/walk/walk_graph.hpp"
#include "libgen/dungeon/walk/walker.hpp"

// The two ways of finding what the party can reach: a quick one that can only say yes, and an exact one.
namespace deadfall {

// In the order of their kinds. What lies in rock is left out, and so are broken ducts and stairs.
[[nodiscard]] std::vector<Target> find_targets(const WalkMap& map, const Rooms& rooms);
constexpr bool is_link_end(const Target& target) {
    return target.kind == Target::Kind::StairsEnd || target.kind == Target::Kind::Vent ||
           target.kind == Target::Kind::Mouth;
}
constexpr bool is_minor(const Target& target) {
    return target.kind == Target::Kind::Chest || target.kind == Target::Kind::Pack;
}
[[nodiscard]] const WalkMap::LinkEnd& link_end_of(const WalkMap& map, const Target& link_end);
// What a key or a lever puts on the ring. Not valid for any other target.
[[nodiscard]] RingEntry ring_entry_of(const WalkMap& map, const Target& target);
// Where standing counts as reaching the target. A room needs the centre of one of its squares.
[[nodiscard]] std::vector<WalkGraph::Place> places_of(WalkGraph& graph, const Rooms& rooms, const Target& target);

// Whether the lines between the centres of squares lead to every target.
[[nodiscard]] bool reached_by_centre_lines(const CentreLines& lines, const Rooms& rooms, const Obstacles& obstacles,
                                           std::span<const Target> targets);

// Spreads through a graph, which must outlive it, taking keys and levers and opening their doors.
class ExactReach {
public:
    explicit ExactReach(WalkGraph& graph) : graph_(&graph), ring_(graph.map().no_keys()) {}

    // Each spreads as far as it can.
    void spread_from(WalkGraph::Node node);
    void give_key(RingEntry entry);

    [[nodiscard]] bool reached(WalkGraph::Node node) const { return node < marks_.size() && marks_[node] == Reached; }
    [[nodiscard]] const KeyRing& ring() const { return ring_; }

private:
    enum Mark : std::uint8_t { Unseen, Locked, Reached };

    void meet(WalkGraph::Node node);
    void take_key(RingEntry entry);
    void run();

    WalkGraph* graph_;
    KeyRing ring_;
    std::vector<Mark> marks_;
    std::vector<WalkGraph::Node> pending_;
    std::vector<WalkGraph::Node> locked_;
};

}  // namespace deadfall
