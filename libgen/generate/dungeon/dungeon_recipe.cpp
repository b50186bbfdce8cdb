#include "libgen/generate/dungeon/dungeon_recipe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"
#include "libgen/generate/dungeon/handmade_room.hpp"
#include "libgen/generate/dungeon/stages.hpp"
#include "libgen/io/files.hpp"

namespace deadfall {
namespace {

// Ducts need rooms to join, and a climbing one needs a room to itself that no pack stands in.
constexpr double most_ducts_per_room = 0.6;
constexpr double most_climbing_ducts_per_room = 0.3;

std::vector<std::string_view> keys_of(const Json& table) {
    std::vector<std::string_view> keys;
    for (const JsonMember& member : table.members()) keys.emplace_back(member.key);
    return keys;
}

// `list` is the setting that names `name`, which is not among `known`.
[[noreturn]] void refuse_name(const Recipe& recipe, std::string_view list, std::string_view what, std::string_view name,
                              const std::vector<std::string_view>& known) {
    const auto guess = closest(name, known);
    throw Error(fmt::format("{}{} names {}, which is not {}", recipe.lead_in(), ticked(list), ticked(name), what),
                guess ? fmt::format("did you mean {}?", ticked(*guess))
                      : fmt::format("use {}", printable(listed(known, "or"))));
}

Extent read_extent(const Recipe& recipe, std::string_view group, std::string_view key) {
    const Json& pair = recipe.settings[group][key];
    const Extent extent{pair.at(0).small_integer(), pair.at(1).small_integer()};
    if (extent.low <= extent.high) return extent;
    throw ImpossibleSetting(recipe, fmt::format("{}.{}", group, key), "the smaller number comes first",
                            fmt::format("{},{}", extent.high, extent.low));
}

RoomParams read_rooms(const Recipe& recipe, int floor_side) {
    const Json& rooms = recipe.settings["rooms"];
    RoomParams params{.per_floor = rooms["per_floor"].number(),
                      .side = read_extent(recipe, "rooms", "side"),
                      .halls = rooms["halls"].number(),
                      .hall_side = read_extent(recipe, "rooms", "hall_side"),
                      .dead_end_share = rooms["dead_end_share"].number(),
                      .closet_chance = rooms["closet_chance"].number(),
                      .row_chance = rooms["row_chance"].number(),
                      .symmetry = rooms["symmetry"].number()};
    int total_weight = 0;
    for (std::size_t shape = 0; shape < room_shape_names.size(); ++shape) {
        total_weight += params.shape_weights[shape] = rooms["shapes"][room_shape_names[shape]].small_integer();
    }
    if (total_weight == 0) throw ImpossibleSetting(recipe, "rooms.shapes.box", "every other shape is 0 too", "1");
    const int longest = longest_room_side(floor_side);
    if (params.side.low > longest) {
        throw ImpossibleSetting(recipe, "rooms.side",
                                fmt::format("a room's side is at most a quarter of the floor's {} squares", floor_side),
                                fmt::format("3,{}", longest));
    }
    return params;
}

CorridorParams read_corridors(const Recipe& recipe) {
    const Json& corridors = recipe.settings["corridors"];
    return {.length = read_extent(recipe, "corridors", "length"),
            .direct_chance = corridors["direct_chance"].number(),
            .bend_chance = corridors["bend_chance"].number(),
            .avenue_chance = corridors["avenue_chance"].number(),
            .door_chance = corridors["door_chance"].number()};
}

DuctParams read_ducts(const Recipe& recipe, double rooms_per_floor) {
    const Json& ducts = recipe.settings["ducts"];
    const DuctParams params{.per_floor = ducts["per_floor"].number(),
                            .climbing_share = ducts["climbing_share"].number(),
                            .between_floors_share = ducts["between_floors_share"].number(),
                            .longest = ducts["longest"].small_integer(),
                            .vent_chance = ducts["vent_chance"].number(),
                            .ambush_chance = ducts["ambush_chance"].number()};
    double most = rooms_per_floor * most_ducts_per_room;
    if (params.climbing_share > 0) {
        most = std::min(most, rooms_per_floor * most_climbing_ducts_per_room / params.climbing_share);
    }
    most = std::ceil(most);
    if (params.per_floor <= most) return params;
    throw ImpossibleSetting(
        recipe, "ducts.per_floor",
        fmt::format("at {} for `rooms.per_floor` there is no place for so many, with {} of them climbing",
                    decimal(rooms_per_floor), decimal(params.climbing_share)),
        decimal(most));
}

FurnitureKind read_kind(const Recipe& recipe, std::string_view list, std::string_view name, bool along_wall) {
    const Json& kinds = recipe.settings["furniture"]["kinds"];
    if (!kinds.has(name)) refuse_name(recipe, list, "in `furniture.kinds`", name, keys_of(kinds));
    const Json& size = kinds[name];
    FurnitureKind kind{std::string(name), {size.at(0).number(), size.at(1).number(), size.at(2).number()}};
    const double deepest_m = deepest_wall_furniture_m(default_square_m);
    if (!along_wall || kind.size_m.z <= deepest_m + fit_tolerance_m) return kind;
    throw ImpossibleSetting(
        recipe, fmt::format("furniture.kinds.{}", printable(name)),
        fmt::format("it stands along a wall, and would block the way at over {} m from it", decimal(deepest_m)),
        fmt::format("{},{},{}", decimal(kind.size_m.x), decimal(kind.size_m.y), decimal(deepest_m)));
}

Role read_role(const Recipe& recipe, const JsonMember& entry) {
    const Json& given = entry.value;
    const auto place = std::find(place_names.begin(), place_names.end(), given["place"].text()) - place_names.begin();
    Role role{.name = entry.key,
              .place = static_cast<Place>(place),
              .weight = given["weight"].small_integer(),
              .pack_chance = given["pack_chance"].number()};
    for (const Json& name : given["furniture"].items()) {
        role.along_walls.push_back(read_kind(recipe, "roles." + entry.key + ".furniture", name.text(), true));
    }
    for (const Json& name : given["centrepieces"].items()) {
        role.centrepieces.push_back(read_kind(recipe, "roles." + entry.key + ".centrepieces", name.text(), false));
    }
    return role;
}

// An entry that changes a built-in monster need give only what changes.
std::vector<Monster> read_recipe_monsters(const Recipe& recipe, std::vector<Monster> monsters) {
    Json table = Json::object();
    for (JsonMember entry : recipe.settings["monsters"].members()) {
        const auto is_entry = [&](const Monster& monster) { return monster.name == entry.key; };
        if (std::any_of(monsters.begin(), monsters.end(), is_entry)) continue;
        const Monster* built_in = find_monster({}, entry.key);
        if (built_in != nullptr && !entry.value.has("mesh")) {
            if (!entry.value.has("width_m")) entry.value.set("width_m", built_in->body.width_m);
            if (!entry.value.has("height_m")) entry.value.set("height_m", built_in->body.height_m);
        }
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

PackParams read_packs(const Recipe& recipe, const std::vector<Monster>& monsters) {
    const Json& packs = recipe.settings["packs"];
    PackParams params{.frequency = packs["frequency"].number(), .size = read_extent(recipe, "packs", "size")};
    for (const Json& name : packs["monsters"].items()) {
        const Monster* monster = find_monster(monsters, name.text());
        if (monster == nullptr) {
            std::vector<std::string_view> known;
            for (const Monster* each : all_monsters(monsters)) known.emplace_back(each->name);
            refuse_name(recipe, "packs.monsters", "a monster", name.text(), known);
        }
        if (!can_stand(monster->body, Dungeon{})) {
            throw ImpossibleSetting(recipe, "packs.monsters",
                                    fmt::format("{} is too large to stand on a square", ticked(monster->name)), "[]");
        }
        params.monsters.push_back(monster->name);
    }
    return params;
}

// Each required room takes a place in the route, and some places are few.
void check_required_rooms(const Recipe& recipe, const DungeonRecipe& read) {
    const int first_floor_keys = read.locks_per_floor + (read.floors > 1 && read.locks_per_floor > 0 ? 1 : 0);
    for (const auto& [place, most] : {std::pair(Place::Lift, 1), {Place::Goal, 1}, {Place::Key, first_floor_keys}}) {
        const auto required = std::count_if(read.handmade.begin(), read.handmade.end(), [&](const HandmadeRoom& room) {
            return room.required && room.place == place;
        });
        if (required <= most) continue;
        throw Error(fmt::format("{}`handmade` must use {} in the place `{}`, but there is a place for {}",
                                recipe.lead_in(), counted(static_cast<std::size_t>(required), "room"),
                                place_names[static_cast<std::size_t>(place)], most),
                    "`\"use\": \"may\"` on the others works");
    }
}

// A dungeon records a copy of each sheet, so that it serves as a recipe wherever it is saved or sent.
Document room_document(const Recipe& recipe, const std::string& sheet, std::vector<std::string>& warnings) {
    const std::string file = beside(recipe.file, sheet);
    if (is_file(file)) return read_sheet_file(file);
    const Json& copy = recipe.settings["sheet_copies"][sheet];
    if (!copy.is_text()) {
        throw Error(fmt::format("{}`handmade` names the sheet {}, but there is no file {}", recipe.lead_in(),
                                ticked(sheet), ticked(file)),
                    "a sheet is looked for from the folder of the file that holds the recipe");
    }
    warnings.push_back(fmt::format("{}there is no file {}, so the recorded copy of that sheet is used",
                                   recipe.lead_in(), ticked(file)));
    return parse_json(file, copy.text());
}

void read_handmade(const Recipe& recipe, DungeonRecipe& read, Json& hashes, Json& copies) {
    for (const Json& entry : recipe.settings["handmade"].items()) {
        const std::string& sheet = entry["sheet"].text();
        HandmadeRoom room{.name = stem_of(sheet),
                          .file = beside(recipe.file, sheet),
                          .role = entry["role"].text(),
                          .required = entry["use"].text() == "must",
                          .chance = entry["chance"].number()};
        if (const Role* role = find_role(read, room.role)) {
            room.place = role->place;
        } else if (!room.role.empty()) {
            refuse_name(recipe, "handmade", "in `roles`", room.role, keys_of(recipe.settings["roles"]));
        }
        const Document document = room_document(recipe, sheet, read.warnings);
        read_room_sheet(document, room, read.monsters);
        // As JSON, which comments and line endings do not change.
        hashes.set(sheet, hash_text(copies.set(sheet, json_line(document.root)).text()));
        read.handmade.push_back(std::move(room));
    }
    check_required_rooms(recipe, read);
}

}  // namespace

std::string hash_text(std::string_view bytes) { return fmt::format("{:016x}", stable_hash(bytes)); }

const Role* find_role(const DungeonRecipe& recipe, std::string_view name) {
    const auto found =
        std::find_if(recipe.roles.begin(), recipe.roles.end(), [&](const Role& role) { return role.name == name; });
    return found == recipe.roles.end() ? nullptr : &*found;
}

void check_ambushers(const Recipe& recipe, const std::vector<Monster>& monsters) {
    const Json& ducts = recipe.settings["ducts"];
    for (const std::string_view key : {"per_floor", "climbing_share", "vent_chance", "ambush_chance"}) {
        if (ducts[key].number() == 0) return;
    }
    for (const Monster* monster : all_monsters(monsters)) {
        if (fits(monster->body)) return;
    }
    throw ImpossibleSetting(
        recipe, "ducts.ambush_chance",
        fmt::format("no monster is a walker that passes a crawl of {} x {} m", crawl.width_m, crawl.height_m), "0");
}

DungeonRecipe read_dungeon_recipe(const Recipe& recipe, const Dungeon* drawn) {
    const Json& settings = recipe.settings;
    DungeonRecipe read{.settings = settings,
                       .name = settings["name"].text(),
                       .width = settings["size"].at(0).small_integer(),
                       .depth = settings["size"].at(1).small_integer(),
                       .floors = settings["floors"].small_integer()};
    read.rooms = read_rooms(recipe, std::min(read.width, read.depth));
    read.corridors = read_corridors(recipe);
    read.loops_per_floor = settings["loops"]["per_floor"].number();
    const double locks = settings["locks"]["per_floor"].number();
    read.locks_per_floor = static_cast<int>(std::ceil(locks * std::min(1.0, read.area_scale())));
    for (const JsonMember& entry : settings["roles"].members()) read.roles.push_back(read_role(recipe, entry));
    read.furniture_density = settings["furniture"]["density"].number();
    read.chest = read_kind(recipe, "furniture", "chest", true);
    read.monsters = read_recipe_monsters(recipe, drawn != nullptr ? drawn->monsters : std::vector<Monster>{});
    read.packs = read_packs(recipe, read.monsters);
    read.ducts = read_ducts(recipe, read.rooms.per_floor);
    for (std::size_t stage = 0; stage < stage_names.size(); ++stage) {
        read.rerolls[stage] = settings["reroll"][stage_names[stage]].small_integer();
    }
    read.stamps = make_stamp_pools(read.rooms, std::min(read.width, read.depth));

    Json hashes = Json::object();
    Json copies = Json::object();
    if (drawn == nullptr) read_handmade(recipe, read, hashes, copies);
    for (const Monster& monster : read.monsters) {
        // All that a dungeon takes from a mesh is its size.
        const std::string size = fmt::format("{} {}", monster.body.width_m, monster.body.height_m);
        if (!monster.mesh.empty()) hashes.set(monster.mesh, hash_text(size));
    }
    for (const JsonMember& recorded : settings["file_hashes"].members()) {
        if (!hashes.has(recorded.key) || hashes[recorded.key] == recorded.value) continue;
        read.warnings.push_back(
            fmt::format("{} has changed since this recipe was recorded, so its seeds may give other dungeons",
                        ticked(recorded.key)));
    }
    read.settings.erase("file_hashes");
    if (hashes.size() > 0) read.settings.set("file_hashes", std::move(hashes));
    read.settings.erase("sheet_copies");
    if (copies.size() > 0) read.settings.set("sheet_copies", std::move(copies));
    return read;
}

}  // namespace deadfall
