#include <fmt/core.h>

#include <array>

#include "libgen/core/text.hpp"
#include "validators/dungeon/subjects.hpp"

namespace deadfall::dungeon_lint {
namespace {

constexpr std::string_view locked_hall =
    R"({"locks": [{"door": [6, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [5, 1, 1]}]})";

constexpr Rule lock_not_on_door{
    .id = RuleId("lock-not-on-door"),
    .summary = "A lock's square is not a door.",
    .why = "There is nothing to lock, so the way stands open.",
    .bad = R"({"locks": [{"door": [5, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [5, 1, 1]}]})",
    .mended = locked_hall,
    .setting = two_floors};

constexpr Rule lock_without_key{
    .id = RuleId("lock-without-key"),
    .summary = "A lock names a key that the dungeon does not have.",
    .why = "The door can never be opened.",
    .bad = R"({"locks": [{"door": [6, 0, 2], "key": "bras"}], "keys": [{"id": "brass", "at": [5, 1, 1]}]})",
    .mended = locked_hall,
    .setting = two_floors};

constexpr Rule key_without_lock{.id = RuleId("key-without-lock"),
                                .severity = Severity::Warning,
                                .summary = "A key opens no door.",
                                .why = "A player who finds it will look for its door.",
                                .bad = R"({"keys": [{"id": "brass", "at": [5, 1, 1]}]})",
                                .mended = locked_hall,
                                .setting = two_floors};

constexpr Rule duct_bypasses_lock{
    .id = RuleId("duct-bypasses-lock"),
    .severity = Severity::Warning,
    .summary = "A duct leads round a locked door.",
    .why = "The party can crawl past without the key, so the lock no longer orders the dungeon.",
    .bad = R"({"locks": [{"door": [6, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [5, 1, 1]}],
 "ducts": [{"id": "drain", "path": [[5, 0, 2], [5, 0, 1], [6, 0, 1], [7, 0, 1]]}]})",
    .mended = R"({"locks": [{"door": [4, 0, 2], "key": "brass"}], "keys": [{"id": "brass", "at": [5, 1, 1]}],
 "ducts": [{"id": "drain", "path": [[5, 0, 2], [5, 0, 1], [6, 0, 1], [7, 0, 1]]}]})",
    .setting = two_floors};

constexpr std::array all_lock_rules{&lock_not_on_door, &lock_without_key, &key_without_lock, &duct_bypasses_lock};

void check_door(const Dungeon& dungeon, std::size_t index, Diagnostics& out) {
    const Square at = dungeon.locks[index].door;
    if (dungeon.tile(at) == Tile::Door) return;
    const auto step = std::find_if(eight_steps.begin(), eight_steps.end(),
                                   [&](Cell side) { return dungeon.tile(at + side) == Tile::Door; });
    report(out, lock_not_on_door, pointer_to("locks", index, "door"),
           fmt::format("{} is {}, not a door", square_text(at), tile_text(dungeon.tile(at))),
           step != eight_steps.end() ? fmt::format("did you mean the door at {}?", square_text(at + *step))
                                     : "draw a `+` there, or give the square of one");
}

}  // namespace

Rules lock_rules() { return all_lock_rules; }

void check_locks(const Survey& survey, Diagnostics& out) {
    const Dungeon& dungeon = survey.dungeon;
    std::vector<std::string_view> ids;
    ids.reserve(dungeon.keys.size());
    for (const Key& key : dungeon.keys) ids.push_back(key.id);
    // An entry that could not be read may be the very lock or key that seems to be missing.
    const bool keys_read = std::find(ids.begin(), ids.end(), "") == ids.end();
    bool locks_read = true;

    std::vector<std::string_view> wanted;
    wanted.reserve(dungeon.locks.size());
    for (std::size_t index = 0; index < dungeon.locks.size(); ++index) {
        const Lock& lock = dungeon.locks[index];
        wanted.push_back(lock.key);
        locks_read = locks_read && !lock.key.empty();
        if (!dungeon.contains(lock.door)) continue;
        check_door(dungeon, index, out);
        if (!keys_read || std::find(ids.begin(), ids.end(), lock.key) != ids.end()) continue;
        const std::optional<std::string_view> guess = closest(lock.key, ids);
        if (guess) wanted.back() = *guess;
        report(out, lock_without_key, pointer_to("locks", index, "key"),
               fmt::format("there is no key {} for the door at {}", ticked(lock.key), square_text(lock.door)),
               guess ? fmt::format("did you mean {}?", ticked(*guess)) : "add it to `keys`, or remove the lock");
    }
    for (std::size_t index = 0; index < ids.size() && locks_read; ++index) {
        if (ids[index].empty() || std::find(wanted.begin(), wanted.end(), ids[index]) != wanted.end()) continue;
        report(out, key_without_lock, pointer_to("keys", index, "id"),
               fmt::format("the key {} opens no door", ticked(ids[index])), "add its door to `locks`, or remove it");
    }
    for (const Bypass& bypass : find_bypasses(survey.map)) {
        const Lock& lock = dungeon.locks[bypass.lock.index()];
        report(out, duct_bypasses_lock, pointer_to("ducts", bypass.duct.index(), "path"),
               fmt::format("the duct {} leads round the door at {}, so the party does not need the key {}",
                           ticked(dungeon.ducts[bypass.duct.index()].id), square_text(lock.door), ticked(lock.key)),
               "put both its ends on the same side of that door");
    }
}

}  // namespace deadfall::dungeon_lint
