#include "libgen/generate/dungeon/cycles/drawn_flow.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "libgen/generate/dungeon/cycles/filler.hpp"
#include "libgen/generate/dungeon/cycles/lock_reroll.hpp"
#include "libgen/generate/dungeon/cycles/spine.hpp"
#include "libgen/generate/dungeon/draws.hpp"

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
    if (lock_rerolls > 0) reroll_locks(spine.site, spine_links, rng);
    name_keys_and_levers(spine.site.flow, rng);
    BareDungeon bare = carve(spine.site, recipe, {recipe.floors - 1, {}, {recipe.width - 1, recipe.depth - 1}});
    bare.patterns = std::move(spine.patterns);
    return bare;
}

}  // namespace deadfall
