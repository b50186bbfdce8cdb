#include <fmt/core.h>

#include <array>

#include "libgen/core/text.hpp"
#include "validators/dungeon/survey.hpp"

namespace deadfall::dungeon_lint {
namespace {

constexpr std::string_view sound_drain =
    R"({"ducts": [{"id": "drain", "path": [[3, 0, 1], [4, 0, 1], [5, 0, 1], [6, 0, 1], [7, 0, 1]]}]})";
constexpr std::string_view sound_flue =
    R"({"ducts": [{"id": "flue", "path": [[8, 0, 2], [8, 1, 2], [7, 1, 2], [6, 1, 2]]}]})";

void report_duct_fault(const Dungeon& dungeon, std::size_t index, const DuctFault& fault, Reporter out) {
    using Kind = DuctFault::Kind;
    const Duct& duct = dungeon.ducts[index];
    const Square at = duct.path[fault.step];
    const std::string place = square_text(at);
    const std::string_view tile = tile_text(dungeon.tile(at));
    const auto add = [&](const std::string& what, std::string help) {
        const std::string path = pointer_to("ducts", index, "path");
        out.add(fault.kind == Kind::TooShort ? path : child_pointer(path, fault.step),
                fmt::format("the duct {} {}", ticked(duct.id), what), std::move(help));
    };
    switch (fault.kind) {
        case Kind::TooShort:
            return add("crosses no rock", "list an open square, at least one of rock, and an open square");
        case Kind::OffMap:
            return add("leaves the map at " + place, "keep it within the floors and the loft");
        case Kind::Jump:
            return add(fmt::format("jumps from {} to {}", square_text(duct.path[fault.step - 1]), place),
                       "list every square: each step is one square sideways, or one floor up or down");
        case Kind::ThroughOpen:
            return add(fmt::format("runs through {} at {}", tile, place),
                       "end it there, or lead it round through rock");
        case Kind::EndNotOpen:
            return add(fmt::format("{} {} {} at {}", fault.step == 0 ? "starts" : "ends",
                                   is_open(dungeon.tile(at)) ? "on" : "in", tile, place),
                       "a path starts and ends on a room or corridor square");
        case Kind::Crossing:
            return add(fault.other.index() == index ? "comes back to " + place
                                                    : fmt::format("shares {} with the duct {}", place,
                                                                  ticked(dungeon.ducts[fault.other.index()].id)),
                       "lead it round that square, or over it on another floor");
        case Kind::EndNotSideways:
            return add(
                fmt::format(
                    "leaves {} through the {}", place,
                    duct.path[fault.step == 0 ? 1 : fault.step - 1] == above(at) ? "ceiling of a corridor" : "floor"),
                "step sideways into the wall first; only a room's ceiling takes a vent");
        case Kind::TwoVents:
            return add("has a ceiling vent at both ends", "bring one end down inside a wall, and out of it sideways");
        case Kind::None:
        case Kind::Unread:
            break;
    }
}

template <DuctFault::Kind... Kinds>
void check_duct_faults(const DungeonSurvey& survey, Reporter out) {
    const std::vector<DuctFault>& faults = survey.map.faults().ducts;
    for (std::size_t index = 0; index < faults.size(); ++index) {
        if (((faults[index].kind == Kinds) || ...)) report_duct_fault(survey.dungeon, index, faults[index], out);
    }
}

constexpr Rule duct_broken{
    .id = RuleId("duct-broken"),
    .summary = "A duct skips a square, runs through an open one, or crosses no rock.",
    .why = "A duct is a crawl through rock, one square sideways or one floor up or down at a time.",
    .bad = R"({"ducts": [{"id": "drain", "path": [[3, 0, 1], [4, 0, 1], [6, 0, 1], [7, 0, 1]]}]})",
    .mended = sound_drain,
    .setting = two_floors,
    .check = check_duct_faults<DuctFault::Kind::TooShort, DuctFault::Kind::OffMap, DuctFault::Kind::Jump,
                               DuctFault::Kind::ThroughOpen>};

constexpr Rule duct_dangling{
    .id = RuleId("duct-dangling"),
    .summary = "A duct ends in rock or on a door.",
    .why = "It has no mouth there. A path includes the room or corridor square at each end.",
    .bad = R"({"ducts": [{"id": "drain", "path": [[3, 0, 1], [4, 0, 1], [5, 0, 1], [6, 0, 1]]}]})",
    .mended = sound_drain,
    .setting = two_floors,
    .check = check_duct_faults<DuctFault::Kind::EndNotOpen>};

constexpr Rule duct_crossing{
    .id = RuleId("duct-crossing"),
    .summary = "A duct shares a square of rock with another, or with itself.",
    .why = "Ducts have no junctions, so the walls of one would block the other.",
    .bad = R"({"ducts": [{"id": "west", "path": [[3, 0, 1], [4, 0, 1], [5, 0, 1], [5, 0, 2]]},
           {"id": "east", "path": [[7, 0, 1], [6, 0, 1], [5, 0, 1], [5, 0, 2]]}]})",
    .mended = R"({"ducts": [{"id": "west", "path": [[3, 0, 1], [4, 0, 1], [5, 0, 1], [5, 0, 2]]},
           {"id": "east", "path": [[7, 0, 3], [6, 0, 3], [5, 0, 3], [5, 0, 2]]}]})",
    .setting = two_floors,
    .check = check_duct_faults<DuctFault::Kind::Crossing>};

constexpr Rule duct_end_not_sideways{
    .id = RuleId("duct-end-not-sideways"),
    .summary = "A duct leaves through a floor, or through a corridor's ceiling.",
    .why = "Only a room's ceiling takes a vent. Every other mouth is in a wall.",
    .bad = R"({"ducts": [{"id": "chute", "path": [[5, 1, 1], [5, 0, 1], [6, 0, 1], [7, 0, 1]]}]})",
    .mended = R"({"ducts": [{"id": "chute",
            "path": [[5, 1, 1], [5, 1, 0], [5, 0, 0], [5, 0, 1], [6, 0, 1], [7, 0, 1]]}]})",
    .setting = two_floors,
    .check = check_duct_faults<DuctFault::Kind::EndNotSideways>};

constexpr Rule duct_two_vents{
    .id = RuleId("duct-two-vents"),
    .summary = "Both ends of a duct are ceiling vents.",
    .why = "A duct has one grate and one ambush, so at most one end can be a vent.",
    .bad = R"({"ducts": [{"id": "flue", "path": [[8, 0, 2], [8, 1, 2], [9, 1, 2], [9, 0, 2]]}]})",
    .mended = sound_flue,
    .setting = two_floors,
    .check = check_duct_faults<DuctFault::Kind::TwoVents>};

void check_duct_width(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    if (dungeon.ducts.empty() || dungeon.square_m >= crawl.width_m - fit_tolerance_m) return;
    out.add("/square_m",
            fmt::format("a square is {} wide, and a crawl is {}", metres_text(dungeon.square_m),
                        metres_text(crawl.width_m)),
            fmt::format("raise `square_m` to at least {}, or remove the ducts", crawl.width_m));
}

constexpr Rule duct_does_not_fit{.id = RuleId("duct-does-not-fit"),
                                 .summary = "A dungeon has ducts, but its squares are narrower than a crawl.",
                                 .why = "A crawl is 1.5 m wide, and would cut into the squares beside it.",
                                 .bad = R"({"square_m": 1.4,
 "ducts": [{"id": "flue", "path": [[8, 0, 2], [8, 1, 2], [7, 1, 2], [6, 1, 2]]}]})",
                                 .mended = R"({"square_m": 1.5,
 "ducts": [{"id": "flue", "path": [[8, 0, 2], [8, 1, 2], [7, 1, 2], [6, 1, 2]]}]})",
                                 .setting = two_floors,
                                 .check = check_duct_width};

constexpr std::array all_duct_rules{&duct_broken,           &duct_dangling,  &duct_crossing,
                                    &duct_end_not_sideways, &duct_two_vents, &duct_does_not_fit};

}  // namespace

Rules duct_rules() { return all_duct_rules; }

}  // namespace deadfall::dungeon_lint
