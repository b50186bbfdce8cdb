// What the game silently does with the entries that stand on the ground.
#include <fmt/core.h>

#include <algorithm>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/document.hpp"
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
        "slip for a known type is a dropped-entry. The `game` key of .deadfall.json declares new ones.",
    .bad = R"({"spawns": [{"type": "dragon", "x": 10, "z": 10}]})",
    .mended = R"({"spawns": [{"type": "elephant", "x": 10, "z": 10}]})",
    .setting = example::plain,
};

namespace {

void check_unit_name(const std::string& name, const std::string& pointer, Part part, const Shape& types,
                     Diagnostics& out) {
    if (match_choice(name, types)) return;
    if (closest(name, types.choices)) {
        const std::string why =
            lower_case(name) == closest(name, types.choices) ? ": in a mission, letter case counts" : "";
        suggest(report(out, dropped_entry, pointer,
                       ticked(name) + " is no unit type, so the game drops the troop" + why, ""),
                name, types.choices, part);
        return;
    }
    report(out, unknown_unit, pointer,
           ticked(name) + " is no unit type that we know, and the game drops troops of unknown types",
           how_to_declare("units", name))
        .part = part;
}

void check_commander_id(const Json& entry, const std::string& pointer, const Game& game, Diagnostics& out) {
    const std::string& id = entry["commander_id"].text();
    const UnitType* type = game.unit(lower_case(trimmed(entry["type"].text())));
    const UnitType* named = game.unit(lower_case(trimmed(id)));
    if (id.empty() || type == nullptr) return;
    if (!type->commander) {
        report(out, ignored_value, pointer + "/commander_id",
               ticked(type->name) + " is no commander, so the game ignores its `commander_id`",
               "give it a commander's `type`, or take the key out");
    } else if (named == nullptr || !named->commander) {
        suggest(report(out, ignored_value, pointer + "/commander_id",
                       ticked(id) + " is no commander that we know, and the game ignores an unknown one",
                       how_to_declare("commanders", id)),
                id, game.commander_names.choices);
    }
}

void check_spawn(const Json& entry, const std::string& pointer, const Game& game, Diagnostics& out) {
    if (!match_choice(entry["type"].text(), game.structure_names))
        check_unit_type(entry, pointer, game.unit_names, out);
    check_commander_id(entry, pointer, game, out);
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

void check_prop(const Json& entry, const std::string& pointer, const Game& game, Diagnostics& out) {
    const std::string& type = entry["type"].text();
    if (game.prop(type) == nullptr) {
        report(
            out, dropped_entry, pointer + "/type",
            (type.empty() ? "this prop names no `type`" : ticked(type) + " is no prop type") + ", so the game drops it",
            "use " + listed(game.prop_names.choices, "or") +
                (type.empty() ? "" : "; " + how_to_declare("props", type)));
    }
}

// A near miss, or a word of a unit's name, as `skeleton` and `priests` are.
bool is_like_a_unit(std::string_view key, const std::vector<std::string_view>& units) {
    return closest(key, units) || std::any_of(units.begin(), units.end(), [&](std::string_view unit) {
               return closest(key, split(unit, '_')).has_value();
           });
}

void check_wave_counts(const Json& counts, const std::string& pointer, bool only_counts, const Shape& units,
                       Diagnostics& out) {
    for (const JsonMember& member : counts.members()) {
        if ((!only_counts && !member.value.is_number()) || is_switched_off(member.key)) continue;
        const std::string at = child_pointer(pointer, member.key);
        if (!match_choice(member.key, units)) {
            // Beside `trigger`, a number under a key unlike any unit may be a setting that we do not know.
            if (only_counts || is_like_a_unit(member.key, units.choices)) {
                check_unit_name(member.key, at, Part::Key, units, out);
                // Of two equal keys the game keeps one, so renaming this one would lose a count.
                if (const auto meant = closest(member.key, units.choices); meant && counts.has(*meant))
                    out.back().fix.reset();
            }
        } else if (member.value.is_integer() && member.value.integer() <= 0) {
            report(out, ignored_value, at,
                   fmt::format("a count of {} raises no {}", member.value.integer(), ticked(member.key)),
                   "give a count above 0: a zone with no waves left gets 2 skeleton swordsmen, an archer and a grave "
                   "priest");
        }
    }
}

void check_rain(const Json& intensity, Diagnostics& out) {
    static const Shape words = shape::choice({"light", "medium", "heavy"});
    if (!intensity.is_text() || match_choice(intensity.text(), words) || parse_number(trimmed(intensity.text())))
        return;
    suggest(reword(out, rule_id::unknown_value, "/rain/intensity",
                   "`intensity` cannot be " + ticked(intensity.text()) + ", so the game ignores it",
                   "use a number from 0 to 1, `light`, `medium` or `heavy`"),
            intensity.text(), words.choices);
}

void check_undead(const BattlefieldMap& map, Diagnostics& out) {
    for_each_entry(map.source, "", "undead_zones", [&](const Json& zone, const std::string& zone_pointer) {
        for_each_entry(zone, zone_pointer, "waves", [&](const Json& wave, const std::string& pointer) {
            check_wave_counts(wave, pointer, false, map.game->unit_names, out);
            check_wave_counts(wave["units"], pointer + "/units", true, map.game->unit_names, out);
        });
    });
}

}  // namespace

void check_unit_type(const Json& entry, const std::string& pointer, const Shape& names, Diagnostics& out) {
    if (trimmed(entry["type"].text()).empty()) {
        report(out, dropped_entry, pointer + "/type", "this troop names no `type`, so the game drops it",
               R"(add one, such as "type": "swordsman")");
    } else {
        check_unit_name(entry["type"].text(), pointer + "/type", Part::Value, names, out);
    }
}

void check_thing_fields(const BattlefieldMap& map, Diagnostics& out) {
    for_each_entry(map.source, "", "spawns",
                   [&](const Json& entry, const std::string& pointer) { check_spawn(entry, pointer, *map.game, out); });
    for_each_entry(map.source, "", "world_props",
                   [&](const Json& entry, const std::string& pointer) { check_prop(entry, pointer, *map.game, out); });
    for (const Structure& wall : map.structures) {
        if (!wall.wall_end) continue;
        for (const std::string& end : {wall.pointer + "/start", wall.pointer + "/end"}) {
            check_pair(*value_at(map.source, end), end, "refuses the map", out);
        }
    }
    check_rain(map.source["rain"]["intensity"], out);
    check_undead(map, out);
}

}  // namespace deadfall
