#include "libgen/generate/dungeon/cycles/drawn_flow.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "libgen/dungeon/disjoint_sets.hpp"
#include "libgen/generate/dungeon/cycles/filler.hpp"
#include "libgen/generate/dungeon/cycles/spine.hpp"
#include "libgen/generate/dungeon/draws.hpp"
#include "libgen/generate/dungeon/flow/flow_proof.hpp"

namespace deadfall {
namespace {

constexpr std::array<std::string_view, 12> key_metals{"brass", "iron",  "silver", "copper", "gold",   "bone",
                                                      "jade",  "amber", "lead",   "glass",  "pewter", "onyx"};

void rename_things(Flow& flow, std::vector<std::string> FlowRoom::* things, std::string FlowLink::* lock,
                   auto name_of) {
    std::vector<std::string> drawn;
    const auto renamed = [&](const std::string& name) {
        const auto nth = static_cast<std::size_t>(std::ranges::find(drawn, name) - drawn.begin());
        if (nth == drawn.size()) drawn.push_back(name);
        return name_of(nth);
    };
    for (FlowLink& link : flow.links) {
        if (!(link.*lock).empty()) link.*lock = renamed(link.*lock);
    }
    for (FlowRoom& room : flow.rooms) {
        for (std::string& name : room.*things) name = renamed(name);
    }
    if (things != &FlowRoom::keys) return;
    for (std::string& name : flow.used_up) name = renamed(name);
}

void name_keys_and_levers(Flow& flow, Rng& rng) {
    const std::size_t first = rng.index(key_metals.size());
    rename_things(flow, &FlowRoom::keys, &FlowLink::key, [&](std::size_t nth) {
        const std::string id = std::string(key_metals[(first + nth) % key_metals.size()]) + "_key";
        return nth < key_metals.size() ? id : numbered(id, nth / key_metals.size() + 1);
    });
    rename_things(flow, &FlowRoom::levers, &FlowLink::lever,
                  [](std::size_t nth) { return numbered("lever", nth + 1); });
}

bool is_only_way(const Flow& flow, std::size_t link) {
    DisjointSets joined(flow.rooms.size());
    for (std::size_t index = 0; index < flow.links.size(); ++index) {
        if (index != link) joined.join(flow.links[index].from.index(), flow.links[index].to.index());
    }
    return !joined.joined(flow.links[link].from.index(), flow.links[link].to.index());
}

// Moves each lock to another door of its floor's spine that has no way round, where the flow stays sound for it.
void move_locks(Excavation& site, std::size_t spine_links, Rng& rng) {
    Flow& flow = site.flow;
    for (std::size_t locked = 0; locked < spine_links; ++locked) {
        FlowLink& link = flow.links[locked];
        if (!link.is_locked() || link.optional) continue;
        std::vector<std::size_t> doors;
        for (std::size_t index = 0; index < spine_links; ++index) {
            const FlowLink& other = flow.links[index];
            if (!other.is_plain() || flow[other.from].floor != flow[link.from].floor) continue;
            if (site[FlowLinkId(index)].first_door == Tile::Door && is_only_way(flow, index)) doors.push_back(index);
        }
        if (doors.empty()) continue;
        FlowLink& other = flow.links[draw_one(doors, rng)];
        const auto exchange = [&] {
            std::swap(link.key, other.key);
            std::swap(link.lever, other.lever);
        };
        exchange();
        if (!is_sound(flow)) exchange();
    }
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

BareDungeon lay_out_drawn_flow(const DungeonRecipe& recipe, std::uint64_t seed, double patience) {
    const std::vector<FloorPlan> plans = plan_floors(recipe, seed);
    FlowSpine spine = dig_spine(recipe, plans, seed, patience);
    const auto stream = [&](std::string_view stage, int floor) {
        const auto index = static_cast<std::size_t>(floor);
        return Rng(seed, stage, index).fork(static_cast<std::uint64_t>(recipe.layout_rerolls[index]));
    };
    for (int floor = 0; floor < recipe.floors; ++floor) {
        if (recipe.layout_rerolls[static_cast<std::size_t>(floor)] > 0)
            dig_spine_again(spine, recipe, floor, stream("spine", floor));
    }
    const int lock_rerolls = recipe.rerolls[static_cast<std::size_t>(Stage::Locks)];
    Rng rng(seed, "locks", static_cast<std::uint64_t>(lock_rerolls));
    const std::size_t spine_links = spine.site.flow.links.size();
    for (const FloorPlan& plan : plans) fill_floor(spine.site, recipe, plan, stream("filler", plan.floor));
    if (lock_rerolls > 0) {
        move_locks(spine.site, spine_links, rng);
        move_keys_and_levers(spine.site.flow, rng);
    }
    name_keys_and_levers(spine.site.flow, rng);
    BareDungeon bare = carve(spine.site, recipe, {recipe.floors - 1, {}, {recipe.width - 1, recipe.depth - 1}});
    bare.patterns = std::move(spine.patterns);
    return bare;
}

}  // namespace deadfall
