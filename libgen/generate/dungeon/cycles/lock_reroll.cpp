#include "libgen/generate/dungeon/cycles/lock_reroll.hpp"

#include <algorithm>
#include <utility>

#include "libgen/dungeon/disjoint_sets.hpp"
#include "libgen/generate/dungeon/draws.hpp"
#include "libgen/generate/dungeon/flow/flow_proof.hpp"

namespace deadfall {
namespace {

// Once one lock has moved, this many of those that cannot move along the spine go to a side wing. The rest stay, so
// that the way to the goal keeps most of its locks.
constexpr double side_wing_share = 0.3;
constexpr std::size_t most_doors_tried = 8;  // each costs a proof

bool is_only_way(const Flow& flow, std::size_t link) {
    DisjointSets joined(flow.rooms.size());
    for (std::size_t index = 0; index < flow.links.size(); ++index) {
        if (index != link) joined.join(flow.links[index].from.index(), flow.links[index].to.index());
    }
    return !joined.joined(flow.links[link].from.index(), flow.links[link].to.index());
}

// Moves a lock to a door on its floor that has no way round, among the links from `first` up to `last`.
bool move_lock(Excavation& site, FlowLink& locked, std::size_t first, std::size_t last, Rng& rng) {
    Flow& flow = site.flow;
    std::vector<FlowLinkId> doors;
    for (std::size_t index = first; index < last; ++index) {
        const FlowLink& link = flow.links[index];
        const Tunnel& tunnel = site[FlowLinkId(index)];
        if (!link.is_plain() || flow[link.from].floor != flow[locked.from].floor) continue;
        if (tunnel.first_door == Tile::Door && !tunnel.is_branch && is_only_way(flow, index)) doors.emplace_back(index);
    }
    rng.shuffle(doors);
    doors.resize(std::min(doors.size(), most_doors_tried));
    return std::ranges::any_of(doors, [&](FlowLinkId door) {
        const auto exchange = [&] {
            std::swap(locked.key, flow[door].key);
            std::swap(locked.lever, flow[door].lever);
        };
        exchange();
        if (is_sound(flow)) return true;
        exchange();
        return false;
    });
}

// Within a zone the party goes anywhere, so the flow is as sound as it was. Vaults keep their keys.
void move_keys_and_levers(Flow& flow, Rng& rng) {
    DisjointSets zones(flow.rooms.size());
    std::vector<bool> is_taken(flow.rooms.size());
    for (const FlowLink& link : flow.links) {
        if (link.is_plain()) zones.join(link.from.index(), link.to.index());
        if (link.is_locked()) is_taken[link.from.index()] = true;
    }
    std::vector<std::size_t> holders;
    for (std::size_t index = 0; index < flow.rooms.size(); ++index) {
        const FlowRoom& room = flow.rooms[index];
        const bool holds = !room.keys.empty() || !room.levers.empty();
        if (holds && room.handmade == nullptr) holders.push_back(index);
        if (holds || room.closed || room.handmade != nullptr || index == flow.start.index()) is_taken[index] = true;
    }
    for (const std::size_t from : holders) {
        std::vector<std::size_t> places;
        for (std::size_t index = 0; index < flow.rooms.size(); ++index) {
            if (!is_taken[index] && flow.rooms[index].floor == flow.rooms[from].floor && zones.joined(index, from))
                places.push_back(index);
        }
        if (places.empty()) continue;
        const std::size_t to = draw_one(places, rng);
        is_taken[to] = true;
        std::swap(flow.rooms[from].keys, flow.rooms[to].keys);
        std::swap(flow.rooms[from].levers, flow.rooms[to].levers);
    }
}

}  // namespace

void reroll_locks(Excavation& site, std::size_t spine_links, Rng& rng) {
    std::vector<FlowLink>& links = site.flow.links;
    std::vector<FlowLinkId> locks;
    for (std::size_t index = 0; index < spine_links; ++index) {
        if (links[index].is_locked() && !links[index].optional) locks.emplace_back(index);
    }
    rng.shuffle(locks);
    bool has_moved = false;
    for (const FlowLinkId lock : locks) {
        if (move_lock(site, site.flow[lock], 0, spine_links, rng)) {
            has_moved = true;
        } else if (!has_moved || rng.chance(side_wing_share)) {
            has_moved = move_lock(site, site.flow[lock], spine_links, links.size(), rng) || has_moved;
        }
    }
    move_keys_and_levers(site.flow, rng);
}

}  // namespace deadfall
