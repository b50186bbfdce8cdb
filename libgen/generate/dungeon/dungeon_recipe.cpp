#include "libgen/generate/dungeon/dungeon_recipe.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"
#include "libgen/generate/dungeon/cycles/floor_plan.hpp"
#include "libgen/generate/dungeon/flow/flow_reader.hpp"
#include "libgen/generate/dungeon/handmade_room.hpp"
#include "libgen/generate/dungeon/recipe_reading.hpp"
#include "libgen/io/files.hpp"

namespace deadfall {
namespace recipe_reading {

std::vector<std::string_view> keys_of(const Json& table) {
    std::vector<std::string_view> keys;
    for (const JsonMember& member : table.members()) keys.emplace_back(member.key);
    return keys;
}

void refuse_name(const Recipe& recipe, std::string_view list, std::string_view what, std::string_view name,
                 const std::vector<std::string_view>& known) {
    const auto guess = closest(name, known);
    throw Error(fmt::format("{}{} names {}, which is not {}", recipe.lead_in(), ticked(list), ticked(name), what),
                guess ? fmt::format("did you mean {}?", ticked(*guess))
                      : fmt::format("use {}", printable(listed(known, "or"))));
}

CountRange read_extent(const Recipe& recipe, std::string_view key, const Json& pair) {
    const CountRange extent{pair.at(0).small_integer(), pair.at(1).small_integer()};
    if (extent.low <= extent.high) return extent;
    throw ImpossibleSetting(recipe, key, "the smaller number comes first",
                            fmt::format("{},{}", extent.high, extent.low));
}

int floor_named(const Recipe& recipe, std::string_view key, std::string_view number, const DungeonRecipe& read) {
    const std::int64_t floor = parse_integer(number).value_or(-1);
    if (floor >= 0 && floor < read.known_floors() && std::to_string(floor) == number) return static_cast<int>(floor);
    throw Error(fmt::format("{}`{}` names {}, which is not a floor", recipe.lead_in(), key, ticked(number)),
                fmt::format("the floors are numbered from 0 to {}", read.known_floors() - 1));
}

}  // namespace recipe_reading

namespace {

using recipe_reading::keys_of;
using recipe_reading::refuse_name;

// The least rock between a ceiling and the floor above.
constexpr double least_slab_m = 0.2;

void read_sizes(const Recipe& recipe, const Dungeon* drawn, DungeonRecipe& read) {
    const Json& settings = recipe.settings;
    for (const auto& [key, works] : {std::pair("size", "48x48"), {"floors", "3"}}) {
        if (!settings[key].is_text() || settings.has("flow") || drawn != nullptr) continue;
        throw ImpossibleSetting(recipe, key, "there is no `flow` to fit it to", works);
    }
    read.width = settings["size"].at(0).small_integer();
    read.depth = settings["size"].at(1).small_integer();
    read.floors = drawn != nullptr ? limits::dungeon_floors : settings["floors"].small_integer();
    read.square_m = drawn != nullptr ? drawn->square_m : settings["square_m"].number();
    read.ceiling_m = drawn != nullptr ? drawn->ceiling_m : settings["ceiling_m"].number();
    read.storey_m = drawn != nullptr ? drawn->storey_m : settings["storey_m"].number();
    if (drawn != nullptr || read.storey_m + fit_tolerance_m >= read.ceiling_m + least_slab_m) return;
    throw ImpossibleSetting(recipe, "storey_m",
                            fmt::format("a storey must be at least {} m more than `ceiling_m`", least_slab_m),
                            decimal(read.ceiling_m + default_storey_m - default_ceiling_m));
}

void read_patterns(const Recipe& recipe, DungeonRecipe& read) {
    for (const JsonMember& entry : recipe.settings["patterns"].members()) {
        const std::string place = recipe.lead_in() + ticked("patterns." + entry.key);
        const Json& given = entry.value.has("rooms") ? entry.value : built_in_patterns()[entry.key];
        if (given.is_null())
            refuse_name(recipe, "patterns", "built in, and has no `rooms`", entry.key, keys_of(built_in_patterns()));
        if (&given != &entry.value && (entry.value.has("links") || entry.value.has("used_up"))) {
            throw Error(place + ": it has no `rooms` for its links and keys",
                        "give the whole pattern, or only its `weight`");
        }
        if (given["rooms"].size() < 2) throw Error(place + ": it has no room but its start", "add one");
        Flow flow = read_flow(given, FlowUse::Pattern, 0, place);
        for (FlowRoom& room : flow.rooms) room.id.clear();
        read.patterns.push_back(pattern_of(entry.key, std::move(flow)));
    }
}

void check_role(const Recipe& recipe, const FloorRecipe& floor, const std::string& key, const std::string& role) {
    if (role.empty() || floor.find_role(role) != nullptr) return;
    std::vector<std::string_view> known;
    for (const Role& each : floor.roles) known.emplace_back(each.name);
    refuse_name(recipe, key, "in `roles`", role, known);
}

// Each floor must be able to have exactly its locks.
void check_patterns(const Recipe& recipe, const DungeonRecipe& read) {
    for (int floor = 0; floor < read.floors; ++floor) {
        const int locks = read.on(floor).locks_per_floor;
        int fewest = 0;
        for (std::size_t index = 0; index < read.patterns.size(); ++index) {
            const Pattern& pattern = read.patterns[index];
            if (!may_draw(read, floor, index)) continue;
            for (const FlowRoom& room : pattern.flow.rooms)
                check_role(recipe, read.on(floor + room.floor), "patterns." + pattern.name, room.role);
            if (pattern.locks > 0 && (fewest == 0 || pattern.locks < fewest)) fewest = pattern.locks;
        }
        if (locks == 0 || (fewest > 0 && locks % fewest == 0)) continue;
        throw Error(fmt::format("{}floor {} is to have {}, but no pattern that it may draw makes up that number",
                                recipe.lead_in(), floor, counted(static_cast<std::size_t>(locks), "lock")),
                    "change `locks.per_floor`, or give a weight to a pattern with one lock that keeps to one floor");
    }
}

// Each required room takes a place in the flow, and some places are few.
void check_required_rooms(const Recipe& recipe, const DungeonRecipe& read) {
    int keys = 0;
    for (int floor = 0; floor < read.floors; ++floor) keys += read.on(floor).locks_per_floor;
    for (const auto& [place, most] : {std::pair(RoomPlace::Lift, 1), {RoomPlace::Goal, 1}, {RoomPlace::Key, keys}}) {
        const auto required = std::ranges::count_if(
            read.handmade, [&](const HandmadeRoom& room) { return room.required && room.place == place; });
        if (required <= most) continue;
        throw Error(fmt::format("{}`handmade` must use {} in the place `{}`, but there is a place for {}",
                                recipe.lead_in(), counted(static_cast<std::size_t>(required), "room"),
                                place_names[static_cast<std::size_t>(place)], most),
                    "`\"use\": \"may\"` on the others works");
    }
}

// Reads sheets, and notes each for the record. A dungeon records a copy of each, so that it serves as a recipe wherever
// it is saved or sent.
class SheetReader {
public:
    SheetReader(const Recipe& recipe, DungeonRecipe& read) : recipe_(recipe), read_(read) {}

    // `key` is the setting that names the sheet.
    HandmadeRoom& add(const std::string& key, const std::string& sheet, const std::string& role, int floor) {
        HandmadeRoom& room = read_.handmade.emplace_back(
            HandmadeRoom{.name = stem_of(sheet), .file = beside(recipe_.file, sheet), .role = role, .floor = floor});
        const FloorRecipe& style = floor == FlowRoom::any_floor ? read_.floor_recipes.front() : read_.on(floor);
        const Document document = open(key, sheet, room.file);
        read_room_sheet(document, room, read_);
        check_role(recipe_, style, key, room.role);
        if (const Role* found = style.find_role(room.role)) room.place = found->place;
        if (room.place == RoomPlace::Lift) check_safe_room(document, room);
        // As JSON, which comments and line endings do not change.
        hashes.set(sheet, hash_text(copies.set(sheet, json_line(document.root)).text()));
        return room;
    }

    Json hashes = Json::object();
    Json copies = Json::object();

private:
    Document open(const std::string& key, const std::string& sheet, const std::string& file) {
        if (is_file(file)) return read_sheet_file(file);
        const Json& copy = recipe_.settings["sheet_copies"][sheet];
        if (!copy.is_text()) {
            throw Error(fmt::format("{}`{}` names the sheet {}, but there is no file {}", recipe_.lead_in(), key,
                                    ticked(sheet), ticked(file)),
                        "a sheet is looked for from the folder of the file that holds the recipe");
        }
        if (!copies.has(sheet)) {
            read_.warnings.push_back(fmt::format("{}there is no file {}, so the recorded copy of that sheet is used",
                                                 recipe_.lead_in(), ticked(file)));
        }
        return parse_json(file, copy.text());
    }

    const Recipe& recipe_;
    DungeonRecipe& read_;
};

void read_handmade(const Recipe& recipe, DungeonRecipe& read, SheetReader& sheets) {
    for (const Json& entry : recipe.settings["handmade"].items()) {
        const int floor = entry.has("floor")
                              ? recipe_reading::floor_named(recipe, "handmade", json_line(entry["floor"]), read)
                              : FlowRoom::any_floor;
        HandmadeRoom& room = sheets.add("handmade", entry["sheet"].text(), entry["role"].text(), floor);
        room.required = entry["use"].text() == "must";
        room.chance = entry["chance"].number();
        if (room.place == RoomPlace::Goal && floor != FlowRoom::any_floor) {
            throw Error(
                fmt::format("{}`handmade` gives {} a `floor`, but the goal is always on the last floor of the way",
                            recipe.lead_in(), ticked(room.name)),
                "leave `floor` out, and set `floor_joins.descend_chance` to 0 or 1");
        }
    }
    check_required_rooms(recipe, read);
}

void read_flow_rooms(const Recipe& recipe, DungeonRecipe& read, Flow& flow, SheetReader& sheets) {
    if (recipe.settings["handmade"].size() > 0) {
        throw ImpossibleSetting(recipe, "handmade", "a `flow` lists every room, and names each one's `sheet` itself",
                                "[]");
    }
    for (std::size_t index = 0; index < flow.rooms.size(); ++index) {
        FlowRoom& room = flow.rooms[index];
        check_role(recipe, read.on(room.floor), "flow.rooms", room.role);
        const Json& sheet = recipe.settings["flow"]["rooms"].at(index)["sheet"];
        if (!sheet.is_text()) continue;
        room.handmade = &sheets.add("flow.rooms", sheet.text(), room.role, room.floor);
        const Stamp& stamp = room.handmade->stamps.front();
        const auto ways = std::ranges::count_if(flow.links, [&](const FlowLink& link) {
            return link.touches(FlowRoomId(index)) && link.by != LinkBy::Lift;
        });
        if (ways > stamp.most_ways()) {
            throw Error(
                fmt::format("{}`flow`: {} has {}, but its sheet has places for {}", recipe.lead_in(), ticked(room.id),
                            counted(static_cast<std::size_t>(ways), "link"), stamp.most_ways()),
                "mark more places with `?`, at least two squares apart");
        }
        // The heart may go to the start or the lift, and the goal may take a square too.
        const auto wanted = std::ssize(room.keys) + std::ssize(room.levers) + ways + 2;
        int clear = 0;
        for (const std::uint64_t row : stamp.clear) clear += std::popcount(row);
        if (clear < wanted) {
            throw Error(fmt::format("{}`flow`: {} needs {} clear squares, but its sheet has {}", recipe.lead_in(),
                                    ticked(room.id), wanted, clear),
                        "take something out, or draw it larger");
        }
    }
}

void read_rerolls(const Recipe& recipe, DungeonRecipe& read) {
    const Json& rerolls = recipe.settings["reroll"];
    for (std::size_t stage = 0; stage < stage_names.size(); ++stage)
        read.rerolls[stage] = rerolls[stage_names[stage]].small_integer();
    for (const JsonMember& entry : rerolls["layout"].members()) {
        read.layout_rerolls[static_cast<std::size_t>(
            recipe_reading::floor_named(recipe, "reroll.layout", entry.key, read))] = entry.value.small_integer();
    }
    if (read.flow && rerolls["locks"].integer() != 0) {
        throw ImpossibleSetting(recipe, "reroll.locks", "the `flow` says where each lock and key is", "0");
    }
}

void record_files(const Recipe& recipe, DungeonRecipe& read, SheetReader& sheets) {
    for (const Monster& monster : read.monsters) {
        // All that a dungeon takes from a mesh is its size.
        const std::string size = fmt::format("{} {}", monster.body.width_m, monster.body.height_m);
        if (!monster.mesh.empty()) sheets.hashes.set(monster.mesh, hash_text(size));
    }
    for (const JsonMember& recorded : recipe.settings["file_hashes"].members()) {
        if (!sheets.hashes.has(recorded.key) || sheets.hashes[recorded.key] == recorded.value) continue;
        read.warnings.push_back(
            fmt::format("{} has changed since this recipe was recorded, so its seeds may give other dungeons",
                        ticked(recorded.key)));
    }
    for (const auto& [key, table] : {std::pair("file_hashes", &sheets.hashes), {"sheet_copies", &sheets.copies}}) {
        read.settings.erase(key);
        if (table->size() > 0) read.settings.set(key, std::move(*table));
    }
}

}  // namespace

std::string hash_text(std::string_view bytes) { return fmt::format("{:016x}", stable_hash(bytes)); }

int DungeonRecipe::known_floors() const {
    return flow ? std::max(floors, std::ranges::max(flow->rooms, {}, &FlowRoom::floor).floor + 1) : floors;
}

std::optional<Error> standing_fault(std::string_view name, Body body, const DungeonRecipe& recipe) {
    const Misfit reason = misfit({body.width_m, body.height_m}, {recipe.square_m, recipe.ceiling_m});
    if (reason == Misfit::TooHigh) {
        return Error(fmt::format("{} is {} m high, and ceilings are {} m", ticked(name), decimal(body.height_m),
                                 decimal(recipe.ceiling_m)),
                     "raise the recipe's `ceiling_m` and `storey_m`");
    }
    if (reason == Misfit::None) return std::nullopt;
    return Error(fmt::format("{} is {} m wide, and squares are {} m", ticked(name), decimal(body.width_m),
                             decimal(recipe.square_m)),
                 "raise the recipe's `square_m`");
}

void check_ambushers(const Recipe& recipe, const DungeonRecipe& read) {
    const auto lays_ambushes = [](const FloorRecipe& floor) {
        return floor.ducts.per_floor * floor.ducts.climbing_share * floor.ducts.vent_chance *
                   floor.ducts.ambush_chance >
               0;
    };
    if (std::ranges::none_of(read.floor_recipes, lays_ambushes)) return;
    if (std::ranges::any_of(read.bestiary, [](const BestiaryEntry& entry) { return fits(entry.body); })) return;
    throw ImpossibleSetting(
        recipe, "ducts.ambush_chance",
        fmt::format("no monster is a walker that passes a crawl of {} x {} m", crawl.width_m, crawl.height_m), "0");
}

DungeonRecipe read_dungeon_recipe(const Recipe& recipe, const Dungeon* drawn) {
    const Json& settings = recipe.settings;
    DungeonRecipe read{.settings = settings, .name = settings["name"].text()};
    read_sizes(recipe, drawn, read);
    if (drawn == nullptr && settings.has("flow")) {
        read.flow = read_flow(settings["flow"], FlowUse::Whole, read.floors, recipe.lead_in() + "`flow`");
    } else if (drawn == nullptr) {
        read_patterns(recipe, read);
    }
    for (std::size_t join = 0; join < floor_join_names.size(); ++join) {
        read.join_weights[join] = settings["floor_joins"][floor_join_names[join]].small_integer();
    }
    if (read.join_weights == decltype(read.join_weights){})
        throw ImpossibleSetting(recipe, "floor_joins.stairs", "every other way is 0 too", "1");
    read.descend_chance = settings["floor_joins"]["descend_chance"].number();
    recipe_reading::read_bestiary(recipe, drawn != nullptr ? drawn->monsters : std::vector<Monster>{}, read);
    recipe_reading::read_floor_recipes(recipe, read);
    recipe_reading::read_loot(recipe, read);
    read_rerolls(recipe, read);

    SheetReader sheets(recipe, read);
    if (read.flow) {
        read_flow_rooms(recipe, read, *read.flow, sheets);
    } else if (drawn == nullptr) {
        check_patterns(recipe, read);
        read_handmade(recipe, read, sheets);
    }
    record_files(recipe, read, sheets);
    return read;
}

}  // namespace deadfall
