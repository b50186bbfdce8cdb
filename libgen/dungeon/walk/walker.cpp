#include "libgen/dungeon/walk/walker.hpp"

#include <tuple>
#include <utility>

#include "libgen/dungeon/walk/bottleneck.hpp"
#include "libgen/dungeon/walk/reach.hpp"
#include "libgen/dungeon/walk/square_flood.hpp"
#include "libgen/dungeon/walk/tracing.hpp"

namespace deadfall {
namespace {

using Kind = Blockage::Kind;
using Place = WalkGraph::Place;
using Node = WalkGraph::Node;

constexpr std::size_t most_locks_tried = 32;

// Finds one cause, lets the party past it, and puts down to that cause whatever it then reaches; and so on until
// nothing is left.
class BlockageFinder {
public:
    BlockageFinder(const WalkMap& map, const Rooms& rooms, const Obstacles& obstacles)
        : map_(map),
          dungeon_(map.dungeon()),
          rooms_(rooms),
          obstacles_(obstacles),
          graph_(map, obstacles_, passing_radius_m(party_standing.width_m)),
          search_(graph_),
          reach_(graph_) {}

    WalkFindings run(std::vector<Target> targets) {
        const std::optional<Place> start = graph_.landing(dungeon_.start);
        if (!start) return {{{.kind = Kind::StartCovered, .first = piece_on(dungeon_.start), .at = dungeon_.start}}};
        put_party(*start);
        left_ = std::move(targets);
        std::vector<Target> minor = take_where(is_minor);
        WalkFindings findings{find_causes()};
        if (findings.blockages.size() >= most_blockages) return findings;
        // What stands in a room that has been reported is no further fault.
        std::vector<bool> reported(rooms_.list.size());
        for (const Blockage& blockage : findings.blockages) {
            for (const Target& target : blockage.cut_off) {
                if (target.kind == Target::Kind::Room) reported[target.index] = true;
            }
        }
        std::erase_if(minor, [&](const Target& target) {
            return rooms_.at(target.at).valid() && reported[rooms_.at(target.at).index()];
        });
        left_ = std::move(minor);
        findings.minor_blockages = find_causes();
        return findings;
    }

private:
    std::vector<Blockage> find_causes() {
        find_walled_off();
        while (!left_.empty() && found_.size() < most_blockages) find_next_cause();
        if (!left_.empty()) found_.push_back({.kind = Kind::Unexplained, .cut_off = std::exchange(left_, {})});
        return std::exchange(found_, {});
    }

    void put_party(Place place) {
        put_.push_back(map_.square_at(graph_.square_of(place.node)));
        reach_.spread_from(place.node);
    }

    // Whether the node of `graph` holds the centre of a square other than `own`, where the party can stand.
    bool is_open_floor(WalkGraph& graph, Node node, Square own) {
        const Square square = map_.square_at(graph.square_of(node));
        return square != own && graph_.centre(square) && graph.centre(square).value_or(Place{}).node == node;
    }

    // A nook that only the duct or flight leads to does not count: from its end, the party has to get out onto the
    // floor.
    bool leads_out(const Target& end, const Place& entry) {
        const auto is_floor = [&](Node node) { return is_open_floor(graph_, node, end.at); };
        const auto on_foot = [](const WalkGraph::Step& step) { return step.kind == LinkKind::Walk; };
        if (map_.is_drop(map_.index_of(end.at)) || search_.find({{entry}, is_floor, on_foot})) return true;
        if (const RoomId room = rooms_.at(end.at); room.valid()) {
            const std::span<const Square> squares = rooms_.squares_of(room);
            return std::none_of(squares.begin(), squares.end(),
                                [&](Square square) { return square != end.at && graph_.centre(square); });
        }
        const WalkMap::Index square = map_.index_of(end.at);
        return std::ranges::none_of(map_.steps(),
                                    [&](WalkMap::Index step) { return map_.steps_to(square, square + step); });
    }

    bool is_reached(const Target& target) {
        const std::vector<Place> places = places_of(graph_, rooms_, target);
        return std::any_of(places.begin(), places.end(), [&](const Place& place) {
            return reach_.reached(place.node) && (!is_link_end(target) || leads_out(target, place));
        });
    }

    template <typename Test>
    std::vector<Target> take_where(Test test) {
        std::vector<Target> taken;
        std::erase_if(left_, [&](const Target& target) {
            const bool wanted = test(target);
            if (wanted) taken.push_back(target);
            return wanted;
        });
        return taken;
    }

    std::vector<Target> take_reached() {
        return take_where([&](const Target& target) { return is_reached(target); });
    }

    // The keys and levers among what was cut off are handed over, so that their doors raise nothing more.
    void record(Blockage blockage) {
        for (const Target& target : blockage.cut_off) {
            if (const RingEntry entry = ring_entry_of(map_, target); entry.valid()) reach_.give_key(entry);
        }
        if (blockage.kind != Kind::NoWay) {
            for (const Target& target : take_reached()) blockage.cut_off.push_back(target);
        }
        const auto same = std::find_if(found_.begin(), found_.end(), [&](const Blockage& known) {
            return known.first.valid() && known.first == blockage.first && known.second == blockage.second;
        });
        if (same == found_.end() && blockage.cut_off.empty()) return;
        if (same != found_.end())
            same->cut_off.insert(same->cut_off.end(), blockage.cut_off.begin(), blockage.cut_off.end());
        std::vector<Target>& cut_off =
            (same == found_.end() ? found_.emplace_back(std::move(blockage)) : *same).cut_off;
        std::stable_sort(cut_off.begin(), cut_off.end(),
                         [](const Target& a, const Target& b) { return a.kind < b.kind; });
    }

    // One blockage for each part of the dungeon that would be out of reach with every door open and no furniture.
    void find_walled_off() {
        SquareFlood flood(map_, map_.all_keys());
        flood.spread_from(dungeon_.start);
        const auto is_met = [&](const Target& target) { return flood.reached(target.at); };
        std::vector<Target> joined = take_where(is_met);
        while (!left_.empty() && found_.size() < most_blockages) {
            flood.spread_from(left_.front().at);
            record({.kind = Kind::NoWay, .cut_off = take_where(is_met)});
        }
        std::swap(left_, joined);
        take_reached();
        left_.insert(left_.end(), joined.begin(), joined.end());
    }

    SquareFlood bare_flood(SquareFlood::Collects collects) const {
        SquareFlood flood(map_, reach_.ring(), collects);
        for (const Square square : put_) flood.spread_from(square);
        return flood;
    }

    void find_next_cause() {
        const SquareFlood flood = bare_flood(SquareFlood::Collects::No);
        std::vector<std::uint32_t> ranks(map_.flags().size());
        std::uint32_t rank = 0;
        for (const WalkMap::Index square : flood.met()) ranks[square] = ++rank;
        // The nearest target has the fewest other causes in its way. Duct ends go last, after the rooms round them.
        const auto order = [&](const Target& target) {
            return std::tuple(!flood.reached(target.at), is_link_end(target), ranks[map_.index_of(target.at)]);
        };
        const auto nearest = std::min_element(left_.begin(), left_.end(),
                                              [&](const Target& a, const Target& b) { return order(a) < order(b); });
        if (!flood.reached(nearest->at)) {
            blame_lock(flood);
            return;
        }
        const Target target = *nearest;
        left_.erase(nearest);
        blame_furniture(target);
    }

    bool reaches_key(const SquareFlood& flood, RingEntry entry) const {
        return std::any_of(map_.features().begin(), map_.features().end(), [&](const WalkMap::Feature& feature) {
            return feature.kind != WalkMap::Feature::Kind::Lock && feature.entry == entry &&
                   flood.reached(feature.square);
        });
    }

    // The culprit is a lock which, once open, leads to its own key.
    void blame_lock(const SquareFlood& stalled) {
        std::vector<WalkMap::Feature> locks;
        for (const WalkMap::Index door : stalled.locked_doors()) {
            if (locks.size() < most_locks_tried) locks.push_back(*map_.barring(door, stalled.ring()));
        }
        const auto leads_to_key = [&](SquareFlood flood, const WalkMap::Feature& opened, RingEntry wanted) {
            flood.give_key(opened.entry);
            return reaches_key(flood, wanted);
        };
        const SquareFlood collecting = bare_flood(SquareFlood::Collects::Yes);
        const auto guilty = std::find_if(locks.begin(), locks.end(), [&](const WalkMap::Feature& lock) {
            return leads_to_key(collecting, lock, lock.entry);
        });
        const WalkMap::Feature culprit = guilty == locks.end() ? locks.front() : *guilty;
        Blockage blockage{.kind = Kind::Locked, .at = map_.square_at(culprit.square), .lock = LockId(culprit.index)};
        if (!leads_to_key(stalled, culprit, culprit.entry)) {
            for (const WalkMap::Feature& other : locks) {
                if (leads_to_key(stalled, other, culprit.entry)) blockage.waits_on.emplace_back(other.index);
            }
        }
        blockage.cut_off =
            take_where([&](const Target& target) { return ring_entry_of(map_, target) == culprit.entry; });
        reach_.give_key(culprit.entry);
        record(std::move(blockage));
    }

    FurnitureId piece_on(Square square) const {
        const Vec2 centre = level(dungeon_.centre_m(square));
        std::vector<Obstacle> near;
        obstacles_.add_furniture(square.floor, grown(dungeon_.footprint(square), party_standing.width_m), near);
        const auto nearest = std::min_element(near.begin(), near.end(), [&](const Obstacle& a, const Obstacle& b) {
            return std::pair(squared_gap(a.box, {centre, centre}), a.piece) <
                   std::pair(squared_gap(b.box, {centre, centre}), b.piece);
        });
        return nearest == near.end() ? FurnitureId() : nearest->piece;
    }

    // A point of the node, in a graph for a smaller disc, that the party has reached.
    std::optional<Vec2> reached_point(WalkGraph& graph, Node node) {
        const Square square = map_.square_at(graph.square_of(node));
        const bool was_put = std::find(put_.begin(), put_.end(), square) != put_.end();
        const bool whole = graph.is_whole_square(node);
        if (whole && !was_put && !graph_.centre(square)) return std::nullopt;
        for (const Place& place : graph_.places(square)) {
            if (reach_.reached(place.node) && graph.place_at(square, place.at_m).value_or(Place{}).node == node) {
                return place.at_m;
            }
        }
        return std::nullopt;
    }

    // From the target's places back to where the party has been.
    std::optional<PartyRoute> way_back(WalkGraph& graph, const std::vector<Place>& places) {
        WayQuery query{.is_end = [&](Node node) { return reached_point(graph, node).has_value(); },
                       .allows =
                           [&](const WalkGraph::Step& step) {
                               return !step.wrong_side &&
                                      map_.barring(graph.square_of(step.to.node), reach_.ring()) == nullptr;
                           },
                       .direction = Direction::Backwards};
        for (const Place& place : places) {
            const auto same = graph.place_at(map_.square_at(graph_.square_of(place.node)), place.at_m);
            if (same) query.from.push_back(*same);
        }
        const std::optional<WalkedWay> way = WaySearch(graph).find(query);
        if (!way) return std::nullopt;
        return trace(graph, *way, reached_point(graph, way->last_node()).value_or(way->from.at_m));
    }

    // From inside the end of a duct or flight out onto the floor.
    std::optional<PartyRoute> way_out(WalkGraph& graph, const Target& target) {
        const WalkMap::LinkEnd& end = link_end_of(map_, target);
        const std::optional<WalkedWay> way =
            WaySearch(graph).find({graph.entries(end), [&](Node node) { return is_open_floor(graph, node, end.at); },
                                   [](const WalkGraph::Step& step) { return step.kind == LinkKind::Walk; }});
        if (!way) return std::nullopt;
        PartyRoute route = trace(graph, *way, graph.inside(way->last_node()));
        if (end.side != no_side) {
            route.insert(route.begin(), {dungeon_.centre_m(end.at + four_steps[end.side]), end.at.floor});
        }
        return route;
    }

    void blame_furniture(const Target& target) {
        const std::vector<Place> places = places_of(graph_, rooms_, target);
        const bool shut_in = is_link_end(target) && std::none_of(places.begin(), places.end(), [&](const Place& place) {
                                 return leads_out(target, place);
                             });
        std::optional<Gap> gap;
        if (!places.empty() || (is_link_end(target) && target.kind != Target::Kind::Vent)) {
            gap = find_bottleneck(map_, obstacles_, [&](WalkGraph& graph) {
                return shut_in ? way_out(graph, target) : way_back(graph, places);
            });
        }
        Blockage blockage{.kind = Kind::Covered, .cut_off = {target}, .first = piece_on(target.at), .at = target.at};
        if (gap) blockage = {Kind::Gap, {target}, gap->first, gap->second, gap->width_m, gap->at};
        if (!blockage.first.valid()) blockage.kind = Kind::Unexplained;
        for (const Place& place : places) reach_.spread_from(place.node);
        if (!places.empty()) put_party(places.front());
        record(std::move(blockage));
    }

    const WalkMap& map_;
    const Dungeon& dungeon_;
    const Rooms& rooms_;
    const Obstacles& obstacles_;
    WalkGraph graph_;
    WaySearch search_;
    ExactReach reach_;
    std::vector<Square> put_;  // the start, and wherever the party was let past a cause
    std::vector<Target> left_;
    std::vector<Blockage> found_;
};

}  // namespace

WalkFindings walk_dungeon(const CentreLines& lines, const Rooms& rooms, const Obstacles& obstacles) {
    const WalkMap& map = lines.map();
    if (!is_open(map.dungeon().tile(map.dungeon().start))) return {};
    std::vector<Target> targets = find_targets(map, rooms);
    if (reached_by_centre_lines(lines, rooms, obstacles, targets)) return {};
    return BlockageFinder(map, rooms, obstacles).run(std::move(targets));
}

}  // namespace deadfall
