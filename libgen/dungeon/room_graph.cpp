#include "libgen/dungeon/room_graph.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <set>
#include <tuple>
#include <utility>

#include "libgen/dungeon/walk/walk_map.hpp"

// Each room, each gate and each stretch of corridor begins as a node. Those that are only passed through are then
// folded into the edges on either side of them.
namespace deadfall {
namespace {

// In the order of DoorKind, and of LinkKind.
constexpr std::array<std::string_view, 3> door_marks{"one way", "shortcut", "secret"};
constexpr std::array<std::string_view, 5> link_marks{"", "stairs", "lift", "duct", "drop"};

class RoomGrapher {
public:
    RoomGrapher(const Dungeon& dungeon, const Rooms& rooms)
        : dungeon_(dungeon),
          rooms_(rooms),
          map_(dungeon),
          node_of_(dungeon.width(), dungeon.depth(), dungeon.floor_count()) {
        for (std::size_t index = 0; index < rooms.list.size(); ++index) {
            graph_.nodes.push_back({RoomId(index), rooms.list[index].first});
            for (const Square at : rooms.squares_of(RoomId(index))) node_of_[at] = NodeId(index);
        }
    }

    RoomGraph run() {
        add_gates();
        for_each_open_square([&](Square at) { add_corridor(at); });
        add_things();
        add_steps();
        add_links();
        fold();
        return std::move(graph_);
    }

private:
    using NodeId = Id<RoomGraph::Node>;

    template <typename Visit>
    void for_each_open_square(Visit visit) const {
        for (int floor = 0; floor < dungeon_.floor_count(); ++floor) {
            for (int z = 0; z < dungeon_.depth(); ++z) {
                for (int x = 0; x < dungeon_.width(); ++x) {
                    if (is_open(dungeon_.tile({x, floor, z}))) visit(Square{x, floor, z});
                }
            }
        }
    }

    void add_gates() {
        const auto mark = [&](Square at, std::string text) {
            if (dungeon_.tile(at) != Tile::Door) return;
            if (!node_of_[at].valid()) {
                node_of_[at] = NodeId(graph_.nodes.size());
                graph_.nodes.push_back({.at = at});
            }
            graph_.nodes[node_of_[at].index()].things.push_back(std::move(text));
        };
        for (const Lock& lock : dungeon_.locks) {
            const std::string lever = "lever " + lock.lever + (lock.open_when == LeverPosition::Up ? " up" : "");
            mark(lock.door, "needs " + (lock.has_lever() ? lever : lock.key));
        }
        for (const SpecialDoor& door : dungeon_.doors)
            mark(door.at, std::string(door_marks[static_cast<std::size_t>(door.kind)]));
    }

    void add_corridor(Square first) {
        if (node_of_[first].valid()) return;
        const NodeId node(graph_.nodes.size());
        graph_.nodes.push_back({.at = first});
        node_of_[first] = node;
        for (std::vector<Square> pending{first}; !pending.empty();) {
            const Square at = pending.back();
            pending.pop_back();
            for (const Cell step : four_steps) {
                if (!is_open(dungeon_.tile(at + step)) || node_of_[at + step].valid()) continue;
                node_of_[at + step] = node;
                pending.push_back(at + step);
            }
        }
    }

    void add_things() {
        stays_.resize(graph_.nodes.size());
        std::fill_n(stays_.begin(), rooms_.list.size(), true);
        const auto add = [&](Square at, std::string text) {
            const NodeId node = node_of_.value_or(at, {});
            if (!node.valid()) return;
            graph_.nodes[node.index()].things.push_back(std::move(text));
            stays_[node.index()] = true;
        };
        add(dungeon_.start, "start");
        add(dungeon_.goal, "goal");
        for (const Key& key : dungeon_.keys) add(key.at, "key " + key.id);
        for (const Lever& lever : dungeon_.levers) add(lever.at, "lever " + lever.id);
    }

    void add_steps() {
        std::set<std::pair<Square, Square>> entries;
        for (const SpecialDoor& door : dungeon_.doors) {
            if (door.kind != DoorKind::Secret) entries.emplace(door.from, door.at);
        }
        std::set<std::pair<NodeId, NodeId>> joined;
        for_each_open_square([&](Square at) {
            for (const Cell step : {Cell{1, 0}, Cell{0, 1}}) {
                const bool backwards = entries.contains({at + step, at});
                const NodeId from = node_of_.value_or(backwards ? at + step : at, {});
                const NodeId to = node_of_.value_or(backwards ? at : at + step, {});
                if (!from.valid() || !to.valid() || from == to ||
                    !joined.emplace(std::min(from, to), std::max(from, to)).second)
                    continue;
                graph_.edges.push_back({from.index(), to.index(), backwards || entries.contains({at, at + step})});
            }
        });
    }

    void add_links() {
        for_each_open_square([&](Square at) {
            bool has_next_stop = false;
            map_.for_each_link(map_.index_of(at), Direction::Forwards, [&](const WalkMap::Link& link) {
                if (link.kind == LinkKind::Walk || !link.forwards) return;
                if (link.kind == LinkKind::Lift && (link.to.at.floor < at.floor || std::exchange(has_next_stop, true)))
                    return;
                graph_.edges.push_back({node_of_[at].index(),
                                        node_of_[link.to.at].index(),
                                        link.kind == LinkKind::Drop,
                                        {std::string(link_marks[static_cast<std::size_t>(link.kind)])}});
            });
        });
    }

    // Makes one edge of the two at a node, unless they are one-way against each other.
    bool fold_node(std::size_t node, std::vector<std::vector<std::size_t>>& edges_at, std::vector<bool>& is_gone) {
        const auto turn = [](RoomGraph::Edge& edge) { std::swap(edge.from, edge.to); };
        std::size_t in = edges_at[node][0];
        std::size_t out = edges_at[node][1];
        const auto leaves = [&](std::size_t edge) {
            return graph_.edges[edge].one_way && graph_.edges[edge].from == node;
        };
        const auto enters = [&](std::size_t edge) {
            return graph_.edges[edge].one_way && graph_.edges[edge].to == node;
        };
        if (leaves(in) || enters(out)) std::swap(in, out);
        if (in == out || leaves(in) || enters(out)) return false;
        RoomGraph::Edge& first = graph_.edges[in];
        RoomGraph::Edge& second = graph_.edges[out];
        if (first.to != node) turn(first);
        if (second.from != node) turn(second);
        first.to = second.to;
        first.one_way |= second.one_way;
        for (const auto* marks : {&graph_.nodes[node].things, &second.marks})
            std::ranges::copy(*marks, std::back_inserter(first.marks));
        std::ranges::replace(edges_at[second.to], out, in);
        is_gone[out] = true;
        return true;
    }

    void fold() {
        std::vector<std::vector<std::size_t>> edges_at(graph_.nodes.size());
        for (std::size_t edge = 0; edge < graph_.edges.size(); ++edge) {
            for (const std::size_t end : {graph_.edges[edge].from, graph_.edges[edge].to})
                edges_at[end].push_back(edge);
        }
        std::vector<bool> is_gone(graph_.edges.size());
        RoomGraph folded;
        std::vector<std::size_t> new_index(graph_.nodes.size());
        for (std::size_t node = 0; node < graph_.nodes.size(); ++node) {
            if (!stays_[node] && edges_at[node].size() == 2 && fold_node(node, edges_at, is_gone)) continue;
            new_index[node] = folded.nodes.size();
            folded.nodes.push_back(graph_.nodes[node]);
        }
        for (std::size_t index = 0; index < graph_.edges.size(); ++index) {
            if (is_gone[index]) continue;
            RoomGraph::Edge& edge = folded.edges.emplace_back(std::move(graph_.edges[index]));
            edge.from = new_index[edge.from];
            edge.to = new_index[edge.to];
        }
        graph_ = std::move(folded);
    }

    const Dungeon& dungeon_;
    const Rooms& rooms_;
    WalkMap map_;
    SquareGrid<NodeId> node_of_;
    RoomGraph graph_;
    std::vector<bool> stays_;  // by node: whether it is a room, or holds something
};

}  // namespace

RoomGraph room_graph_of(const Dungeon& dungeon, const Rooms& rooms) { return RoomGrapher(dungeon, rooms).run(); }

}  // namespace deadfall
