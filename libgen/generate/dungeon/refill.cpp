#include "libgen/generate/dungeon/refill.hpp"

#include <algorithm>

#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/walk/walker.hpp"
#include "libgen/generate/dungeon/marks.hpp"
#include "libgen/generate/dungeon/stages.hpp"

namespace deadfall {
namespace {

// Returns where the pieces stood, but for the chests, which any dead end may have had.
std::vector<Square> clear_furniture(Dungeon& dungeon, const Marks& laid, std::string_view chest) {
    std::vector<Square> cleared;
    for (const Furniture& piece : dungeon.furniture) {
        if (piece.kind != chest && laid.has(mark_of(piece))) cleared.push_back(piece.at);
    }
    std::erase_if(dungeon.furniture, [&](const Furniture& piece) { return laid.has(mark_of(piece)); });
    return cleared;
}

// A duct stays if it was given an ambush by hand.
void clear_ducts(Dungeon& dungeon, const Marks& laid) {
    std::erase_if(dungeon.ducts, [&](const Duct& duct) {
        return laid.has(mark_of(duct)) && (duct.ambush.names.empty() || laid.has(ambush_mark_of(duct)));
    });
}

// Returns the vents that are to have a draw.
std::vector<DuctId> clear_ambushes(Dungeon& dungeon, const Marks& laid, bool every_empty_vent) {
    std::vector<DuctId> vents;
    for (std::size_t index = 0; index < dungeon.ducts.size(); ++index) {
        Duct& duct = dungeon.ducts[index];
        if (!vent_of(dungeon, duct)) continue;
        if (!(duct.ambush.names.empty() ? every_empty_vent : laid.has(ambush_mark_of(duct)))) continue;
        duct.ambush = {};
        vents.emplace_back(index);
    }
    return vents;
}

// The stages count whole squares, but furniture placed by hand can shut off a corner of a room.
void drop_unreachable_ducts(Dungeon& dungeon, std::size_t first_new) {
    for (const Blockage& blockage : find_blockages(dungeon)) {
        for (const Target& target : blockage.cut_off) {
            const bool is_duct = target.kind == Target::Kind::Mouth || target.kind == Target::Kind::Vent;
            if (is_duct && target.index >= first_new) dungeon.ducts[target.index].path.clear();
        }
    }
    const auto first = dungeon.ducts.begin() + static_cast<std::ptrdiff_t>(first_new);
    dungeon.ducts.erase(std::remove_if(first, dungeon.ducts.end(), [](const Duct& duct) { return duct.path.empty(); }),
                        dungeon.ducts.end());
}

}  // namespace

Dungeon refill_dungeon(Dungeon dungeon, const Recipe& recipe, std::uint64_t seed, std::span<const Stage> named) {
    const DungeonRecipe read = read_dungeon_recipe(recipe, &dungeon);
    dungeon.monsters = read.monsters;
    const Marks laid(std::exchange(dungeon.generator, {})["laid"].text());
    const Marks by_hand = Marks(dungeon).without(laid);

    const Stage first = named.empty() ? Stage::Furniture : *std::min_element(named.begin(), named.end());
    std::vector<Square> cleared;
    if (first <= Stage::Furniture) cleared = clear_furniture(dungeon, laid, read.chest.name);
    if (first <= Stage::Packs) std::erase_if(dungeon.packs, [&](const Pack& pack) { return laid.has(mark_of(pack)); });
    if (first <= Stage::Ducts) clear_ducts(dungeon, laid);
    const bool ambushes_named = std::find(named.begin(), named.end(), Stage::Ambushes) != named.end();
    std::vector<DuctId> vents = clear_ambushes(dungeon, laid, ambushes_named);
    const std::string start_hash = hash_text(json_line(dungeon_json(dungeon)));

    const std::size_t ducts_kept = dungeon.ducts.size();
    Site site(dungeon, read, seed);
    if (first <= Stage::Furniture) place_furniture(site, cleared);
    if (first <= Stage::Packs) place_packs(site);
    if (first <= Stage::Ducts) {
        for (const DuctId vent : open_vents(site, lay_ducts(site))) vents.push_back(vent);
    }
    set_ambushes(site, vents);
    drop_unreachable_ducts(dungeon, ducts_kept);

    dungeon.generator = generator_record(read.settings, seed);
    dungeon.generator.set("from", start_hash);
    dungeon.generator.set("laid", Marks(dungeon).without(by_hand).text());
    return dungeon;
}

}  // namespace deadfall
