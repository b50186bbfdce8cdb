#include "libgen/generate/dungeon/flow/flow_proof.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/play/proof.hpp"

namespace deadfall {
namespace {

// A flow as a graph of zones, and the way back from that graph's parts to the flow's.
struct FlowGraph {
    PlayGraph graph;  // its first zones are the rooms
    std::vector<FlowRoomId> key_rooms;
    std::vector<FlowRoomId> lever_rooms;
    std::vector<FlowLinkId> lock_links;
    std::vector<FlowLinkId> door_links;

    explicit FlowGraph(const Flow& flow) {
        for (std::size_t index = 0; index < flow.rooms.size(); ++index) graph.add_zone();
        graph.start = PlayZoneId(flow.start.index());
        graph.add_goal(PlayZoneId((flow.goal.valid() ? flow.goal : flow.start).index()));
        for (std::size_t index = 0; index < flow.rooms.size(); ++index) {
            for (const std::string& key : flow.rooms[index].keys) {
                graph.add_key(PlayZoneId(index), key, std::ranges::count(flow.used_up, key) != 0);
                key_rooms.emplace_back(index);
            }
            for (const std::string& lever : flow.rooms[index].levers) {
                graph.add_lever(PlayZoneId(index), lever);
                lever_rooms.emplace_back(index);
            }
        }
        // In the order of LinkBy.
        constexpr std::array kinds{LinkKind::Walk, LinkKind::Drop, LinkKind::Duct, LinkKind::Lift};
        for (std::size_t index = 0; index < flow.links.size(); ++index) {
            const FlowLink& link = flow.links[index];
            PlayBarrier barrier{.door = link.door};
            if (link.is_locked()) {
                barrier.locks.push_back({.key = link.key, .lever = link.lever});
                lock_links.emplace_back(index);
            }
            if (link.door) door_links.emplace_back(index);
            graph.add_way(PlayZoneId(link.from.index()), PlayZoneId(link.to.index()), barrier,
                          kinds[static_cast<std::size_t>(link.by)], index);
        }
    }
};

std::string failure_of(const Flow& flow, const FlowGraph& bare, Proof& proof) {
    const auto link_text = [&](std::string_view what, FlowLinkId link) {
        return fmt::format("the {} from {} to {}", what, ticked(flow[flow[link].from].id),
                           ticked(flow[flow[link].to].id));
    };
    return failure_text(
        proof, {.key_place = [&](KeyId key) { return "in " + ticked(flow[bare.key_rooms[key.index()]].id); },
                .lever_place = [&](LeverId lever) { return "in " + ticked(flow[bare.lever_rooms[lever.index()]].id); },
                .door =
                    [&](PlayZoneId id) {
                        const PlayZone& zone = bare.graph[id];
                        return link_text("door", zone.locks.empty() ? bare.door_links[zone.door.index()]
                                                                    : bare.lock_links[zone.locks.front().index()]);
                    },
                .drop = [&](std::size_t link) { return link_text("drop", FlowLinkId(link)); }});
}

FlowRoomId room_out_of_reach(const Flow& flow, Proof& proof) {
    const std::optional<std::vector<bool>> in_reach = proof.zones_in_reach();
    for (std::size_t index = 0; in_reach && index < flow.rooms.size(); ++index) {
        if (!(*in_reach)[index]) return FlowRoomId(index);
    }
    return {};
}

}  // namespace

void prove_flow(Flow& flow, const std::string& place) {
    const FlowGraph bare(flow);
    Proof proof(bare.graph);
    switch (proof.outcome()) {
        case PlayOutcome::Unwinnable:
            throw Error(fmt::format("{}: no play reaches the goal: {}", place, failure_of(flow, bare, proof)),
                        "move a key or lever, or add a link");
        case PlayOutcome::Strands:
            throw Error(fmt::format("{}: the party can be stranded: {}", place, failure_of(flow, bare, proof)),
                        "add a key, or a way back");
        case PlayOutcome::Incomplete:
            throw Error(place + ": there are too many orders of play to prove it",
                        "use fewer levers, or fewer keys that are used up");
        case PlayOutcome::Sound:
            break;
    }
    if (const FlowRoomId room = room_out_of_reach(flow, proof); room.valid()) {
        throw Error(fmt::format("{}: no play reaches {}", place, ticked(flow[room].id)),
                    "turn a link round, or move a key or lever");
    }
    for (const LockId lock : bypassed_locks(bare.graph)) flow[bare.lock_links[lock.index()]].optional = true;
}

bool is_sound(const Flow& flow) {
    const FlowGraph bare(flow);
    Proof proof(bare.graph);
    return proof.outcome() == PlayOutcome::Sound && !room_out_of_reach(flow, proof).valid() &&
           proof.goal_needs_secret() == false && std::ranges::all_of(bypassed_locks(bare.graph), [&](LockId lock) {
               return flow[bare.lock_links[lock.index()]].optional;
           });
}

}  // namespace deadfall
