#include <fmt/core.h>

#include <array>

#include "libgen/dungeon/words.hpp"
#include "validators/dungeon/subjects.hpp"

// A blockage is one finding, under the rule for the most important thing that it cuts off.
namespace deadfall::dungeon_lint {
namespace {

using Kind = Blockage::Kind;

constexpr Rule goal_unreachable{
    .id = RuleId("goal-unreachable"),
    .summary = "The party cannot get from the start to the goal.",
    .why = "The dungeon cannot be finished. The party is 0.8 m wide, and an exact fit passes.",
    .bad = R"({"furniture": [{"kind": "cart", "at": [5, 0, 2], "size_m": [2, 1, 1.5]}]})",
    .mended = R"({"furniture": [{"kind": "cart", "at": [5, 0, 2], "size_m": [2, 1, 1.5], "offset_m": [0, 0.05]}]})",
    .setting = two_floors};

constexpr Rule key_unreachable{
    .id = RuleId("key-unreachable"),
    .summary = "The party cannot get to a key.",
    .why = "Its doors stay locked.",
    .bad = R"({"locks": [{"door": [6, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [6, 1, 1]}],
 "goal": [1, 1, 1], "furniture": [{"kind": "vat", "at": [6, 1, 1], "size_m": [3, 2, 3]}]})",
    .mended = R"({"locks": [{"door": [6, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [5, 1, 1]}],
 "goal": [1, 1, 1], "furniture": [{"kind": "vat", "at": [6, 1, 1], "size_m": [3, 2, 3]}]})",
    .setting = two_floors};

constexpr Rule room_unreachable{
    .id = RuleId("room-unreachable"),
    .summary = "The party cannot get into a room.",
    .why = "Whatever is in it is never seen.",
    .bad = R"({"floors": [{"rows": ["#######", "#..#..#", "#######"]}], "goal": [2, 0, 1]})",
    .mended = R"({"floors": [{"rows": ["#######", "#..+..#", "#######"]}], "goal": [2, 0, 1]})",
    .setting = two_floors};

constexpr Rule duct_unreachable{
    .id = RuleId("duct-unreachable"),
    .summary = "The party cannot get in or out at a duct's mouth or vent.",
    .why = "The duct cannot be used, or leads only to the back of the furniture.",
    .bad = R"({"ducts": [{"id": "drain", "path": [[7, 0, 1], [6, 0, 1], [5, 0, 1], [5, 0, 2]]}],
 "furniture": [{"kind": "shelf", "at": [7, 0, 1], "size_m": [0.6, 2, 2.4], "offset_m": [-1.2, 0]}]})",
    .mended = R"({"ducts": [{"id": "drain", "path": [[7, 0, 1], [6, 0, 1], [5, 0, 1], [5, 0, 2]]}],
 "furniture": [{"kind": "shelf", "at": [7, 0, 3], "size_m": [0.6, 2, 2.4], "offset_m": [-1.2, 0]}]})",
    .setting = two_floors};

constexpr Rule key_behind_lock{
    .id = RuleId("key-behind-lock"),
    .summary = "A key lies behind its own door, or keys lie behind each other's doors.",
    .why = "No order of play opens the door.",
    .bad = R"({"locks": [{"door": [6, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [8, 0, 1]}]})",
    .mended = R"({"locks": [{"door": [6, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [5, 1, 1]}]})",
    .setting = two_floors};

constexpr std::array all_walk_rules{&goal_unreachable, &key_unreachable, &room_unreachable, &duct_unreachable,
                                    &key_behind_lock};

const Rule& rule_for(const Target& target) {
    if (target.kind == Target::Kind::Goal) return goal_unreachable;
    if (target.kind == Target::Kind::Key) return key_unreachable;
    return target.kind == Target::Kind::Room ? room_unreachable : duct_unreachable;
}

void report_at(const Survey& survey, const Target& target, BlockageWords words, Diagnostics& out) {
    std::string pointer = "/goal";
    std::optional<int> character;
    if (target.kind == Target::Kind::Key) {
        pointer = pointer_to("keys", target.index, "at");
    } else if (target.kind == Target::Kind::Room && survey.rooms.list[target.index].name.valid()) {
        pointer = pointer_to("rooms", survey.rooms.list[target.index].name.index());
    } else if (target.kind == Target::Kind::Room) {
        pointer = fmt::format("/floors/{}/rows/{}", target.at.floor, target.at.z);
        character = target.at.x;
    } else if (target.kind != Target::Kind::Goal) {
        pointer = child_pointer(pointer_to("ducts", target.index, "path"), target.step);
    }
    report(out, rule_for(target), std::move(pointer), std::move(words.message), std::move(words.help)).character =
        character;
}

void report_blockage(const Survey& survey, const Blockage& blockage, Diagnostics& out) {
    BlockageWords words = words_for(survey.dungeon, survey.rooms, blockage);
    if (blockage.kind == Kind::StartCovered) {
        report(out, goal_unreachable, "/start", std::move(words.message), std::move(words.help));
    } else if (blockage.kind == Kind::Locked) {
        report(out, key_behind_lock, pointer_to("locks", blockage.lock.index()), std::move(words.message),
               std::move(words.help));
    } else if (blockage.first.valid()) {
        report(out, rule_for(blockage.cut_off.front()), pointer_to("furniture", blockage.first.index()),
               std::move(words.message), std::move(words.help));
    } else {
        report_at(survey, blockage.cut_off.front(), std::move(words), out);
    }
}

}  // namespace

Rules walk_rules() { return all_walk_rules; }

void check_walk(const Survey& survey, Diagnostics& out) {
    for (const Blockage& blockage : survey.blockages) report_blockage(survey, blockage, out);
}

}  // namespace deadfall::dungeon_lint
