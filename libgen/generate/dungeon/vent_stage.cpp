#include <algorithm>

#include "libgen/dungeon/ducts.hpp"
#include "libgen/generate/dungeon/draws.hpp"
#include "libgen/generate/dungeon/stages.hpp"

// Each duct has one draw for its vent and one for its ambush, from streams keyed by the square of its foot. The
// draws do not depend on the chances, so raising a chance only adds, and no duct's luck depends on another's.
namespace deadfall {
namespace {

// A monster's body alone says whether it can be in an ambush. Of those that can, the ones that belong in this room come
// before the ones that belong at this depth, and those before the rest.
std::vector<const BestiaryEntry*> ambushers_for(const DungeonSite& site, RoomId room) {
    std::vector<const BestiaryEntry*> monsters;
    int best = 0;
    for (const BestiaryEntry& entry : site.recipe.bestiary) {
        if (!fits(entry.body) || !site.recipe.has_space_for(entry.body)) continue;
        const int belonging =
            (site.suits(room, entry.depth, {}) ? 1 : 0) + (site.suits(room, entry.depth, entry.haunts) ? 1 : 0);
        if (belonging > best) monsters.clear();
        if (belonging >= best) monsters.push_back(&entry);
        best = std::max(best, belonging);
    }
    return monsters;
}

}  // namespace

std::vector<DuctId> open_vents(DungeonSite& site, std::span<const VentPlace> places) {
    const auto reroll = static_cast<std::uint64_t>(site.recipe.rerolls[static_cast<std::size_t>(Stage::Ducts)]);
    std::vector<DuctId> vents;
    for (const VentPlace& place : places) {
        Rng rng = Rng(site.seed, "vents", site.kept.index_of(place.shaft.front())).fork(reroll);
        if (!rng.chance(site.recipe.on(place.shaft.front().floor).ducts.vent_chance)) continue;
        std::vector<Square>& path = site.dungeon.ducts[place.duct.index()].path;
        path.insert(path.erase(path.begin(), path.begin() + 2), place.shaft.begin(), place.shaft.end());
        vents.push_back(place.duct);
    }
    return vents;
}

void set_ambushes(DungeonSite& site, std::span<const DuctId> vents) {
    Dungeon& dungeon = site.dungeon;
    if (vents.empty()) return;
    AmbushSites sites(dungeon, site.rooms);
    for (std::size_t index = 0; index < dungeon.ducts.size(); ++index) {
        if (dungeon.ducts[index].ambush.names.empty()) continue;
        if (const auto foot = vent_of(dungeon, dungeon.ducts[index])) sites.take(site.rooms.at(*foot), DuctId(index));
    }
    for (const DuctId vent : vents) {
        Duct& duct = dungeon.ducts[vent.index()];
        const Square foot = vent_of(dungeon, duct).value_or(nowhere);
        const RoomId room = site.rooms.at(foot);
        if (!room.valid() || sites.fault(room)) continue;
        Rng rng = site.stream(Stage::Ambushes, site.kept.index_of(foot));
        if (!rng.chance(site.recipe_of(room).ducts.ambush_chance)) continue;
        const std::vector<const BestiaryEntry*> monsters = ambushers_for(site, room);
        if (monsters.empty()) continue;
        std::vector<std::string>& names = duct.ambush.names;
        for (int left = rng.between(ambush_min_members, ambush_max_members); left > 0; --left) {
            names.push_back(draw_one(monsters, rng)->name);
        }
        duct.ambush.counted = std::equal(names.begin() + 1, names.end(), names.begin());
        sites.take(room, vent);
    }
}

}  // namespace deadfall
