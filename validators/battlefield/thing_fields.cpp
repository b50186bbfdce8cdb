// What the game silently does with the entries that stand on the ground.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/core/portable_math.hpp"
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

constexpr double wall_lattice_m = 2;

constexpr Rule duplicate_id{
    .id = RuleId("duplicate-id"),
    .severity = Severity::Warning,
    .summary = "Two entries of one list have the same id.",
    .why =
        "The game accepts both, but whatever refers to the id can mean only one of them. Among forests this is a note, "
        "since several circles often make one wood.",
    .bad = R"({"undead_zones": [{"id": "crypt", "x": 10, "z": 10}, {"id": "crypt", "x": 50, "z": 50}]})",
    .mended = R"({"undead_zones": [{"id": "crypt", "x": 10, "z": 10}, {"id": "barrow", "x": 50, "z": 50}]})",
    .setting = example::plain,
};

constexpr Rule diagonal_wall{
    .id = RuleId("diagonal-wall"),
    .severity = Severity::Warning,
    .summary = "A wall runs along neither x nor z.",
    .why = "The game builds it from `start` along its longer axis, so it does not reach `end` and leaves a gap.",
    .bad = R"({"structures": [{"type": "wall_segment", "start": [10, 10], "end": [30, 20]}]})",
    .mended = R"({"structures": [{"type": "wall_segment", "start": [10, 10], "end": [30, 10]}]})",
    .setting = example::plain,
};

constexpr Rule wall_snapped{
    .id = RuleId("wall-snapped"),
    .severity = Severity::Note,
    .summary = "A wall's length is not a multiple of 2 m.",
    .why = "The game snaps the ends of walls to a 2 m lattice, so this one comes out longer or shorter.",
    .bad = R"({"structures": [{"type": "wall_segment", "start": [10, 10], "end": [15, 10]}]})",
    .mended = R"({"structures": [{"type": "wall_segment", "start": [10, 10], "end": [16, 10]}]})",
    .setting = example::plain,
};

constexpr Rule prop_rotation_in_degrees{
    .id = RuleId("prop-rotation-in-degrees"),
    .severity = Severity::Note,
    .summary = "A prop's rotation is more than a full turn.",
    .why =
        "The game takes a prop's `rotation` in radians, unlike every other rotation. It is only a note because many of "
        "the game's own maps do the same.",
    .bad = R"({"world_props": [{"type": "tent", "x": 10, "z": 10, "rotation": 90}]})",
    .mended = R"({"world_props": [{"type": "tent", "x": 10, "z": 10, "rotation": 1.571}]})",
    .setting = example::plain,
};

constexpr Rule unknown_zone{
    .id = RuleId("unknown-zone"),
    .summary = "A victory objective names an undead zone that the map does not have.",
    .why = "The objective can never be met, so the match cannot be won.",
    .bad = R"({"undead_zones": [{"id": "crypt", "x": 10, "z": 10}],
 "victory": {"type": "undead_zones", "undead_objectives": [{"type": "clear_undead_zone", "zone_id": "tomb"}]}})",
    .mended = R"({"undead_zones": [{"id": "crypt", "x": 10, "z": 10}],
 "victory": {"type": "undead_zones", "undead_objectives": [{"type": "clear_undead_zone", "zone_id": "crypt"}]}})",
    .setting = example::plain,
};

constexpr Rule not_a_skirmish{
    .id = RuleId("not-a-skirmish"),
    .severity = Severity::Note,
    .summary = "A map that the skirmish menu would list has too few seats, or a seat with no barracks.",
    .why =
        "A skirmish needs two seats, or one and an undead zone, and is won by destroying barracks. A map for missions "
        "alone can say `\"skirmish_hidden\": true`.",
    .bad = R"({"structures": [{"type": "barracks", "x": 10, "z": 10, "player_id": 1}]})",
    .mended = R"({"structures": [{"type": "barracks", "x": 10, "z": 10, "player_id": 1},
                {"type": "barracks", "x": 54, "z": 54, "player_id": 2}]})",
    .setting = example::plain,
};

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

void check_wall(const MapFrame& frame, const Structure& wall, Vec2 end, Diagnostics& out) {
    const Vec2 run = end - wall.at;
    const bool along_x = std::abs(run.x) >= std::abs(run.z);
    const double long_m = std::abs(along_x ? run.x : run.z);
    if (std::abs(along_x ? run.z : run.x) >= wall_lattice_m) {
        const Vec2 built_end = wall.at + (along_x ? Vec2{run.x, 0} : Vec2{0, run.z});
        report(out, diagonal_wall, wall.pointer + "/end",
               fmt::format("this wall is diagonal, so the game builds it along {} and ends it at {}",
                           along_x ? "x" : "z", frame.text_of(built_end)),
               "build it as steps, each along x or z");
    } else if (const double snapped_m = std::round(long_m / wall_lattice_m) * wall_lattice_m;
               std::abs(long_m - snapped_m) > 0.01) {
        report(out, wall_snapped, wall.pointer + "/end",
               fmt::format("this wall is {} m long, and the game snaps its ends to a 2 m lattice", decimal(long_m)),
               "make its length a multiple of 2 m");
    }
}

void check_prop(const Json& entry, const std::string& pointer, Diagnostics& out) {
    const std::string& type = entry["type"].text();
    if (!match_choice(type, game::prop_types())) {
        report(
            out, dropped_entry, pointer + "/type",
            (type.empty() ? "this prop names no `type`" : ticked(type) + " is no prop type") + ", so the game drops it",
            "use " + listed(game::prop_types().choices, "or"));
    } else if (const double turn = entry["rotation"].number(); std::abs(turn) > 2 * portable::pi + 0.01) {
        report(out, prop_rotation_in_degrees, pointer + "/rotation",
               fmt::format("the game takes this rotation of {} as radians", json_line(entry["rotation"])),
               fmt::format("for that many degrees, write {}",
                           decimal(portable::radians(game::bounded(entry["rotation"])), 3)));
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
    std::vector<std::string_view> ids;
    for (const UndeadZone& zone : map.undead_zones) ids.emplace_back(zone.id);
    std::sort(ids.begin(), ids.end());
    std::size_t unknown = 0;
    for_each_entry(
        map.source["victory"], "/victory", "undead_objectives", [&](const Json& objective, const std::string& pointer) {
            const std::string_view id = trimmed(objective["zone_id"].text());
            if (id.empty() || std::binary_search(ids.begin(), ids.end(), id)) return;
            Diagnostic& found =
                report(out, unknown_zone, pointer + "/zone_id", "the map has no undead zone called " + ticked(id),
                       "use the `id` of an entry of `undead_zones`");
            const auto meant = ++unknown <= most_suggestions ? closest(id, ids) : std::nullopt;
            if (meant) found.help = "did you mean " + ticked(*meant) + "?";
        });
}

void check_ids(const BattlefieldMap& map, Diagnostics& out) {
    std::map<std::string_view, std::string> first_with;
    Severity severity = duplicate_id.severity;
    const auto check = [&](std::string_view id, const std::string& pointer) {
        if (id.empty()) return;
        const auto [first, is_new] = first_with.emplace(id, pointer);
        if (is_new) return;
        report(out, duplicate_id, pointer + "/id", fmt::format("{} is already the id of {}", ticked(id), first->second),
               "give each its own id")
            .severity = severity;
    };
    // From the model, since the game names a zone that has no id.
    for (const UndeadZone& zone : map.undead_zones) check(zone.id, zone.pointer);
    for (const std::string_view section : {"forests", "rafts", "fords", "spawns", "structures"}) {
        first_with.clear();
        // The game's own maps give one id to all the circles that make up a wood.
        severity = section == "forests" ? Severity::Note : duplicate_id.severity;
        for_each_entry(map.source, "", section, [&](const Json& entry, const std::string& pointer) {
            check(trimmed(entry["id"].text()), pointer);
        });
    }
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
    for (const Structure& structure : map.structures) {
        if (structure.wall_end) check_wall(map.frame, structure, *structure.wall_end, out);
    }
    check_undead(map, out);
    check_ids(map, out);
}

void check_seats(const BattlefieldMap& map, Diagnostics& out) {
    if (!map.source.is_object() || map.source["skirmish_hidden"].boolean()) return;
    struct Seat {
        std::string pointer;
        bool has_base = false;
    };
    std::map<int, Seat> seats;
    for (const Structure& structure : map.structures) {
        if (structure.player_id <= 0) continue;
        seats.try_emplace(structure.player_id, Seat{structure.pointer}).first->second.has_base |= structure.is_base();
    }
    for (const Spawn& spawn : map.spawns) {
        if (spawn.player_id > 0) seats.try_emplace(spawn.player_id, Seat{spawn.pointer});
    }
    if (seats.size() < (map.undead_zones.empty() ? 2U : 1U)) {
        report(out, not_a_skirmish, "/structures",
               fmt::format("the map has {}, too few for a skirmish", counted(seats.size(), "seat")),
               "give two players a barracks each, with `player_id` 1 and 2");
        return;
    }
    for (const auto& [player, seat] : seats) {
        if (seat.has_base) continue;
        report(out, not_a_skirmish, seat.pointer + "/player_id",
               fmt::format("player {} has a seat but no barracks", player), "add one to `structures`");
    }
}

Rules thing_field_rules() {
    return {&unknown_unit, &duplicate_id,  &diagonal_wall, &wall_snapped, &prop_rotation_in_degrees,
            &unknown_zone, &not_a_skirmish};
}

}  // namespace deadfall
