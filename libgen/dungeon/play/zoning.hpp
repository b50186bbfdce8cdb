#pragma once

#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "libgen/dungeon/play/play_graph.hpp"
#include "libgen/dungeon/walk/walk_graph.hpp"

namespace deadfall {

// What becomes of the faults that have a rule of their own.
enum class Faults : bool {
    Obeyed,   // a broken duct or flight leads nowhere, and a lock that nothing opens stays shut
    Forgiven  // they join their ends and it stands open, so that one fault makes one finding
};

// Merges the nodes of a WalkGraph into the zones of a PlayGraph. A node on a locked or special door or a drop, or
// where a key, a lever or the goal is, is a zone alone. All others that can be walked between on one floor make one.
// It covers what can be come to from `start` with every lock open.
class Zoning {
public:
    struct Exit {
        WalkGraph::Node from = 0;
        WalkGraph::Step step;
    };

    Zoning(WalkGraph& walk, WalkGraph::Node start, Faults faults);

    [[nodiscard]] const PlayGraph& graph() const { return graph_; }
    // Every step that leads from one zone into another.
    [[nodiscard]] std::span<const Exit> exits() const { return exits_; }
    // Not valid for a node that it does not cover. In a graph that ignores furniture, a node is a square's index.
    [[nodiscard]] PlayZoneId zone_of(WalkGraph::Node node) const {
        return node < zones_.size() ? zones_[node] : PlayZoneId();
    }
    [[nodiscard]] WalkGraph::Node first_node(PlayZoneId zone) const { return first_nodes_[zone.index()]; }
    [[nodiscard]] Square first_square(PlayZoneId zone) const {
        return walk_->map().square_at(walk_->square_of(first_node(zone)));
    }
    [[nodiscard]] bool takes(const WalkGraph::Step& step) const { return step.sound || faults_ == Faults::Forgiven; }
    // The link that a step out of a node follows. Not valid if it stays within a zone.
    [[nodiscard]] PlayLinkId link_of(WalkGraph::Node from, const WalkGraph::Step& step) const;

private:
    using LinkName = std::tuple<PlayZoneId, PlayZoneId, LinkKind, std::size_t, bool>;

    [[nodiscard]] PlayLink link_for(WalkGraph::Node from, const WalkGraph::Step& step) const;
    [[nodiscard]] std::optional<PlayZone> zone_alone(WalkGraph::Node node);
    void mark(WalkGraph::Node node, PlayZoneId zone);
    void add_zone(WalkGraph::Node first);

    WalkGraph* walk_;
    Faults faults_;
    WalkMap::Index goal_ = 0;
    PlayGraph graph_;
    std::vector<PlayZoneId> zones_;  // by node
    std::vector<WalkGraph::Node> first_nodes_;
    std::vector<Exit> exits_;
    std::map<LinkName, PlayLinkId> links_;
};

}  // namespace deadfall
