// What the game silently does with the entries that stand on the ground.
#include <fmt/core.h>

#include <algorithm>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/rule_ids.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {

constexpr Rule unknown_unit{
    .id = RuleId("unknown-unit"),
    .severity = Severity::Warning,
    .summary = "A unit type is unlike any that deadfall knows.",
    .why =
        "The game drops a troop of a type that it does not have. It keeps adding types, so this is only a warning; a "
        "slip for a known type is a dropped-entry.",
    .bad = R"({"spawns": [{"type": "dragon", "x": 10, "z": 10}]})",
    .mended = R"({"spawns": [{"type": "elephant", "x": 10, "z": 10}]})",
    .setting = example::plain,
};

namespace {

void check_unit_name(const std::string& name, const std::string& pointer, Part part, Diagnostics& out) {
    const Shape& types = game::unit_types();
    if (match_choice(name, types)) return;
    if (closest(name, types.choices)) {
        suggest(report(out, dropped_entry, pointer, ticked(name) + " is no unit type, so the game drops the troop", ""),
                name, types.choices, part);
        return;
    }
    report(out, unknown_unit, pointer,
           ticked(name) + " is no unit type that we know, and the game drops troops of unknown types",
           "unless a later revision has added it, use " + listed(types.choices, "or"))
        .part = part;
}

void check_spawn(const Json& entry, const std::string& pointer, Diagnostics& out) {
    if (!match_choice(entry["type"].text(), game::structure_types())) check_unit_type(entry, pointer, out);
    const Json& player = entry["player_id"];
    if (!player.is_null() && !player.is_integer()) {
        reword(out, rule_id::wrong_type, pointer + "/player_id",
               "`player_id` is not a whole number, so the game uses 0, which is no seat",
               "give a seat's number, or -1 for neutral");
    }
    check_xz_points(entry, pointer, "patrol_waypoints", out);
    if (match_choice(entry["behavior"].text(), game::behaviours()) == "patrol" &&
        entry["patrol_waypoints"].items().empty()) {
        report(out, ignored_value, pointer + "/patrol_waypoints",
               "this troop has no `patrol_waypoints`, so it does not patrol",
               R"(add "patrol_waypoints": [{"x": X, "z": Z}, ...])");
    }
}

void check_prop(const Json& entry, const std::string& pointer, Diagnostics& out) {
    const std::string& type = entry["type"].text();
    if (!match_choice(type, game::prop_types())) {
        report(
            out, dropped_entry, pointer + "/type",
            (type.empty() ? "this prop names no `type`" : ticked(type) + " is no prop type") + ", so the game drops it",
            "use " + listed(game::prop_types().choices, "or"));
    }
}

// A near miss, or a word of a unit's name, as `skeleton` and `priests` are.
bool is_like_a_unit(std::string_view key) {
    const std::vector<std::string_view>& units = game::unit_types().choices;
    return closest(key, units) || std::any_of(units.begin(), units.end(), [&](std::string_view unit) {
               return closest(key, split(unit, '_')).has_value();
           });
}

void check_wave_counts(const Json& counts, const std::string& pointer, bool only_counts, Diagnostics& out) {
    for (const JsonMember& member : counts.members()) {
        if (!only_counts && !member.value.is_number()) continue;
        const std::string at = child_pointer(pointer, member.key);
        if (!match_choice(member.key, game::unit_types())) {
            // Beside `trigger`, a number under a key unlike any unit may be a setting that we do not know.
            if (only_counts || is_like_a_unit(member.key)) {
                check_unit_name(member.key, at, Part::Key, out);
            }
        } else if (member.value.is_integer() && member.value.integer() <= 0) {
            report(out, ignored_value, at,
                   fmt::format("a count of {} raises no {}", member.value.integer(), ticked(member.key)),
                   "give a count above 0: a zone with no waves left gets 2 skeleton swordsmen, an archer and a grave "
                   "priest");
        }
    }
}

void check_undead(const BattlefieldMap& map, Diagnostics& out) {
    for_each_entry(map.source, "", "undead_zones", [&](const Json& zone, const std::string& zone_pointer) {
        for_each_entry(zone, zone_pointer, "waves", [&](const Json& wave, const std::string& pointer) {
            check_wave_counts(wave, pointer, false, out);
            check_wave_counts(wave["units"], pointer + "/units", true, out);
        });
    });
}

}  // namespace

void check_unit_type(const Json& entry, const std::string& pointer, Diagnostics& out) {
    if (trimmed(entry["type"].text()).empty()) {
        report(out, dropped_entry, pointer + "/type", "this troop names no `type`, so the game drops it",
               R"(add one, such as "type": "swordsman")");
    } else {
        check_unit_name(entry["type"].text(), pointer + "/type", Part::Value, out);
    }
}

void check_thing_fields(const BattlefieldMap& map, Diagnostics& out) {
    for_each_entry(map.source, "", "spawns",
                   [&](const Json& entry, const std::string& pointer) { check_spawn(entry, pointer, out); });
    for_each_entry(map.source, "", "world_props",
                   [&](const Json& entry, const std::string& pointer) { check_prop(entry, pointer, out); });
    check_undead(map, out);
}

}  // namespace deadfall
