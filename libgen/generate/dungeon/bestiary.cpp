#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/generate/dungeon/recipe_reading.hpp"

// Who lives in a dungeon, and what they guard.
namespace deadfall::recipe_reading {
namespace {

std::vector<std::string> names_in(const Json& list) {
    std::vector<std::string> names;
    for (const Json& item : list.items()) names.push_back(item.text());
    return names;
}

// An entry that changes a built-in monster need give only what changes.
std::vector<Monster> with_recipe_monsters(const Recipe& recipe, std::vector<Monster> monsters) {
    Json table = Json::object();
    for (JsonMember entry : recipe.settings["monsters"].members()) {
        if (std::ranges::count(monsters, entry.key, &Monster::name) != 0) continue;
        for (const std::string_view key : {"threat", "depth", "haunts"}) entry.value.erase(key);
        const Monster* built_in = find_monster({}, entry.key);
        if (built_in != nullptr && !entry.value.has("mesh")) {
            if (!entry.value.has("width_m")) entry.value.set("width_m", built_in->body.width_m);
            if (!entry.value.has("height_m")) entry.value.set("height_m", built_in->body.height_m);
        }
        if (built_in != nullptr && !entry.value.has("moves") && built_in->body.moves == Moves::Fly)
            entry.value.set("moves", "fly");
        table.append(std::move(entry));
    }
    Diagnostics found;
    for (Monster& monster : read_monsters(table, "/monsters", recipe.file, found))
        monsters.push_back(std::move(monster));
    for (const Diagnostic& fault : found) {
        if (fault.severity != Severity::Error) continue;
        throw Error(fmt::format("{}: at {}: {}", recipe.file.empty() ? "the recipe" : recipe.file,
                                printable(fault.pointer), fault.message),
                    fault.help);
    }
    return monsters;
}

CountRange read_depth(const Recipe& recipe, const std::string& key, const Json& entry) {
    return entry.has("depth") ? read_extent(recipe, key + ".depth", entry["depth"]) : every_depth;
}

void check_roles(const Recipe& recipe, const DungeonRecipe& read, const std::string& key,
                 const std::vector<std::string>& roles) {
    std::vector<std::string_view> known;
    for (const FloorRecipe& floor : read.floor_recipes) {
        for (const Role& role : floor.roles) {
            if (std::ranges::count(known, role.name) == 0) known.emplace_back(role.name);
        }
    }
    for (const std::string& role : roles) {
        if (std::ranges::count(known, role) == 0) refuse_name(recipe, key, "in `roles`", role, known);
    }
}

}  // namespace

void read_bestiary(const Recipe& recipe, std::vector<Monster> own, DungeonRecipe& read) {
    read.monsters = with_recipe_monsters(recipe, std::move(own));
    const bool has_built_ins = recipe.settings["built_in_monsters"].boolean();
    for (const Monster* monster : all_monsters(read.monsters)) {
        if (!has_built_ins && std::ranges::count(read.monsters, monster->name, &Monster::name) == 0) continue;
        const Json& entry = recipe.settings["monsters"][monster->name];
        const Body body = monster->body;
        read.bestiary.push_back(
            {.name = monster->name,
             .body = body,
             .threat = entry.has("threat") ? entry["threat"].number() : body.width_m * body.width_m * body.height_m,
             .depth = read_depth(recipe, "monsters." + monster->name, entry),
             .haunts = names_in(entry["haunts"])});
        if (entry.has("haunts") && entry["haunts"].size() == 0) read.bestiary.back().depth = no_depth;
    }
    std::ranges::sort(read.bestiary, [](const BestiaryEntry& a, const BestiaryEntry& b) {
        return std::tie(a.threat, a.name) < std::tie(b.threat, b.name);
    });
    for (const Json& point : recipe.settings["threat_curve"].items()) read.threat_curve.push_back(point.number());
}

void check_pack_member(const Recipe& recipe, const DungeonRecipe& read, std::string_view key, const std::string& name) {
    const auto entry = std::ranges::find(read.bestiary, name, &BestiaryEntry::name);
    if (entry == read.bestiary.end() && find_monster({}, name) != nullptr) {
        throw ImpossibleSetting(recipe, key,
                                fmt::format("{} is built in, and `built_in_monsters` is false", ticked(name)), "[]");
    }
    if (entry == read.bestiary.end()) {
        std::vector<std::string_view> known;
        for (const BestiaryEntry& each : read.bestiary) known.emplace_back(each.name);
        refuse_name(recipe, key, "a monster", name, known);
    }
    if (const std::optional<Error> fault = standing_fault(name, entry->body, read)) {
        throw Error(fmt::format("{}in `{}`, {}", recipe.lead_in(), key, fault->what()), fault->help());
    }
}

void read_loot(const Recipe& recipe, DungeonRecipe& read) {
    for (const BestiaryEntry& entry : read.bestiary)
        check_roles(recipe, read, "monsters." + entry.name + ".haunts", entry.haunts);
    for (const JsonMember& entry : recipe.settings["loot"].members()) {
        const std::string key = "loot." + entry.key;
        LootTable table{.roles = names_in(entry.value["roles"]),
                        .depth = read_depth(recipe, key, entry.value),
                        .count = read_extent(recipe, key + ".count", entry.value["count"])};
        check_roles(recipe, read, key + ".roles", table.roles);
        for (const JsonMember& item : entry.value["items"].members()) {
            if (item.value.integer() == 0) continue;
            table.items.push_back(item.key);
            table.weights.push_back(item.value.small_integer());
        }
        if (table.items.empty()) {
            throw Error(fmt::format("{}{} has no item with a weight", recipe.lead_in(), ticked(key)),
                        R"(give it some, as in `"items": {"coins": 1}`)");
        }
        read.loot.push_back(std::move(table));
    }
}

}  // namespace deadfall::recipe_reading
