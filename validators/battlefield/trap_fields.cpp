// What can be said of a trap without rolling its boulders.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "libgen/battlefield/rule_ids.hpp"
#include "libgen/core/text.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

constexpr Rule trap_point_unreadable{
    .id = rule_id::trap_point_unreadable,
    .summary = "A trap's `release` or `target` is missing, or is not a point.",
    .why = "The game drops a trap that lacks either, and silently reads a coordinate that is not a number as 0.",
    .bad = R"({"rockfall_traps": [{"release": [32, 25]}]})",
    .mended = R"({"rockfall_traps": [{"release": [32, 25], "target": [32, 38]}]})",
    .setting = example::ridge,
};

void check_trap_aims(const MapSurvey& survey, Reporter out) {
    for (const Trap& trap : survey.map.traps) {
        if (trap.release != trap.target || survey.misread.contains(trap.pointer)) continue;
        out.add(trap.pointer + "/release",
                "`release` is the same point as `target`, so the game pushes the boulders along +x",
                "put `release` on a slope above the target: `deadfall aim` finds one");
    }
}

constexpr Rule trap_without_aim{
    .id = RuleId("trap-without-aim"),
    .severity = Severity::Warning,
    .summary = "A trap's `release` and `target` are the same point.",
    .why = "With no direction to go by, the game pushes the boulders along +x.",
    .bad = R"({"rockfall_traps": [{"release": [32, 38], "target": [32, 38]}]})",
    .mended = R"({"rockfall_traps": [{"release": [32, 25], "target": [32, 38]}]})",
    .setting = example::ridge,
    .check = check_trap_aims,
};

void check_trap_damage(const MapSurvey& survey, Reporter out) {
    for (const Trap& trap : survey.map.traps) {
        if (trap.damage != 0 || trap.casualty_fraction != 0) continue;
        out.add(trap.pointer + "/casualty_fraction",
                "with no `damage` and no `casualty_fraction`, a strike takes 1 health",
                "raise one of them: the defaults are 40 and 0.22");
    }
}

constexpr Rule trap_harmless{
    .id = RuleId("trap-harmless"),
    .severity = Severity::Warning,
    .summary = "A trap's `damage` and `casualty_fraction` are both 0.",
    .why = "Each strike then takes 1 health from a troop that has hundreds.",
    .bad = R"({"rockfall_traps": [{"release": [32, 25], "target": [32, 38], "damage": 0, "casualty_fraction": 0}]})",
    .mended = R"({"rockfall_traps": [{"release": [32, 25], "target": [32, 38], "damage": 0}]})",
    .setting = example::ridge,
    .check = check_trap_damage,
};

void check_ids_among_traps(const MapSurvey& survey, Reporter out) {
    std::map<std::string_view, const Trap*> first_with;
    for (const Trap& trap : survey.map.traps) {
        const auto [first, is_new] = first_with.emplace(trap.id, &trap);
        if (is_new) continue;
        out.add(trap.pointer + "/id",
                fmt::format("{} is already the id of {}, and scripts and saves reach only that one", ticked(trap.id),
                            first->second->pointer),
                "give each trap its own id; one with none is rockfall_N, by its place in the list");
    }
}

const StoneCache* cache_called(const Ground& ground, std::string_view id) {
    const auto found = std::find_if(ground.caches.begin(), ground.caches.end(),
                                    [&](const StoneCache& cache) { return cache.id == id; });
    return found == ground.caches.end() ? nullptr : &*found;
}

void check_ids_against_caches(const MapSurvey& survey, Reporter out) {
    for (const Trap& trap : survey.map.traps) {
        const StoneCache* cache = is_hill_cache_id(trap.id) ? cache_called(survey.ground, trap.id) : nullptr;
        if (cache == nullptr) continue;
        out.add(trap.pointer + "/id",
                fmt::format("{} is also the id of the hill cache at {}, which scripts and saves then cannot reach",
                            ticked(trap.id), survey.about(cache->at)),
                "choose an id that does not start with hill_cache_");
    }
}

constexpr Rule duplicate_trap_id{
    .id = RuleId("duplicate-trap-id"),
    .summary = "A trap has the id of an earlier trap, or of a hill cache.",
    .why = "Scripts and saved games reach only the first of two equal ids.",
    .bad = R"({"rockfall_traps": [{"id": "scree", "release": [28, 25], "target": [28, 38]},
                    {"id": "scree", "release": [34, 25], "target": [34, 38]}]})",
    .mended = R"({"rockfall_traps": [{"id": "west_scree", "release": [28, 25], "target": [28, 38]},
                    {"id": "east_scree", "release": [34, 25], "target": [34, 38]}]})",
    .setting = example::ridge,
    .check = check_ids_among_traps,
};

void check_reserved_ids(const MapSurvey& survey, Reporter out) {
    if (!survey.map.hill_caches) return;
    for (const Trap& trap : survey.map.traps) {
        if (!is_hill_cache_id(trap.id) || cache_called(survey.ground, trap.id) != nullptr) continue;
        out.add(trap.pointer + "/id", ticked(trap.id) + " is an id that the game gives to hill caches",
                "choose another id");
    }
}

constexpr Rule reserved_trap_id{
    .id = RuleId("reserved-trap-id"),
    .severity = Severity::Warning,
    .summary = "A trap's id has the form `hill_cache_N`.",
    .why = "The game gives those ids to its own caches, so the next hill that is added may clash with it.",
    .bad = R"({"rockfall_traps": [{"id": "hill_cache_1", "release": [32, 25], "target": [32, 38]}]})",
    .mended = R"({"rockfall_traps": [{"id": "ridge_cache", "release": [32, 25], "target": [32, 38]}]})",
    .setting = example::ridge,
    .check = check_reserved_ids,
};

// This check and the next are for a map that no mission names, which is left to say who owns what.
void check_absent_owners(const MapSurvey& survey, Reporter out) {
    const BattlefieldMap& map = survey.map;
    std::set<int> owners;
    for (const Spawn& spawn : map.spawns) owners.insert(spawn.player_id);
    for (const Structure& structure : map.structures) owners.insert(structure.player_id);
    const bool has_seats = !owners.empty() && *owners.rbegin() > 0;
    if (survey.in_missions || !has_seats) return;
    for (const UndeadZone& zone : map.undead_zones) owners.insert(zone.owner_id);
    for (const Trap& trap : map.traps) {
        if (trap.trigger != Trigger::Ai || trap.owner_id <= 0 || owners.contains(trap.owner_id)) continue;
        out.add(trap.pointer + "/owner_id",
                fmt::format("{} waits for player {}, who has nothing on this map", ticked(trap.id), trap.owner_id),
                "use the `player_id` of an AI's troops or barracks");
    }
}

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
    .check = check_absent_owners,
};

void check_neutral_ai_traps(const MapSurvey& survey, Reporter out) {
    if (survey.in_missions) return;
    for (const Trap& trap : survey.map.traps) {
        if (trap.trigger != Trigger::Ai || trap.owner_id > 0) continue;
        out.add(trap.pointer + "/owner_id",
                fmt::format("{} waits for its AI owner, but it is neutral, so it never fires", ticked(trap.id)),
                R"(set `owner_id` to an AI player, or use "trigger": "zone")");
    }
}

}  // namespace

constexpr Rule ai_trap_never_fires{
    .id = RuleId("ai-trap-never-fires"),
    .summary = "An `ai` trap's owner is neutral, human or absent, and no script fires it.",
    .why = "Only an AI owner fires such a trap by itself, so its boulders never roll.",
    .bad = R"({"rockfall_traps": [{"release": [32, 25], "target": [32, 38], "trigger": "ai"}]})",
    .mended = R"({"rockfall_traps": [{"release": [32, 25], "target": [32, 38], "trigger": "ai", "owner_id": 2}]})",
    .setting = example::ridge,
    .check = check_neutral_ai_traps,
};

Rules trap_field_rules() {
    return {&trap_point_unreadable, &trap_without_aim,    &trap_harmless,
            &duplicate_trap_id,     &ai_trap_never_fires, &trap_owner_absent};
}

Rules trap_id_rules() {
    static const Rule duplicate_of_cache = for_maps(duplicate_trap_id, check_ids_against_caches);
    return {&duplicate_of_cache, &reserved_trap_id};
}

}  // namespace deadfall
