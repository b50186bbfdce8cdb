#include <fmt/core.h>

#include <array>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/walk/standing.hpp"
#include "validators/dungeon/survey.hpp"

// Stairs and drops.
namespace deadfall::dungeon_lint {
namespace {

constexpr std::string_view sound_stairs = R"({"stairs": [{"id": "up", "from": [3, 0, 1], "to": [6, 1, 1]}]})";
constexpr std::string_view sound_drop = R"({"drops": [{"id": "pit", "at": [8, 1, 1]}]})";

constexpr ExampleSetting over_the_hall{.file = "dungeon.json", .text = R"({
  "kind": "dungeon",
  "format": 2,
  "floors": [
    {"rows": ["############",
              "#...##.....#",
              "#...###....#",
              "#.L.+,+..L.#",
              "############"]},
    {"rows": ["############",
              "######.....#",
              "#...###....#",
              "#.L.+,+..L.#",
              "############"]}
  ],
  "start": [1, 0, 1],
  "goal": [10, 0, 2]
})"};

void report_stairs(const Dungeon& dungeon, std::size_t index, std::string_view key, const std::string& what,
                   std::string help, Reporter out) {
    out.add(pointer_to("stairs", index, key), fmt::format("the stairs {} {}", ticked(dungeon.stairs[index].id), what),
            std::move(help));
}

void check_stairs_shape(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    for (std::size_t index = 0; index < dungeon.stairs.size(); ++index) {
        const Stairs& stairs = dungeon.stairs[index];
        const StairsFault& fault = survey.map.faults().stairs[index];
        const std::string place = square_text(fault.at);
        if (fault.kind == StairsFault::Kind::EndInRock) {
            report_stairs(dungeon, index, fault.at == stairs.from ? "from" : "to", "end in rock at " + place,
                          "give the open squares before the first step and after the last", out);
        } else if (fault.kind == StairsFault::Kind::NotOneUp) {
            report_stairs(dungeon, index, "to",
                          fmt::format("lead from floor {} to floor {}", stairs.from.floor, stairs.to.floor),
                          stairs.to.floor + 1 == stairs.from.floor
                              ? "swap the two: `from` is the foot, and the party walks them both ways"
                              : "a flight rises one floor: list one for each",
                          out);
        } else if (fault.kind == StairsFault::Kind::NotInLine) {
            report_stairs(dungeon, index, "to",
                          fmt::format("do not run straight from {} to {}", square_text(stairs.from), place),
                          "the ends must differ in x or in z, and not in both", out);
        } else if (fault.kind == StairsFault::Kind::ThroughOpen) {
            report_stairs(dungeon, index, {},
                          fmt::format("run through {} at {}", tile_text(dungeon.tile(fault.at)), place),
                          "the squares between the ends must be rock on both floors", out);
        }
    }
}

constexpr Rule stairs_broken{
    .id = RuleId("stairs-broken"),
    .summary = "A flight does not run straight through rock, from an open square to one on the floor above.",
    .why = "The steps take up the rock between its ends on both floors, so it cannot be built.",
    .bad = R"({"stairs": [{"id": "up", "from": [3, 0, 1], "to": [7, 1, 2]}]})",
    .mended = sound_stairs,
    .setting = over_the_hall,
    .check = check_stairs_shape};

void check_steepness(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    for (std::size_t index = 0; index < dungeon.stairs.size(); ++index) {
        if (survey.map.faults().stairs[index].kind != StairsFault::Kind::TooSteep) continue;
        const auto least = static_cast<std::size_t>(least_flight_squares(dungeon.square_m, dungeon.storey_m));
        report_stairs(
            dungeon, index, "to",
            fmt::format("rise {} over {}, which is steeper than {} degrees", metres_text(dungeon.storey_m),
                        counted(flight_cells(dungeon.stairs[index]).size(), "square"), steepest_stairs_degrees),
            fmt::format("leave at least {} of rock between the ends", counted(least, "square")), out);
    }
}

constexpr Rule stairs_too_steep{
    .id = RuleId("stairs-too-steep"),
    .summary = "A flight is steeper than 40 degrees.",
    .why = "An engine's characters and its navigation mesh stop at such a slope.",
    .bad = R"({"storey_m": 6, "stairs": [{"id": "up", "from": [3, 0, 1], "to": [6, 1, 1]}]})",
    .mended = R"({"storey_m": 5, "stairs": [{"id": "up", "from": [3, 0, 1], "to": [6, 1, 1]}]})",
    .setting = over_the_hall,
    .check = check_steepness};

void check_stairs_rock(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    for (std::size_t index = 0; index < dungeon.stairs.size(); ++index) {
        const StairsFault& fault = survey.map.faults().stairs[index];
        const bool with_duct = fault.kind == StairsFault::Kind::SharedWithDuct;
        if (!with_duct && fault.kind != StairsFault::Kind::SharedWithStairs) continue;
        report_stairs(dungeon, index, {},
                      fmt::format("share {} with the {} {}", square_text(fault.at), with_duct ? "duct" : "stairs",
                                  ticked(with_duct ? dungeon.ducts[fault.other].id : dungeon.stairs[fault.other].id)),
                      "move one of the two: a flight takes its squares on both of its floors", out);
    }
}

constexpr Rule stairs_crossing{.id = RuleId("stairs-crossing"),
                               .summary = "A flight shares a square of rock with another, or with a duct.",
                               .why = "The steps or walls of one would block the other.",
                               .bad = R"({"stairs": [{"id": "up", "from": [3, 0, 1], "to": [6, 1, 1]}],
 "ducts": [{"id": "drain", "path": [[3, 0, 2], [4, 0, 2], [5, 0, 2], [5, 0, 1], [6, 0, 1]]}]})",
                               .mended = R"({"stairs": [{"id": "up", "from": [3, 0, 1], "to": [6, 1, 1]}],
 "ducts": [{"id": "drain", "path": [[3, 0, 2], [4, 0, 2], [5, 0, 2], [6, 0, 2], [7, 0, 2]]}]})",
                               .setting = over_the_hall,
                               .check = check_stairs_rock};

void check_drops(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    for (std::size_t index = 0; index < dungeon.drops.size(); ++index) {
        const Square at = dungeon.drops[index].at;
        const auto add = [&](const std::string& what, std::string help) {
            out.add(pointer_to("drops", index, "at"),
                    fmt::format("the drop {} {}", ticked(dungeon.drops[index].id), what), std::move(help));
        };
        switch (survey.map.faults().drops[index]) {
            case DropFault::NotOnFloor:
                add(fmt::format("is on {}, at {}", tile_text(dungeon.tile(at)), square_text(at)),
                    "give a room or corridor square");
                break;
            case DropFault::OverRock:
                add(at.floor == 0 ? "is on the lowest floor" : "has rock under it, at " + square_text(below(at)),
                    "give the square that the party falls from, over an open square of the floor below");
                break;
            case DropFault::OverBarredDoor:
                add(fmt::format("lands inside the door at {}, which is not an ordinary one", square_text(below(at))),
                    "move it to one side of that door");
                break;
            case DropFault::None:
                if (standing_place(survey.obstacles, below(at), party_standing.width_m)) break;
                add("leaves the party no room to land on " + square_text(below(at)), "move the furniture there");
                break;
            case DropFault::Unread:
                break;
        }
    }
}

constexpr Rule drop_broken{.id = RuleId("drop-broken"),
                           .summary = "A drop is not a room or corridor square over somewhere that the party can land.",
                           .why = "There is no floor to leave out, or nowhere to fall to.",
                           .bad = R"({"drops": [{"id": "pit", "at": [8, 0, 1]}]})",
                           .mended = sound_drop,
                           .setting = over_the_hall,
                           .check = check_drops};

void check_over_drops(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    if (dungeon.drops.empty()) return;
    for_each_placed(dungeon, [&](const Placed& placed) {
        if (!dungeon.contains(placed.at)) return;
        const WalkMap::Feature* drop = survey.map.feature(survey.map.index_of(placed.at), WalkMap::Feature::Kind::Drop);
        if (drop == nullptr) return;
        out.add(placed.pointer(),
                fmt::format("{} is over the drop {} at {}", placed.text(dungeon), ticked(dungeon.drops[drop->index].id),
                            square_text(placed.at)),
                "move it to a square that has a floor");
    });
    for (const WalkMap::Link& link : survey.map.links()) {
        const bool is_duct = link.kind == LinkKind::Duct;
        if ((!is_duct && link.kind != LinkKind::Stairs) || !survey.map.is_drop(survey.map.index_of(link.from.at)))
            continue;
        out.add(pointer_to(is_duct ? "ducts" : "stairs", link.index),
                fmt::format("an end of the {} {} is over the drop at {}", is_duct ? "duct" : "stairs",
                            ticked(is_duct ? dungeon.ducts[link.index].id : dungeon.stairs[link.index].id),
                            square_text(link.from.at)),
                "move one of the two: nobody can go in from a square that has no floor");
    }
}

constexpr Rule placed_over_drop{
    .id = RuleId("placed-over-drop"),
    .summary = "The start, the goal, a key, a lever, a pack, furniture, or an end of a flight or duct is on a drop.",
    .why = "That square has no floor to stand on.",
    .bad = R"({"drops": [{"id": "pit", "at": [8, 1, 1]}], "furniture": [{"kind": "crate", "at": [8, 1, 1]}]})",
    .mended = R"({"drops": [{"id": "pit", "at": [8, 1, 1]}], "furniture": [{"kind": "crate", "at": [10, 1, 1]}]})",
    .setting = over_the_hall,
    .check = check_over_drops};

constexpr std::array all_stairs_rules{&stairs_broken, &stairs_too_steep, &stairs_crossing, &drop_broken,
                                      &placed_over_drop};

}  // namespace

Rules stairs_rules() { return all_stairs_rules; }

}  // namespace deadfall::dungeon_lint
