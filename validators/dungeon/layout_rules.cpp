#include <fmt/core.h>

#include <array>
#include <map>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/play/passages.hpp"
#include "validators/dungeon/survey.hpp"

namespace deadfall::dungeon_lint {
namespace {

void check_ceiling(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    if (misfit(party_standing, {dungeon.square_m, dungeon.ceiling_m}) != Misfit::TooHigh) return;
    out.add("/ceiling_m",
            fmt::format("the ceiling is {} high, and the party stands {}", metres_text(dungeon.ceiling_m),
                        metres_text(party_standing.height_m)),
            "raise `ceiling_m` to at least " + decimal(party_standing.height_m));
}

constexpr Rule ceiling_too_low{.id = RuleId("ceiling-too-low"),
                               .summary = "A dungeon's ceiling is lower than the party is tall.",
                               .why = "The party walks upright everywhere but in ducts.",
                               .bad = R"({"ceiling_m": 1.7})",
                               .mended = R"({"ceiling_m": 1.8})",
                               .setting = two_floors,
                               .check = check_ceiling};

void check_storeys(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    const bool has_upstairs = dungeon.floor_count() > 1 || std::ranges::any_of(dungeon.ducts, is_climbing);
    if (!has_upstairs || dungeon.ceiling_m <= dungeon.storey_m + fit_tolerance_m) return;
    out.add(dungeon.storey_m == default_storey_m ? "/ceiling_m" : "/storey_m",
            fmt::format("the ceiling is {} high, and the next floor is only {} up", metres_text(dungeon.ceiling_m),
                        metres_text(dungeon.storey_m)),
            "make `storey_m` more than `ceiling_m`");
}

constexpr Rule storeys_overlap{.id = RuleId("storeys-overlap"),
                               .summary = "A dungeon's ceiling is higher than the floor above it.",
                               .why = "Rooms would break through into the rooms and ducts over them.",
                               .bad = R"({"ceiling_m": 5})",
                               .mended = R"({"ceiling_m": 5, "storey_m": 6})",
                               .setting = two_floors,
                               .check = check_storeys};

void check_in_rock(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    for_each_placed(dungeon, [&](const Placed& placed) {
        const Square at = placed.at;
        if (is_open(dungeon.tile(at)) || !dungeon.contains(at)) return;
        const auto step = std::ranges::find_if(four_steps, [&](Cell side) { return is_open(dungeon.tile(at + side)); });
        out.add(placed.pointer(), fmt::format("{} is in rock, at {}", placed.text(dungeon), square_text(at)),
                step != four_steps.end() ? "move it to an open square, such as " + square_text(at + *step)
                                         : "move it to an open square; a square is [x, floor, z], each counted from 0");
    });
}

constexpr Rule placed_in_rock{
    .id = RuleId("placed-in-rock"),
    .summary = "The start, the goal, a key, a lever, a pack or a piece of furniture is in rock.",
    .why = "Nobody can stand there, or ever come to it.",
    .bad = R"({"goal": [11, 0, 2]})",
    .mended = R"({"goal": [10, 0, 2]})",
    .setting = two_floors,
    .check = check_in_rock};

void check_room_names(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    for (std::size_t index = 0; index < dungeon.rooms.size(); ++index) {
        const RoomName& name = dungeon.rooms[index];
        if (!dungeon.contains(name.at)) continue;
        const RoomId room = survey.rooms.at(name.at);
        if (!room.valid()) {
            out.add(pointer_to("rooms", index, "at"),
                    fmt::format("{} names no room: {} is {}", ticked(name.id), square_text(name.at),
                                tile_text(dungeon.tile(name.at))),
                    "give any `.` or `L` square of the room");
        } else if (survey.rooms[room].name.index() != index) {
            out.add(pointer_to("rooms", index, "at"),
                    fmt::format("{} is a second name for {}", ticked(name.id), room_text(dungeon, survey.rooms[room])),
                    "remove one name, or part the two with rock or a door");
        }
    }
}

constexpr Rule room_name_misplaced{.id = RuleId("room-name-misplaced"),
                                   .severity = Severity::Warning,
                                   .summary = "An entry of `rooms` is in no room, or in one that already has a name.",
                                   .why = "Its name and role go unused.",
                                   .bad = R"({"rooms": [{"id": "hall", "at": [5, 0, 2]}]})",
                                   .mended = R"({"rooms": [{"id": "hall", "at": [8, 0, 2]}]})",
                                   .setting = two_floors,
                                   .check = check_room_names};

// Any other role that the recipe lacks is taken to be the designer's own.
void check_roles(const DungeonSurvey& survey, Reporter out) {
    constexpr int most_guesses = 100;  // each compares a role with every known one
    const Dungeon& dungeon = survey.dungeon;
    std::vector<std::string_view> roles;
    for (const JsonMember& role : dungeon.generator["recipe"]["roles"].members()) roles.emplace_back(role.key);
    std::ranges::sort(roles);
    std::map<std::string_view, std::optional<std::string_view>> guesses;
    for (std::size_t index = 0; index < dungeon.rooms.size() && !roles.empty(); ++index) {
        const std::string& role = dungeon.rooms[index].role;
        if (role.empty() || std::ranges::binary_search(roles, std::string_view(role))) continue;
        const auto [known, is_new] = guesses.try_emplace(role);
        std::optional<std::string_view>& meant = known->second;
        if (is_new && guesses.size() <= most_guesses) meant = closest(role, roles);
        if (!meant) continue;
        out.add(pointer_to("rooms", index, "role"), "this dungeon's recipe has no role " + ticked(role),
                fmt::format("did you mean {}?", ticked(*meant)));
    }
}

constexpr Rule role_misspelt{
    .id = RuleId("role-misspelt"),
    .severity = Severity::Warning,
    .summary = "A room's role is not in the dungeon's recipe, but is like one that is.",
    .why = "`generate --from` and a game that goes by roles would treat it as a room with none.",
    .bad = R"({"generator": {"recipe": {"roles": {"armoury": {}}}},
 "rooms": [{"id": "east", "at": [8, 0, 2], "role": "armory"}]})",
    .mended = R"({"generator": {"recipe": {"roles": {"armoury": {}}}},
 "rooms": [{"id": "east", "at": [8, 0, 2], "role": "armoury"}]})",
    .setting = two_floors,
    .check = check_roles};

template <typename Item>
void check_ids(std::string_view list, const std::vector<Item>& items, Reporter out) {
    std::vector<std::pair<std::string_view, std::size_t>> ids;
    ids.reserve(items.size());
    for (const Item& item : items) ids.emplace_back(item.id, ids.size());
    std::sort(ids.begin(), ids.end());
    for (std::size_t place = 1; place < ids.size(); ++place) {
        const auto& [id, index] = ids[place];
        if (id.empty() || id != ids[place - 1].first) continue;
        out.add(pointer_to(list, index, "id"), fmt::format("two {} have the id {}", list, ticked(id)),
                "give each an id of its own");
    }
}

void check_all_ids(const DungeonSurvey& survey, Reporter out) {
    check_ids("rooms", survey.dungeon.rooms, out);
    check_ids("stairs", survey.dungeon.stairs, out);
    check_ids("drops", survey.dungeon.drops, out);
    check_ids("levers", survey.dungeon.levers, out);
    check_ids("packs", survey.dungeon.packs, out);
    check_ids("ducts", survey.dungeon.ducts, out);
}

constexpr Rule duplicate_dungeon_id{
    .id = RuleId("duplicate-dungeon-id"),
    .summary = "Two rooms, flights, drops, levers, packs or ducts have the same id.",
    .why = "Events, scenarios and exported objects go by id, and could mean either.",
    .bad = R"({"rooms": [{"id": "hall", "at": [1, 0, 1]}, {"id": "hall", "at": [8, 0, 2]}]})",
    .mended = R"({"rooms": [{"id": "lobby", "at": [1, 0, 1]}, {"id": "hall", "at": [8, 0, 2]}]})",
    .setting = two_floors,
    .check = check_all_ids};

bool has_other_stop(const Dungeon& dungeon, Square lift) {
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
        if (floor != lift.floor && dungeon.tile(on_floor(cell_of(lift), floor)) == Tile::Lift) return true;
    }
    return false;
}

void check_lifts(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    // Where a floor is cut off, the walker's finding tells of the lift.
    const auto is_no_way = [](const Blockage& blockage) { return blockage.kind == Blockage::Kind::NoWay; };
    if (dungeon.floor_count() == 1 || std::ranges::any_of(survey.proof.findings().blockages, is_no_way)) return;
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
    add_at_square(idle[0], std::move(message), "draw `L` on the same square of another floor, or make this one `.`",
                  out);
}

constexpr Rule lift_goes_nowhere{
    .id = RuleId("lift-goes-nowhere"),
    .severity = Severity::Warning,
    .summary = "In a dungeon of several floors, a lift square has none over or under it.",
    .why = "The lift joins only the floors that have `L` on the same square.",
    .bad = R"({"floors": [{"rows": ["#####", "#L.L#", "#####"]}, {"rows": ["#####", "#L..#", "#####"]}],
 "goal": [3, 1, 1]})",
    .mended = R"({"floors": [{"rows": ["#####", "#L..#", "#####"]}, {"rows": ["#####", "#L..#", "#####"]}],
 "goal": [3, 1, 1]})",
    .setting = two_floors,
    .check = check_lifts};

constexpr std::array all_layout_rules{&ceiling_too_low, &storeys_overlap,      &placed_in_rock,   &room_name_misplaced,
                                      &role_misspelt,   &duplicate_dungeon_id, &lift_goes_nowhere};

}  // namespace

Rules layout_rules() { return all_layout_rules; }

}  // namespace deadfall::dungeon_lint
