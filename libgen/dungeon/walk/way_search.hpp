#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "libgen/dungeon/walk/walk_graph.hpp"

namespace deadfall {

// Testing a straight line costs as much as the rectangle round it, so none is longer than this.
inline constexpr double longest_straight_squares = 16;

// A chain of steps through a WalkGraph.
struct Way {
    WalkGraph::Place from;
    std::vector<WalkGraph::Step> steps;

    [[nodiscard]] WalkGraph::Node last_node() const { return steps.empty() ? from.node : steps.back().to.node; }
};

struct WayQuery {
    std::vector<WalkGraph::Place> from;
    std::function<bool(WalkGraph::Node)> is_end;
    std::function<bool(const WalkGraph::Step&)> allows;
    std::optional<Square> towards;  // where the end is known to lie, which makes the search quicker
    std::size_t most_nodes = std::numeric_limits<std::size_t>::max();
};

// A* over a graph, which must outlive it. A search costs only as much as the nodes that it meets.
class WaySearch {
public:
    explicit WaySearch(WalkGraph& graph) : graph_(&graph) {}

    // The quickest, counted in squares.
    [[nodiscard]] std::optional<Way> find(const WayQuery& query);

private:
    struct Visit {
        WalkGraph::Step step;
        std::uint32_t before = 0;  // the visit itself, where it is a start
        std::int64_t cost = 0;
    };

    [[nodiscard]] std::int64_t cost_of(const WalkGraph::Step& step) const;
    [[nodiscard]] Way way_to(std::uint32_t visit) const;
    std::uint32_t& best_visit(WalkGraph::Node node);

    WalkGraph* graph_;
    std::vector<Visit> visits_;
    std::vector<std::uint32_t> best_visits_;  // by node; believed only if that visit is to the node
};

// The way in metres, ending at `to_m` in its last node. It hugs the graph: see straightened().
[[nodiscard]] PartyRoute trace(WalkGraph& graph, const Way& way, Vec2 to_m);
// Without the corners that a straight line can cut.
[[nodiscard]] PartyRoute straightened(const WalkGraph& graph, const PartyRoute& route);

}  // namespace deadfall
