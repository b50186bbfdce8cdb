#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "libgen/dungeon/walk/walk_graph.hpp"

namespace deadfall {

// A chain of steps through a WalkGraph.
struct WalkedWay {
    WalkGraph::Place from;
    std::vector<WalkGraph::Step> steps;
    double length_m = 0;  // as the search counted it

    [[nodiscard]] WalkGraph::Node last_node() const { return steps.empty() ? from.node : steps.back().to.node; }
};

struct WayQuery {
    std::vector<WalkGraph::Place> from;
    std::function<bool(WalkGraph::Node)> is_end;
    std::function<bool(const WalkGraph::Step&)> allows;
    std::optional<Square> towards;  // where the end is known to lie, which makes the search quicker
    std::size_t most_nodes = std::numeric_limits<std::size_t>::max();
    Direction direction = Direction::Forwards;
    // Finds the shortest in metres, of the ways that turn only at the middles of nodes. That takes several times as
    // long as the default, which counts squares.
    bool in_metres = false;
};

// A* over a graph, which must outlive it. A search costs only as much as the nodes that it meets. In metres it is
// Theta* (Nash, Daniel, Koenig and Felner): a way runs straight from its last corner for as long as that is in sight.
class WaySearch {
public:
    explicit WaySearch(WalkGraph& graph) : graph_(&graph) {}

    [[nodiscard]] std::optional<WalkedWay> find(const WayQuery& query);
    // Over all its searches.
    [[nodiscard]] std::size_t nodes_searched() const { return nodes_searched_; }

private:
    struct Visit {
        WalkGraph::Step step;
        std::uint32_t before = 0;  // the visit itself, where it is a start
        double cost = 0;
        Vec2 at_m;      // where the cost is counted to, in metres
        Vec2 corner_m;  // the last turn before that
        bool done = false;
    };

    [[nodiscard]] double cost_in_squares(const WalkGraph::Step& step) const;
    // Nothing if it cannot cost less than `to_beat`.
    [[nodiscard]] std::optional<Visit> visit_in_metres(std::uint32_t before, const WalkGraph::Step& step,
                                                       double to_beat);
    [[nodiscard]] WalkedWay way_to(std::uint32_t visit) const;
    std::uint32_t& best_visit(WalkGraph::Node node);

    WalkGraph* graph_;
    std::vector<Visit> visits_;
    std::vector<std::uint32_t> best_visits_;  // by node; believed only if that visit is to the node
    std::size_t nodes_searched_ = 0;
};

}  // namespace deadfall
