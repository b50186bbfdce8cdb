#include <fmt/core.h>

#include <array>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/play/passages.hpp"
#include "validators/dungeon/subjects.hpp"

namespace deadfall::dungeon_lint {
namespace {

constexpr Rule ceiling_too_low{.id = RuleId("ceiling-too-low"),
                               .summary = "A dungeon's ceiling is lower than the party is tall.",
                               .why = "The party walks upright everywhere but in ducts.",
                               .bad = R"({"ceiling_m": 1.7})",
                               .mended = R"({"ceiling_m": 1.8})",
                               .setting = two_floors};

constexpr Rule storeys_overlap{.id = RuleId("storeys-overlap"),
                               .summary = "A dungeon's ceiling is higher than the floor above it.",
                               .why = "Rooms would break through into the rooms and ducts over them.",
                               .bad = R"({"ceiling_m": 5})",
                               .mended = R"({"ceiling_m": 5, "storey_m": 6})",
                               .setting = two_floors};

constexpr Rule placed_in_rock{.id = RuleId("placed-in-rock"),
                              .summary = "The start, the goal, a key, a pack or a piece of furniture is in rock.",
                              .why = "Nobody can stand there, or ever come to it.",
                              .bad = R"({"goal": [11, 0, 2]})",
                              .mended = R"({"goal": [10, 0, 2]})",
                              .setting = two_floors};

constexpr Rule room_name_misplaced{.id = RuleId("room-name-misplaced"),
                                   .severity = Severity::Warning,
                                   .summary = "An entry of `rooms` is in no room, or in one that already has a name.",
                                   .why = "Its name and role go unused.",
                                   .bad = R"({"rooms": [{"id": "hall", "at": [5, 0, 2]}]})",
                                   .mended = R"({"rooms": [{"id": "hall", "at": [8, 0, 2]}]})",
                                   .setting = two_floors};

constexpr Rule duplicate_dungeon_id{
    .id = RuleId("duplicate-dungeon-id"),
    .summary = "Two rooms, two packs or two ducts have the same id.",
    .why = "Events, scenarios and exported objects go by id, and could mean either.",
    .bad = R"({"rooms": [{"id": "hall", "at": [1, 0, 1]}, {"id": "hall", "at": [8, 0, 2]}]})",
    .mended = R"({"rooms": [{"id": "lobby", "at": [1, 0, 1]}, {"id": "hall", "at": [8, 0, 2]}]})",
    .setting = two_floors};

constexpr Rule lift_goes_nowhere{
    .id = RuleId("lift-goes-nowhere"),
    .severity = Severity::Warning,
    .summary = "In a dungeon of several floors, a lift square has none over or under it.",
    .why = "The lift joins only the floors that have `L` on the same square.",
    .bad = R"({"floors": [{"rows": ["#####", "#L.L#", "#####"]}, {"rows": ["#####", "#L..#", "#####"]}],
 "goal": [3, 1, 1]})",
    .mended = R"({"floors": [{"rows": ["#####", "#L..#", "#####"]}, {"rows": ["#####", "#L..#", "#####"]}],
 "goal": [3, 1, 1]})",
    .setting = two_floors};

constexpr std::array all_layout_rules{&ceiling_too_low,     &storeys_overlap,      &placed_in_rock,
                                      &room_name_misplaced, &duplicate_dungeon_id, &lift_goes_nowhere};

void check_heights(const Dungeon& dungeon, Diagnostics& out) {
    if (misfit(party_standing, {dungeon.square_m, dungeon.ceiling_m}) == Misfit::TooHigh) {
        report(out, ceiling_too_low, "/ceiling_m",
               fmt::format("the ceiling is {} high, and the party stands {}", metres_text(dungeon.ceiling_m),
                           metres_text(party_standing.height_m)),
               "raise `ceiling_m` to at least " + decimal(party_standing.height_m));
    }
    const bool has_upstairs =
        dungeon.floor_count() > 1 || std::any_of(dungeon.ducts.begin(), dungeon.ducts.end(), is_climbing);
    if (has_upstairs && dungeon.ceiling_m > dungeon.storey_m + fit_tolerance_m) {
        report(out, storeys_overlap, dungeon.storey_m == default_storey_m ? "/ceiling_m" : "/storey_m",
               fmt::format("the ceiling is {} high, and the next floor is only {} up", metres_text(dungeon.ceiling_m),
                           metres_text(dungeon.storey_m)),
               "make `storey_m` more than `ceiling_m`");
    }
}

bool in_rock(const Dungeon& dungeon, Square at) { return dungeon.contains(at) && !is_open(dungeon.tile(at)); }

void report_in_rock(const Dungeon& dungeon, Square at, std::string pointer, std::string_view what, Diagnostics& out) {
    const auto step =
        std::find_if(four_steps.begin(), four_steps.end(), [&](Cell side) { return is_open(dungeon.tile(at + side)); });
    report(out, placed_in_rock, std::move(pointer), fmt::format("{} is in rock, at {}", what, square_text(at)),
           step != four_steps.end() ? "move it to an open square, such as " + square_text(at + *step)
                                    : "move it to an open square; a square is [x, floor, z], each counted from 0");
}

template <typename Item, typename Describe>
void check_placed(const Dungeon& dungeon, std::string_view list, const std::vector<Item>& items, Describe describe,
                  Diagnostics& out) {
    for (std::size_t index = 0; index < items.size(); ++index) {
        const Item& item = items[index];
        if (in_rock(dungeon, item.at))
            report_in_rock(dungeon, item.at, pointer_to(list, index, "at"), describe(item), out);
    }
}

void check_places(const Dungeon& dungeon, Diagnostics& out) {
    if (in_rock(dungeon, dungeon.start)) report_in_rock(dungeon, dungeon.start, "/start", "the start", out);
    if (in_rock(dungeon, dungeon.goal)) report_in_rock(dungeon, dungeon.goal, "/goal", "the goal", out);
    check_placed(dungeon, "keys", dungeon.keys, [](const Key& key) { return "the key " + ticked(key.id); }, out);
    check_placed(
        dungeon, "packs", dungeon.packs,
        [](const Pack& pack) { return pack.id.empty() ? "this pack" : pack_text(pack); }, out);
    check_placed(
        dungeon, "furniture", dungeon.furniture, [](const Furniture& piece) { return "the " + ticked(piece.kind); },
        out);
}

void check_room_names(const Survey& survey, Diagnostics& out) {
    const Dungeon& dungeon = survey.dungeon;
    for (std::size_t index = 0; index < dungeon.rooms.size(); ++index) {
        const RoomName& name = dungeon.rooms[index];
        if (!dungeon.contains(name.at)) continue;
        const RoomId room = survey.rooms.at(name.at);
        if (!room.valid()) {
            report(out, room_name_misplaced, pointer_to("rooms", index, "at"),
                   fmt::format("{} names no room: {} is {}", ticked(name.id), square_text(name.at),
                               tile_text(dungeon.tile(name.at))),
                   "give any `.` or `L` square of the room");
        } else if (survey.rooms[room].name.index() != index) {
            report(out, room_name_misplaced, pointer_to("rooms", index, "at"),
                   fmt::format("{} is a second name for {}", ticked(name.id), room_text(dungeon, survey.rooms[room])),
                   "remove one name, or part the two with rock or a door");
        }
    }
}

template <typename Item>
void check_ids(std::string_view list, const std::vector<Item>& items, Diagnostics& out) {
    std::vector<std::pair<std::string_view, std::size_t>> ids;
    ids.reserve(items.size());
    for (const Item& item : items) ids.emplace_back(item.id, ids.size());
    std::sort(ids.begin(), ids.end());
    for (std::size_t place = 1; place < ids.size(); ++place) {
        const auto& [id, index] = ids[place];
        if (id.empty() || id != ids[place - 1].first) continue;
        report(out, duplicate_dungeon_id, pointer_to(list, index, "id"),
               fmt::format("two {} have the id {}", list, ticked(id)), "give each an id of its own");
    }
}

bool has_other_stop(const Dungeon& dungeon, Square lift) {
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
        if (floor != lift.floor && dungeon.tile(on_floor(cell_of(lift), floor)) == Tile::Lift) return true;
    }
    return false;
}

void check_lifts(const Survey& survey, Diagnostics& out) {
    const Dungeon& dungeon = survey.dungeon;
    // Where a floor is cut off, the walker's finding tells of the lift.
    const auto is_no_way = [](const Blockage& blockage) { return blockage.kind == Blockage::Kind::NoWay; };
    if (dungeon.floor_count() == 1 || std::any_of(survey.blockages.begin(), survey.blockages.end(), is_no_way)) return;
    std::vector<Square> idle;
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
        for_each_tile(dungeon.floors[static_cast<std::size_t>(floor)], Tile::Lift, [&](Cell lift) {
            if (!has_other_stop(dungeon, on_floor(lift, floor))) idle.push_back(on_floor(lift, floor));
        });
    }
    if (idle.empty()) return;
    // One finding, since a stop that is drawn a square out leaves the one that it should meet idle too.
    std::string message = fmt::format("the lift at {} stops on no other floor", square_text(idle[0]));
    if (idle.size() > 1) message += ", nor does the one at " + square_text(idle[1]);
    if (idle.size() > 2) message += fmt::format(", or {} more", idle.size() - 2);
    report(out, lift_goes_nowhere, fmt::format("/floors/{}/rows/{}", idle[0].floor, idle[0].z), std::move(message),
           "draw `L` on the same square of another floor, or make this one `.`")
        .character = idle[0].x;
}

}  // namespace

Rules layout_rules() { return all_layout_rules; }

void check_layout(const Survey& survey, Diagnostics& out) {
    check_heights(survey.dungeon, out);
    check_places(survey.dungeon, out);
    check_room_names(survey, out);
    check_ids("rooms", survey.dungeon.rooms, out);
    check_ids("packs", survey.dungeon.packs, out);
    check_ids("ducts", survey.dungeon.ducts, out);
    check_lifts(survey, out);
}

}  // namespace deadfall::dungeon_lint
