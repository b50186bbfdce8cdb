// What can be said of a trap without rolling its boulders.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/rule_ids.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {

constexpr Rule ai_trap_never_fires{
    .id = RuleId("ai-trap-never-fires"),
    .summary = "An `ai` trap's owner is neutral, human or absent, and no script fires it.",
    .why = "Only an AI owner fires such a trap by itself, so its boulders never roll.",
    .bad = R"({"rockfall_traps": [{"release": [32, 25], "target": [32, 38], "trigger": "ai"}]})",
    .mended = R"({"rockfall_traps": [{"release": [32, 25], "target": [32, 38], "trigger": "ai", "owner_id": 2}]})",
    .setting = example::ridge,
};

namespace {

constexpr Rule trap_point_unreadable{
    .id = RuleId("trap-point-unreadable"),
    .summary = "A trap's `release` or `target` is missing, or is not a point.",
    .why = "The game drops a trap that lacks either, and silently reads a coordinate that is not a number as 0.",
    .bad = R"({"rockfall_traps": [{"release": [32, 25]}]})",
    .mended = R"({"rockfall_traps": [{"release": [32, 25], "target": [32, 38]}]})",
    .setting = example::ridge,
};

constexpr Rule trap_without_aim{
    .id = RuleId("trap-without-aim"),
    .severity = Severity::Warning,
    .summary = "A trap's `release` and `target` are the same point.",
    .why = "With no direction to go by, the game pushes the boulders along +x.",
    .bad = R"({"rockfall_traps": [{"release": [32, 38], "target": [32, 38]}]})",
    .mended = R"({"rockfall_traps": [{"release": [32, 25], "target": [32, 38]}]})",
    .setting = example::ridge,
};

constexpr Rule trap_harmless{
    .id = RuleId("trap-harmless"),
    .severity = Severity::Warning,
    .summary = "A trap's `damage` and `casualty_fraction` are both 0.",
    .why = "Each strike then takes 1 health from a troop that has hundreds.",
    .bad = R"({"rockfall_traps": [{"release": [32, 25], "target": [32, 38], "damage": 0, "casualty_fraction": 0}]})",
    .mended = R"({"rockfall_traps": [{"release": [32, 25], "target": [32, 38], "damage": 0}]})",
    .setting = example::ridge,
};

constexpr Rule duplicate_trap_id{
    .id = RuleId("duplicate-trap-id"),
    .summary = "A trap has the id of an earlier trap, or of a hill cache.",
    .why = "Scripts and saved games reach only the first of two equal ids.",
    .bad = R"({"rockfall_traps": [{"id": "scree", "release": [28, 25], "target": [28, 38]},
                    {"id": "scree", "release": [34, 25], "target": [34, 38]}]})",
    .mended = R"({"rockfall_traps": [{"id": "west_scree", "release": [28, 25], "target": [28, 38]},
                    {"id": "east_scree", "release": [34, 25], "target": [34, 38]}]})",
    .setting = example::ridge,
};

constexpr Rule reserved_trap_id{
    .id = RuleId("reserved-trap-id"),
    .severity = Severity::Warning,
    .summary = "A trap's id has the form `hill_cache_N`.",
    .why = "The game gives those ids to its own caches, so the next hill that is added may clash with it.",
    .bad = R"({"rockfall_traps": [{"id": "hill_cache_1", "release": [32, 25], "target": [32, 38]}]})",
    .mended = R"({"rockfall_traps": [{"id": "ridge_cache", "release": [32, 25], "target": [32, 38]}]})",
    .setting = example::ridge,
};

constexpr Rule trap_owner_absent{
    .id = RuleId("trap-owner-absent"),
    .severity = Severity::Warning,
    .summary = "An `ai` trap's owner has nothing else on the map.",
    .why =
        "In a skirmish an owner with no seat is neutral, and the trap never fires. A mission could still set the owner "
        "up, so this is a warning unless one is checked with the map.",
    .bad = R"({"spawns": [{"type": "archer", "x": 5, "z": 60, "player_id": 2}],
 "rockfall_traps": [{"release": [32, 25], "target": [32, 38], "trigger": "ai", "owner_id": 3}]})",
    .mended = R"({"spawns": [{"type": "archer", "x": 5, "z": 60, "player_id": 2}],
 "rockfall_traps": [{"release": [32, 25], "target": [32, 38], "trigger": "ai", "owner_id": 2}]})",
    .setting = example::ridge,
};

// Returns whether the game drops the trap for this point.
bool check_point(const Json& entry, const std::string& entry_pointer, std::string_view key, Diagnostics& out) {
    const Json& point = entry[key];
    const std::string pointer = child_pointer(entry_pointer, key);
    const std::string help = fmt::format(R"(write "{0}": [X, Z] or "{0}": {{"x": X, "z": Z}})", key);
    if (!game::read_point(point)) {
        report(out, trap_point_unreadable, pointer,
               entry.has(key) ? fmt::format("`{}` is not a point, so the game drops this trap", key)
                              : fmt::format("this trap has no `{}`, so the game drops it", key),
               help);
        return true;
    }
    if (point.size() == 0) {
        report(out, trap_point_unreadable, pointer, fmt::format("`{}` is empty, so the game reads it as (0, 0)", key),
               help);
        return false;
    }
    const std::size_t z_index = point.size() > 2 ? 2 : 1;
    for (const std::string_view axis : {"x", "z"}) {
        const std::size_t index = axis == "x" ? 0 : z_index;
        if ((point.is_list() ? point.at(index) : point[axis]).is_number()) continue;
        report(out, trap_point_unreadable,
               point.is_list() ? child_pointer(pointer, index) : child_pointer(pointer, axis),
               fmt::format("`{}` has no number for {}, so the game reads it as 0", key, axis), help);
    }
    return false;
}

void check_entry(const Json& entry, const std::string& pointer, Diagnostics& out) {
    if (!check_point(entry, pointer, "release", out) || entry.has("target")) check_point(entry, pointer, "target", out);
    const Json& trigger = entry["trigger"];
    if (trigger.is_text() && !trigger_named(trigger.text())) {
        reword(out, rule_id::unknown_value, pointer + "/trigger",
               ticked(trigger.text()) + " is no trigger, so the game uses `zone` and the trap fires by itself",
               "use zone, ai, scripted or claim");
    }
    const Json& fraction = entry["casualty_fraction"];
    if (fraction.number() > 1 && fraction.number() <= 100) {
        reword(out, rule_id::out_of_range, pointer + "/casualty_fraction",
               fmt::format("`casualty_fraction` is {}, and the game uses 1, the whole troop",
                           decimal(fraction.number(), 4)),
               fmt::format("it is a share from 0 to 1: for {}%, write {}", decimal(fraction.number()),
                           decimal(fraction.number() / 100, 4)));
    }
}

}  // namespace

void check_trap_fields(const BattlefieldMap& map, Diagnostics& out) {
    for_each_entry(map.source, "", "rockfall_traps",
                   [&](const Json& entry, const std::string& pointer) { check_entry(entry, pointer, out); });
    const Misread misread = misread_entries(out);
    std::map<std::string_view, const Trap*> first_with;
    for (const Trap& trap : map.traps) {
        const auto [first, is_new] = first_with.emplace(trap.id, &trap);
        if (!is_new) {
            report(out, duplicate_trap_id, trap.pointer + "/id",
                   fmt::format("{} is already the id of {}, and scripts and saves reach only that one", ticked(trap.id),
                               first->second->pointer),
                   "give each trap its own id; one with none is rockfall_N, by its place in the list");
        }
        if (trap.release == trap.target && !misread.contains(trap.pointer)) {
            report(out, trap_without_aim, trap.pointer + "/release",
                   "`release` is the same point as `target`, so the game pushes the boulders along +x",
                   "put `release` on a slope above the target: `deadfall aim` finds one");
        }
        if (trap.damage == 0 && trap.casualty_fraction == 0) {
            report(out, trap_harmless, trap.pointer + "/casualty_fraction",
                   "with no `damage` and no `casualty_fraction`, a strike takes 1 health",
                   "raise one of them: the defaults are 40 and 0.22");
        }
    }
}

void check_trap_owners(const BattlefieldMap& map, Diagnostics& out) {
    std::set<int> owners;
    for (const Spawn& spawn : map.spawns) owners.insert(spawn.player_id);
    for (const Structure& structure : map.structures) owners.insert(structure.player_id);
    const bool has_seats = !owners.empty() && *owners.rbegin() > 0;
    for (const UndeadZone& zone : map.undead_zones) owners.insert(zone.owner_id);

    for (const Trap& trap : map.traps) {
        if (trap.trigger != Trigger::Ai) continue;
        if (trap.owner_id <= 0) {
            report(out, ai_trap_never_fires, trap.pointer + "/owner_id",
                   fmt::format("{} waits for its AI owner, but it is neutral, so it never fires", ticked(trap.id)),
                   R"(set `owner_id` to an AI player, or use "trigger": "zone")");
        } else if (has_seats && !owners.contains(trap.owner_id)) {
            report(out, trap_owner_absent, trap.pointer + "/owner_id",
                   fmt::format("{} waits for player {}, who has nothing on this map", ticked(trap.id), trap.owner_id),
                   "use the `player_id` of an AI's troops or barracks");
        }
    }
}

void check_cache_ids(const MapSurvey& survey) {
    if (!survey.map.hill_caches) return;
    const std::vector<StoneCache>& caches = survey.ground.caches;
    for (const Trap& trap : survey.map.traps) {
        if (!is_hill_cache_id(trap.id)) continue;
        const auto cache =
            std::find_if(caches.begin(), caches.end(), [&](const StoneCache& c) { return c.id == trap.id; });
        if (cache == caches.end()) {
            report(survey.out, reserved_trap_id, trap.pointer + "/id",
                   ticked(trap.id) + " is an id that the game gives to hill caches", "choose another id");
        } else {
            survey.report(
                duplicate_trap_id, trap.pointer + "/id",
                fmt::format("{} is also the id of the hill cache at {}, which scripts and saves then cannot reach",
                            ticked(trap.id), survey.about(cache->at)),
                "choose an id that does not start with hill_cache_", survey.doubt_near(cache->at, cache->at));
        }
    }
}

Rules trap_field_rules() {
    return {&trap_point_unreadable, &trap_without_aim,    &trap_harmless,    &duplicate_trap_id,
            &reserved_trap_id,      &ai_trap_never_fires, &trap_owner_absent};
}

}  // namespace deadfall
