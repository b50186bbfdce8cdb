#include "libgen/generate/dungeon/refill.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/walk/walker.hpp"
#include "libgen/generate/dungeon/generate.hpp"
#include "libgen/generate/dungeon/marks.hpp"
#include "libgen/generate/dungeon/stages.hpp"

namespace deadfall {
namespace {

Stage first_stage(std::span<const Stage> named) {
    const Stage first = named.empty() ? Stage::Furniture : *std::min_element(named.begin(), named.end());
    if (first >= Stage::Furniture) return first;
    throw Error(
        fmt::format("the {} of a finished dungeon cannot be drawn anew", stage_names[static_cast<std::size_t>(first)]),
        "generate it again, with that dungeon as the recipe and its seed");
}

// The keys that no stage from `first` on reads.
std::vector<std::string_view> unused_keys(Stage first) {
    std::vector<std::string_view> keys{
        "size",      "floors", "square_m", "ceiling_m", "storey_m", "flow",         "floor_joins",   "rooms",
        "corridors", "loops",  "locks",    "patterns",  "handmade", "sheet_copies", "reroll.layout", "reroll.locks"};
    if (first > Stage::Furniture) keys.insert(keys.end(), {"furniture", "loot", "reroll.furniture"});
    if (first > Stage::Packs) keys.insert(keys.end(), {"roles", "packs", "threat_curve", "reroll.packs"});
    if (first > Stage::Ducts) {
        keys.insert(keys.end(), {"ducts.per_floor", "ducts.climbing_share", "ducts.between_floors_share",
                                 "ducts.longest", "ducts.vent_chance", "reroll.ducts"});
    }
    return keys;
}

const Json& setting_at(const Json& settings, std::string_view key) {
    const Json* value = &settings;
    for (const std::string_view word : split(key, '.')) value = &(*value)[word];
    return *value;
}

// Gives each of `keys` the value that it has in `source`, or takes it out if it has none there.
void copy_settings(const Json& source, std::span<const std::string_view> keys, Json& settings) {
    for (const std::string_view key : keys) {
        const std::vector<std::string_view> words = split(key, '.');
        Json& parent = words.size() == 1 ? settings : *settings.find(words.front());
        const Json& value = setting_at(source, key);
        if (value.is_null()) {
            parent.erase(words.back());
        } else {
            parent.set(words.back(), value);
        }
    }
}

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
    const Json record = std::exchange(dungeon.generator, {});
    const Marks laid(record["laid"].text());
    const Marks by_hand = Marks(dungeon).without(laid);

    const Stage first = first_stage(named);
    std::vector<Square> cleared;
    if (first <= Stage::Furniture) cleared = clear_furniture(dungeon, laid, read.floor_recipes.front().chest.name);
    if (first <= Stage::Packs) std::erase_if(dungeon.packs, [&](const Pack& pack) { return laid.has(mark_of(pack)); });
    if (first <= Stage::Ducts) clear_ducts(dungeon, laid);
    const bool ambushes_named = std::find(named.begin(), named.end(), Stage::Ambushes) != named.end();
    std::vector<DuctId> vents = clear_ambushes(dungeon, laid, ambushes_named);
    const std::string start_hash = hash_text(json_line(dungeon_json(dungeon)));

    const std::size_t ducts_kept = dungeon.ducts.size();
    std::vector<Square> sealed;
    for (const Json& at : record["handmade_rooms"].items()) {
        sealed.push_back({at.at(0).small_integer(), at.at(1).small_integer(), at.at(2).small_integer()});
    }
    DungeonSite site(dungeon, read, seed, sealed);
    if (first <= Stage::Furniture) place_furniture(site, cleared);
    if (first <= Stage::Packs) place_packs(site);
    if (first <= Stage::Ducts) {
        for (const DuctId vent : open_vents(site, lay_ducts(site))) vents.push_back(vent);
    }
    set_ambushes(site, vents);
    drop_unreachable_ducts(dungeon, ducts_kept);

    Json used = read.settings;
    copy_settings(record["recipe"], unused_keys(first), used);
    dungeon.generator = generator_record(used, seed);
    for (const std::string_view note : {"patterns", "handmade_rooms"}) {
        if (record.has(note)) dungeon.generator.set(note, record[note]);
    }
    dungeon.generator.set("from", start_hash);
    dungeon.generator.set("laid", Marks(dungeon).without(by_hand).text());
    return dungeon;
}

void refuse_unused_settings(std::span<const RecipeSetting> settings, std::span<const Stage> named) {
    const Stage first = first_stage(named);
    for (const RecipeSetting& setting : settings) {
        // A floor's own settings have the same keys, under "floor_settings.N.".
        const std::size_t heading =
            setting.key.starts_with("floor_settings.") ? setting.key.find('.', setting.key.find('.') + 1) + 1 : 0;
        const std::string own_key = setting.key.substr(heading) + '.';
        for (const std::string_view key : unused_keys(first)) {
            if (!own_key.starts_with(std::string(key) + '.')) continue;
            throw Error(fmt::format("{} has no effect here: all that comes before the {} stays as it is",
                                    ticked(setting.key), stage_names[static_cast<std::size_t>(first)]),
                        "leave it out, or generate a new dungeon with it");
        }
    }
}

std::vector<std::string> refill_warnings(const Dungeon& refilled, const Recipe& recipe, std::span<const Stage> named) {
    std::vector<std::string> warnings;
    const Stage first = first_stage(named);
    const Json defaults = resolve_recipe(dungeon_recipe_format()).settings;
    std::vector<std::string> passed_over;
    for (const std::string_view key : unused_keys(first)) {
        const Json& recorded = setting_at(refilled.generator["recipe"], key);
        const Json& given = setting_at(recipe.settings, key);
        if (given != recorded && given != setting_at(defaults, key)) passed_over.push_back(ticked(key));
    }
    if (!passed_over.empty()) {
        warnings.push_back(fmt::format("the recipe's {} went unused: all that comes before the {} stays as it is",
                                       listed(passed_over, "and"), stage_names[static_cast<std::size_t>(first)]));
    }
    if (first <= Stage::Ducts && refilled.ducts.empty() && recipe.settings["ducts"]["per_floor"].number() >= 1) {
        warnings.emplace_back(
            "no duct was laid: one needs rock between two rooms that no lock divides, and must shorten a walk or join "
            "two floors");
    }
    if (std::ranges::none_of(all_monsters(refilled.monsters), [](const Monster* each) { return fits(each->body); })) {
        warnings.emplace_back("no ambush was laid: none of this dungeon's monsters is a walker that passes a crawl");
    }
    return warnings;
}

}  // namespace deadfall
