#include <fmt/core.h>

#include <array>

#include "libgen/core/text.hpp"
#include "validators/dungeon/survey.hpp"

namespace deadfall::dungeon_lint {
namespace {

constexpr std::string_view locked_hall =
    R"({"locks": [{"door": [6, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [5, 1, 1]}]})";

constexpr std::string_view worked_hall = R"({"format": 2, "locks": [{"door": [6, 0, 2], "lever": "winch"}],
 "levers": [{"id": "winch", "at": [5, 1, 1]}]})";

// Keys and levers are checked alike.
struct Openers {
    std::string_view noun;
    std::string_view list;
    std::string Lock::* named_by = nullptr;
    std::vector<std::string_view> ids;

    template <typename Item>
    Openers(std::string_view its_noun, std::string_view its_list, std::string Lock::* field,
            const std::vector<Item>& items)
        : noun(its_noun), list(its_list), named_by(field) {
        ids.reserve(items.size());
        for (const Item& item : items) ids.emplace_back(item.id);
    }

    [[nodiscard]] bool has(std::string_view id) const { return std::ranges::find(ids, id) != ids.end(); }
};

Openers keys_of(const Dungeon& dungeon) { return {"key", "keys", &Lock::key, dungeon.keys}; }
Openers levers_of(const Dungeon& dungeon) { return {"lever", "levers", &Lock::lever, dungeon.levers}; }

void check_missing(const Dungeon& dungeon, const Openers& openers, Reporter out) {
    // An entry that could not be read may be the very one that seems to be missing.
    if (openers.has("")) return;
    for (std::size_t index = 0; index < dungeon.locks.size(); ++index) {
        const Lock& lock = dungeon.locks[index];
        const std::string& id = lock.*openers.named_by;
        if (lock.has_lever() != (openers.named_by == &Lock::lever) || !dungeon.contains(lock.door)) continue;
        if (openers.has(id)) continue;
        const std::optional<std::string_view> guess = closest(id, openers.ids);
        out.add(pointer_to("locks", index, openers.noun),
                fmt::format("there is no {} {} for the door at {}", openers.noun, ticked(id), square_text(lock.door)),
                guess ? fmt::format("did you mean {}?", ticked(*guess))
                      : fmt::format("add it to `{}`, or remove the lock", openers.list));
    }
}

void check_idle(const Dungeon& dungeon, const Openers& openers, Reporter out) {
    std::vector<std::string_view> wanted;
    for (const Lock& lock : dungeon.locks) {
        if (lock.key.empty() && lock.lever.empty()) return;
        const std::string_view id = lock.*openers.named_by;
        if (!id.empty()) wanted.push_back(openers.has(id) ? id : closest(id, openers.ids).value_or(id));
    }
    for (std::size_t index = 0; index < openers.ids.size(); ++index) {
        const std::string_view id = openers.ids[index];
        if (id.empty() || std::ranges::find(wanted, id) != wanted.end()) continue;
        out.add(pointer_to(openers.list, index, "id"), fmt::format("the {} {} opens no door", openers.noun, ticked(id)),
                "add its door to `locks`, or remove it");
    }
}

void check_lock_squares(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    for (std::size_t index = 0; index < dungeon.locks.size(); ++index) {
        const Square at = dungeon.locks[index].door;
        if (!dungeon.contains(at) || dungeon.tile(at) == Tile::Door) continue;
        report_no_door(dungeon, at, pointer_to("locks", index, "door"), out);
    }
}

constexpr Rule lock_not_on_door{
    .id = RuleId("lock-not-on-door"),
    .summary = "A lock's square is not a door.",
    .why = "There is nothing to lock, so the way stands open.",
    .bad = R"({"locks": [{"door": [5, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [5, 1, 1]}]})",
    .mended = locked_hall,
    .setting = two_floors,
    .check = check_lock_squares};

void check_missing_keys(const DungeonSurvey& survey, Reporter out) {
    check_missing(survey.dungeon, keys_of(survey.dungeon), out);
}

constexpr Rule lock_without_key{
    .id = RuleId("lock-without-key"),
    .summary = "A lock names a key that the dungeon does not have.",
    .why = "The door can never be opened.",
    .bad = R"({"locks": [{"door": [6, 0, 2], "key": "bras"}], "keys": [{"id": "brass", "at": [5, 1, 1]}]})",
    .mended = locked_hall,
    .setting = two_floors,
    .check = check_missing_keys};

void check_missing_levers(const DungeonSurvey& survey, Reporter out) {
    check_missing(survey.dungeon, levers_of(survey.dungeon), out);
}

constexpr Rule lock_without_lever{.id = RuleId("lock-without-lever"),
                                  .summary = "A lock names a lever that the dungeon does not have.",
                                  .why = "The door can never be moved.",
                                  .bad = R"({"format": 2, "locks": [{"door": [6, 0, 2], "lever": "wynch"}],
 "levers": [{"id": "winch", "at": [5, 1, 1]}]})",
                                  .mended = worked_hall,
                                  .setting = two_floors,
                                  .check = check_missing_levers};

void check_idle_keys(const DungeonSurvey& survey, Reporter out) {
    check_idle(survey.dungeon, keys_of(survey.dungeon), out);
}

constexpr Rule key_without_lock{.id = RuleId("key-without-lock"),
                                .severity = Severity::Warning,
                                .summary = "A key opens no door.",
                                .why = "A player who finds it will look for its door.",
                                .bad = R"({"keys": [{"id": "brass", "at": [5, 1, 1]}]})",
                                .mended = locked_hall,
                                .setting = two_floors,
                                .check = check_idle_keys};

void check_idle_levers(const DungeonSurvey& survey, Reporter out) {
    check_idle(survey.dungeon, levers_of(survey.dungeon), out);
}

constexpr Rule lever_without_lock{.id = RuleId("lever-without-lock"),
                                  .severity = Severity::Warning,
                                  .summary = "A lever works no door.",
                                  .why = "A player who throws it will look for what has changed.",
                                  .bad = R"({"format": 2, "levers": [{"id": "winch", "at": [5, 1, 1]}]})",
                                  .mended = worked_hall,
                                  .setting = two_floors,
                                  .check = check_idle_levers};

void check_used_up(const DungeonSurvey& survey, Reporter out) {
    const std::vector<Key>& keys = survey.dungeon.keys;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const Key& key = keys[index];
        const Key& first = *std::ranges::find(keys, key.id, &Key::id);
        if (key.used_up == first.used_up || key.id.empty()) continue;
        out.add(
            pointer_to("keys", index),
            fmt::format("this key {} is {}, and the one at {} is {}", ticked(key.id), key.used_up ? "used up" : "kept",
                        square_text(first.at), first.used_up ? "used up" : "kept"),
            "give all keys of one id the same `used_up`, or give this one another id");
    }
}

constexpr Rule keys_disagree{.id = RuleId("keys-disagree"),
                             .summary = "Of two keys with one id, one is used up and the other is not.",
                             .why = "A lock knows keys only by their id, so it cannot tell whether to keep this one.",
                             .bad = R"({"format": 2, "locks": [{"door": [6, 0, 2], "key": "small"}],
 "keys": [{"id": "small", "at": [5, 1, 1], "used_up": true}, {"id": "small", "at": [5, 1, 3]}]})",
                             .mended = R"({"format": 2, "locks": [{"door": [6, 0, 2], "key": "small"}],
 "keys": [{"id": "small", "at": [5, 1, 1], "used_up": true}, {"id": "small", "at": [5, 1, 3], "used_up": true}]})",
                             .setting = two_floors,
                             .check = check_used_up};

void check_duct_bypasses(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    for (const DuctBypass& bypass : survey.proof.duct_bypasses()) {
        if (!survey.map.faults().ducts[bypass.duct.index()].sound()) continue;
        const Lock& lock = dungeon.locks[bypass.lock.index()];
        out.add(pointer_to("ducts", bypass.duct.index(), "path"),
                fmt::format("the duct {} leads round the door at {}, so the party does not need {}",
                            ticked(dungeon.ducts[bypass.duct.index()].id), square_text(lock.door), opener_text(lock)),
                "put both its ends on the same side of that door");
    }
}

constexpr Rule duct_bypasses_lock{
    .id = RuleId("duct-bypasses-lock"),
    .severity = Severity::Warning,
    .summary = "A duct leads round a locked door.",
    .why = "The party can crawl past without the key, so the lock no longer orders the dungeon.",
    .bad = R"({"locks": [{"door": [6, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [5, 1, 1]}],
 "ducts": [{"id": "drain", "path": [[5, 0, 2], [5, 0, 1], [6, 0, 1], [7, 0, 1]]}]})",
    .mended = R"({"locks": [{"door": [4, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [5, 1, 1]}],
 "ducts": [{"id": "drain", "path": [[5, 0, 2], [5, 0, 1], [6, 0, 1], [7, 0, 1]]}]})",
    .setting = two_floors,
    .check = check_duct_bypasses};

void check_lock_bypasses(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    for (const LockId id : survey.proof.bypassed_locks()) {
        const Lock& lock = dungeon.locks[id.index()];
        out.add(pointer_to("locks", id.index()),
                fmt::format("the party can get to both sides of the door at {} without {}{}", square_text(lock.door),
                            lock.has_lever() ? "throwing " : "", opener_text(lock)),
                fmt::format("close the way round, or if it is meant, give the lock `optional` as true{}",
                            dungeon.format == 1 ? " in format 2" : ""));
    }
}

constexpr Rule lock_bypassed{
    .id = RuleId("lock-bypassed"),
    .severity = Severity::Warning,
    .summary = "The party can get to both sides of a lock without its key or lever, and by no secret door.",
    .why = "The lock no longer orders the dungeon, and whatever leads to its key can be skipped.",
    .bad = R"({"floors": [{"rows": ["..,..", "..#..", "..+.."]}], "goal": [4, 0, 1],
 "locks": [{"door": [2, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [0, 0, 0]}]})",
    .mended = R"({"floors": [{"rows": ["..#..", "..#..", "..+.."]}], "goal": [4, 0, 1],
 "locks": [{"door": [2, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [0, 0, 0]}]})",
    .setting = two_floors,
    .check = check_lock_bypasses};

constexpr std::array all_lock_rules{&lock_not_on_door,   &lock_without_key, &lock_without_lever, &key_without_lock,
                                    &lever_without_lock, &keys_disagree,    &duct_bypasses_lock, &lock_bypassed};

}  // namespace

Rules lock_rules() { return all_lock_rules; }

}  // namespace deadfall::dungeon_lint
