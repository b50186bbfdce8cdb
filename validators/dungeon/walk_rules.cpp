#include <array>

#include "libgen/dungeon/words.hpp"
#include "validators/dungeon/survey.hpp"

// A blockage is one finding, under the rule for the most important thing that it cuts off.
namespace deadfall::dungeon_lint {
namespace {

// Empty for a room with no name, which is pointed at in its floor's rows.
std::string pointer_to_target(const DungeonSurvey& survey, const Target& target) {
    switch (target.kind) {
        case Target::Kind::Goal:
            return "/goal";
        case Target::Kind::Key:
            return pointer_to("keys", target.index, "at");
        case Target::Kind::Lever:
            return pointer_to("levers", target.index, "at");
        case Target::Kind::StairsEnd:
            return pointer_to("stairs", target.index, target.step == 0 ? "from" : "to");
        case Target::Kind::Vent:
        case Target::Kind::Mouth:
            return child_pointer(pointer_to("ducts", target.index, "path"), target.step);
        case Target::Kind::Chest:
            return pointer_to("furniture", target.index);
        case Target::Kind::Pack:
            return pointer_to("packs", target.index, "at");
        case Target::Kind::Room:
            break;
    }
    const Id<RoomName> name = survey.rooms.list[target.index].name;
    return name.valid() ? pointer_to("rooms", name.index()) : std::string();
}

// At the thing to move, if there is one.
std::string pointer_to_blockage(const DungeonSurvey& survey, const Blockage& blockage) {
    if (blockage.kind == Blockage::Kind::StartCovered) return "/start";
    if (blockage.lock.valid()) return pointer_to("locks", blockage.lock.index());
    if (blockage.first.valid()) return pointer_to("furniture", blockage.first.index());
    return pointer_to_target(survey, blockage.cut_off.front());
}

void report_blockage(const DungeonSurvey& survey, const Blockage& blockage, std::string pointer, Reporter out) {
    BlockageWords words = words_for(survey.dungeon, survey.rooms, blockage);
    if (pointer.empty()) {
        add_at_square(blockage.cut_off.front().at, std::move(words.message), std::move(words.help), out);
    } else {
        out.add(std::move(pointer), std::move(words.message), std::move(words.help));
    }
}

template <Target::Kind... Kinds>
void check_cut_off(const DungeonSurvey& survey, Reporter out) {
    for (const Blockage& blockage : survey.proof.findings().blockages) {
        const Target::Kind chief = blockage.cut_off.empty() ? Target::Kind::Goal : blockage.cut_off.front().kind;
        if (blockage.kind == Blockage::Kind::Locked || ((chief != Kinds) && ...)) continue;
        report_blockage(survey, blockage, pointer_to_blockage(survey, blockage), out);
    }
}

// Each chest and pack has a finding of its own, since each may be meant to be out of reach or not.
template <Target::Kind Kind>
void check_out_of_reach(const DungeonSurvey& survey, Reporter out) {
    for (const Blockage& blockage : survey.proof.findings().minor_blockages) {
        Blockage alone = blockage;
        for (const Target& target : blockage.cut_off) {
            alone.cut_off = {target};
            if (target.kind == Kind) report_blockage(survey, alone, pointer_to_target(survey, target), out);
        }
    }
}

constexpr Rule goal_unreachable{
    .id = RuleId("goal-unreachable"),
    .summary = "No play gets the party from the start to the goal.",
    .why = "The dungeon cannot be finished. The party is 0.8 m wide, and an exact fit passes.",
    .bad = R"({"furniture": [{"kind": "cart", "at": [5, 0, 2], "size_m": [2, 1, 1.5]}]})",
    .mended = R"({"furniture": [{"kind": "cart", "at": [5, 0, 2], "size_m": [2, 1, 1.5], "offset_m": [0, 0.05]}]})",
    .setting = two_floors,
    .check = check_cut_off<Target::Kind::Goal>};

constexpr Rule key_unreachable{
    .id = RuleId("key-unreachable"),
    .summary = "The party cannot get to a key.",
    .why = "Its doors stay locked.",
    .bad = R"({"locks": [{"door": [6, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [6, 1, 1]}],
 "goal": [1, 1, 1], "furniture": [{"kind": "vat", "at": [6, 1, 1], "size_m": [3, 2, 3]}]})",
    .mended = R"({"locks": [{"door": [6, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [5, 1, 1]}],
 "goal": [1, 1, 1], "furniture": [{"kind": "vat", "at": [6, 1, 1], "size_m": [3, 2, 3]}]})",
    .setting = two_floors,
    .check = check_cut_off<Target::Kind::Key>};

constexpr Rule lever_unreachable{
    .id = RuleId("lever-unreachable"),
    .summary = "The party cannot get to a lever.",
    .why = "Its doors never move.",
    .bad =
        R"({"format": 2, "locks": [{"door": [6, 0, 2], "lever": "winch"}], "levers": [{"id": "winch", "at": [6, 1, 1]}],
 "goal": [1, 1, 1], "furniture": [{"kind": "vat", "at": [6, 1, 1], "size_m": [3, 2, 3]}]})",
    .mended =
        R"({"format": 2, "locks": [{"door": [6, 0, 2], "lever": "winch"}], "levers": [{"id": "winch", "at": [5, 1, 1]}],
 "goal": [1, 1, 1], "furniture": [{"kind": "vat", "at": [6, 1, 1], "size_m": [3, 2, 3]}]})",
    .setting = two_floors,
    .check = check_cut_off<Target::Kind::Lever>};

constexpr Rule room_unreachable{
    .id = RuleId("room-unreachable"),
    .summary = "The party cannot get into a room.",
    .why = "Whatever is in it is never seen.",
    .bad = R"({"floors": [{"rows": ["#######", "#..#..#", "#######"]}], "goal": [2, 0, 1]})",
    .mended = R"({"floors": [{"rows": ["#######", "#..+..#", "#######"]}], "goal": [2, 0, 1]})",
    .setting = two_floors,
    .check = check_cut_off<Target::Kind::Room>};

constexpr Rule stairs_unreachable{
    .id = RuleId("stairs-unreachable"),
    .summary = "The party cannot get onto or off one end of a flight.",
    .why = "The stairs cannot be used, or lead only to the back of the furniture.",
    .bad = R"({"format": 2, "floors": [{"rows": ["..###", "L####"]}, {"rows": ["####.", "L...."]}],
 "start": [0, 0, 0], "goal": [2, 1, 1], "stairs": [{"id": "up", "from": [1, 0, 0], "to": [4, 1, 0]}],
 "furniture": [{"kind": "shelf", "at": [1, 0, 0], "offset_m": [1.25, 0], "size_m": [0.5, 2, 3]}]})",
    .mended = R"({"format": 2, "floors": [{"rows": ["..###", "L####"]}, {"rows": ["####.", "L...."]}],
 "start": [0, 0, 0], "goal": [2, 1, 1], "stairs": [{"id": "up", "from": [1, 0, 0], "to": [4, 1, 0]}],
 "furniture": [{"kind": "shelf", "at": [1, 0, 0], "offset_m": [0, 1.25], "size_m": [3, 2, 0.5]}]})",
    .setting = two_floors,
    .check = check_cut_off<Target::Kind::StairsEnd>};

constexpr Rule duct_unreachable{
    .id = RuleId("duct-unreachable"),
    .summary = "The party cannot get in or out at a duct's mouth or vent.",
    .why = "The duct cannot be used, or leads only to the back of the furniture.",
    .bad = R"({"ducts": [{"id": "drain", "path": [[7, 0, 1], [6, 0, 1], [5, 0, 1], [5, 0, 2]]}],
 "furniture": [{"kind": "shelf", "at": [7, 0, 1], "size_m": [0.6, 2, 2.4], "offset_m": [-1.2, 0]}]})",
    .mended = R"({"ducts": [{"id": "drain", "path": [[7, 0, 1], [6, 0, 1], [5, 0, 1], [5, 0, 2]]}],
 "furniture": [{"kind": "shelf", "at": [7, 0, 3], "size_m": [0.6, 2, 2.4], "offset_m": [-1.2, 0]}]})",
    .setting = two_floors,
    .check = check_cut_off<Target::Kind::Vent, Target::Kind::Mouth>};

void check_locked_in(const DungeonSurvey& survey, Reporter out) {
    for (const Blockage& blockage : survey.proof.findings().blockages) {
        if (blockage.kind != Blockage::Kind::Locked) continue;
        report_blockage(survey, blockage, pointer_to_blockage(survey, blockage), out);
    }
}

constexpr Rule key_behind_lock{
    .id = RuleId("key-behind-lock"),
    .summary = "A key or lever lies behind its own door, or several lie behind each other's doors.",
    .why = "No order of play opens the door.",
    .bad = R"({"locks": [{"door": [6, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [8, 0, 1]}]})",
    .mended = R"({"locks": [{"door": [6, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [5, 1, 1]}]})",
    .setting = two_floors,
    .check = check_locked_in};

constexpr Rule chest_unreachable{
    .id = RuleId("chest-unreachable"),
    .severity = Severity::Warning,
    .summary = "The party cannot get to a chest, or to any other piece that has `loot`.",
    .why = "A player can see it, and never open it.",
    .bad =
        R"({"furniture": [{"kind": "shelf", "at": [5, 1, 2], "size_m": [1, 2, 9]}, {"kind": "chest", "at": [6, 1, 2]}]})",
    .mended =
        R"({"furniture": [{"kind": "shelf", "at": [5, 1, 2], "size_m": [1, 2, 7]}, {"kind": "chest", "at": [6, 1, 2]}]})",
    .setting = two_floors,
    .check = check_out_of_reach<Target::Kind::Chest>};

constexpr Rule pack_unreachable{.id = RuleId("pack-unreachable"),
                                .severity = Severity::Warning,
                                .summary = "The party cannot get to a pack.",
                                .why = "The fight never happens, and a game that waits for it waits for ever.",
                                .bad = R"({"furniture": [{"kind": "shelf", "at": [5, 1, 2], "size_m": [1, 2, 9]}],
 "packs": [{"at": [6, 1, 2], "members": "meat_sack:2"}]})",
                                .mended = R"({"furniture": [{"kind": "shelf", "at": [5, 1, 2], "size_m": [1, 2, 7]}],
 "packs": [{"at": [6, 1, 2], "members": "meat_sack:2"}]})",
                                .setting = two_floors,
                                .check = check_out_of_reach<Target::Kind::Pack>};

constexpr std::array all_walk_rules{&goal_unreachable, &key_unreachable,    &lever_unreachable,
                                    &room_unreachable, &stairs_unreachable, &duct_unreachable,
                                    &key_behind_lock,  &chest_unreachable,  &pack_unreachable};

}  // namespace

Rules walk_rules() { return all_walk_rules; }

}  // namespace deadfall::dungeon_lint
