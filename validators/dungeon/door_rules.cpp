#include <fmt/core.h>

#include <array>

#include "libgen/dungeon/walk/doorways.hpp"
#include "validators/dungeon/survey.hpp"

namespace deadfall::dungeon_lint {
namespace {

constexpr std::string_view door_in_a_wall = R"({"floors": [{"rows": ["..#..", "..+..", "..#.."]}], "goal": [4, 0, 1]})";

void check_special_doors(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    for (std::size_t index = 0; index < dungeon.doors.size(); ++index) {
        const SpecialDoor& door = dungeon.doors[index];
        const DoorFault fault = survey.map.faults().doors[index];
        if (fault == DoorFault::NotOnDoor) report_no_door(dungeon, door.at, pointer_to("doors", index, "at"), out);
        if (fault == DoorFault::Repeated) {
            out.add(pointer_to("doors", index, "at"),
                    fmt::format("the door at {} is listed twice", square_text(door.at)),
                    "keep one entry: a door is of one kind");
        }
        if (fault == DoorFault::FromOverDrop) {
            out.add(pointer_to("doors", index, "from"),
                    fmt::format("the door at {} opens only from {}, which is a drop", square_text(door.at),
                                square_text(door.from)),
                    "leave a square of floor before the door");
        }
        if (fault != DoorFault::FromNotBeside) continue;
        const auto side =
            std::ranges::find_if(four_steps, [&](Cell step) { return is_open(dungeon.tile(door.at + step)); });
        out.add(
            pointer_to("doors", index, "from"),
            fmt::format("{} is not an open square beside the door at {}", square_text(door.from), square_text(door.at)),
            "give the square that the party steps into the door from" +
                (side == four_steps.end() ? "" : ", such as " + square_text(door.at + *side)));
    }
}

constexpr Rule door_misplaced{
    .id = RuleId("door-misplaced"),
    .summary = "An entry of `doors` is not on a door, repeats another, or has a `from` that is not floor beside it.",
    .why = "The door would be an ordinary one, open both ways and in plain sight.",
    .bad = R"({"format": 2, "doors": [{"at": [4, 0, 2], "kind": "shortcut", "from": [2, 0, 2]}]})",
    .mended = R"({"format": 2, "doors": [{"at": [4, 0, 2], "kind": "shortcut", "from": [3, 0, 2]}]})",
    .setting = two_floors,
    .check = check_special_doors};

void check_dead_doors(const DungeonSurvey& survey, Reporter out) {
    for (const Square door : survey.doors) {
        const WalkMap& map = survey.map;
        const int ways = ways_through(map, door);
        const auto is_drop = [&](WalkMap::Index step) { return map.is_drop(map.index_of(door) + step); };
        if (ways < 2) {
            add_at_square(door, fmt::format("the door at {} leads into rock", square_text(door)),
                          "draw a room or corridor on its other side, or make it `#`", out);
        } else if (std::ranges::count_if(map.steps(), is_drop) == ways) {
            add_at_square(door, fmt::format("the door at {} has a drop on every side", square_text(door)),
                          "leave a square of floor before it, or make it `#`", out);
        }
    }
}

constexpr Rule door_leads_nowhere{
    .id = RuleId("door-leads-nowhere"),
    .severity = Severity::Warning,
    .summary = "A door has rock behind it.",
    .why = "A player opens it and finds a wall. Often a corridor was meant to start there.",
    .bad = R"({"floors": [{"rows": ["..#+#", "..+..", "..#.."]}], "goal": [4, 0, 1]})",
    .mended = door_in_a_wall,
    .setting = two_floors,
    .check = check_dead_doors};

void check_door_walls(const DungeonSurvey& survey, Reporter out) {
    for (const Square door : survey.doors) {
        if (!stands_free(survey.dungeon, door)) continue;
        add_at_square(door, fmt::format("the door at {} has no wall to stand in", square_text(door)),
                      "draw rock on both sides of it, or make it floor", out);
    }
}

constexpr Rule door_without_walls{.id = RuleId("door-without-walls"),
                                  .severity = Severity::Warning,
                                  .summary = "A door does not close a gap in a wall.",
                                  .why = "The party can step round it, so it shuts nothing off.",
                                  .bad = R"({"floors": [{"rows": ["..#..", "..+..", "....."]}], "goal": [4, 0, 1]})",
                                  .mended = door_in_a_wall,
                                  .setting = two_floors,
                                  .check = check_door_walls};

void check_doorways(const DungeonSurvey& survey, Reporter out) {
    for (const BlockedDoorway& blocked :
         blocked_doorways(survey.proof.centre_lines(), survey.obstacles, survey.doors)) {
        if (survey.is_blamed(blocked.piece)) continue;
        out.add(pointer_to("furniture", blocked.piece.index()),
                fmt::format("{} blocks the door at {}", piece_text(survey.dungeon, blocked.piece),
                            square_text(blocked.door)),
                fmt::format("leave a way {} wide between the door and {}", metres_text(party_standing.width_m),
                            square_text(blocked.beside)));
    }
}

constexpr Rule door_blocked{
    .id = RuleId("door-blocked"),
    .severity = Severity::Warning,
    .summary = "Furniture stands across a door.",
    .why = "The dungeon can still be finished, but not by this way, and the door opens onto the back of the piece.",
    .bad = R"({"floors": [{"rows": ["..,..", "..#..", "..+.."]}], "goal": [4, 0, 1],
 "furniture": [{"kind": "shelf", "at": [3, 0, 2], "offset_m": [-1.25, 0], "size_m": [0.5, 2, 3]}]})",
    .mended = R"({"floors": [{"rows": ["..,..", "..#..", "..+.."]}], "goal": [4, 0, 1],
 "furniture": [{"kind": "shelf", "at": [3, 0, 1], "offset_m": [-1.25, 0], "size_m": [0.5, 2, 3]}]})",
    .setting = two_floors,
    .check = check_doorways};

constexpr std::array all_door_rules{&door_misplaced, &door_leads_nowhere, &door_without_walls, &door_blocked};

}  // namespace

Rules door_rules() { return all_door_rules; }

}  // namespace deadfall::dungeon_lint
