// What the game refuses, logs or silently changes in a map file. Each mistake must give exactly one finding.
#include "libgen/core/rng.hpp"
#include "tests/map_lint/lint.hpp"
#include "validators/battlefield/examples.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

constexpr std::string_view plain = example::plain.text;
constexpr std::string_view ridge = example::ridge.text;

// A trap that hits, with more keys.
std::string trap_with(std::string_view keys) {
    return R"("rockfall_traps": [{"release": [32, 25], "target": [32, 38], )" + std::string(keys) + "}]";
}

void collect_values(Json& value, std::vector<Json*>& all) {
    all.push_back(&value);
    for (const JsonMember& member : value.members()) collect_values(*value.find(member.key), all);
    for (const Json& item : value.items()) collect_values(const_cast<Json&>(item), all);  // NOLINT: `value` is ours
}

}  // namespace

TEST_CASE("what the game refuses to load is an error") {
    // clang-format off
    check_mistakes(plain, {
        {R"("buildings": [])", "error retired-key /buildings", "structures"},
        {R"("walls": [])", "error retired-key /walls", "wall_segment"},
        {R"("grid": {"width": 0, "height": 64})", "error invalid-grid /grid/width"},
        {R"("grid": {"tile_size": -1})", "error invalid-grid /grid/tile_size"},
        {R"("grid": {"width": 8194})", "error map-too-large /grid/width", "8193"},
        {R"("spawns": [{"type": " Village", "x": 5, "z": 5}])", "error building-in-spawns /spawns/0/type"},
        {R"("structures": {})", "error invalid-structure /structures"},
        {R"("structures": [7])", "error invalid-structure /structures/0"},
        {R"("structures": [{"type": "archer", "x": 5, "z": 5}])", "error invalid-structure /structures/0/type", "spawns"},
        {R"("structures": [{"type": "baracks", "x": 5, "z": 5}])", "error invalid-structure /structures/0/type", "`barracks`"},
        {R"("structures": [{"type": "home", "x": "5", "z": 5}])", "error invalid-structure /structures/0/x"},
        {R"("structures": [{"type": "home", "x": 5}])", "error invalid-structure /structures/0/z"},
        {R"("structures": [{"type": "home"}])", "error invalid-structure /structures/0/x", "no position"},
        {R"("structures": [{"type": "wall_segment", "start": {"x": 4, "z": 4}, "end": [8, 4]}])", "error invalid-structure /structures/0/start", "[x, z]"},
        {R"("structures": [{"type": "wall_segment", "start": [4, 4]}])", "error invalid-structure /structures/0/end"},
    });
    // clang-format on
    CHECK(lines_of(lint_map("[]")) == Lines{"error invalid-value "});
}

TEST_CASE("what the game drops is an error") {
    // clang-format off
    check_mistakes(plain, {
        {R"("spawns": [{"type": "swordman", "x": 5, "z": 5}])", "error dropped-entry /spawns/0/type", "`swordsman`"},
        {R"("spawns": [{"x": 5, "z": 5}])", "error dropped-entry /spawns/0/type"},
        {R"("spawns": [7])", "error dropped-entry /spawns/0"},
        {R"("rockfall_traps": {"release": [5, 5], "target": [9, 9]})", "error dropped-entry /rockfall_traps", "[ and ]"},
        {R"("world_props": [{"type": "Tent", "x": 5, "z": 5}])", "error dropped-entry /world_props/0/type", "`tent`"},
        {R"("forests": [{"x": 5, "z": 5, "radius": 0}])", "error dropped-entry /forests/0/radius"},
        {R"("scouted_areas": [{"x": 5, "z": 5, "radius": -1}])", "error dropped-entry /scouted_areas/0/radius"},
        {R"("rafts": [{"id": "ferry"}])", "error dropped-entry /rafts/0/position"},
        {R"("rivers": [{"start": [5, 5], "end": [5, 5.001]}])", "error dropped-entry /rivers/0/end"},
        {R"("rivers": [{"start": {"x": 5, "z": 5}, "end": [5, 60]}])", "error dropped-entry /rivers/0/start", "[5, 5]"},
        {R"("rivers": [{"shape": "ring", "x": 30, "z": 30}])", "error dropped-entry /rivers/0/radius"},
        {R"("roads": [{"start": [5, 5]}])", "error dropped-entry /roads/0/end"},
        {R"("roads": [{"start": [5, 5], "waypoints": [{"x": 9, "z": 9}], "end": [5, 60]}])", "error dropped-entry /roads/0/waypoints/0"},
        {R"("undead_zones": [{"x": 9, "z": 9, "waves": [{"skeleton_archr": 2}]}])", "error dropped-entry /undead_zones/0/waves/0/skeleton_archr"},
        {R"("undead_zones": [{"x": 9, "z": 9, "waves": [{"skeletons": 2}]}])", "warning unknown-unit /undead_zones/0/waves/0/skeletons"},
        {R"("undead_zones": [{"x": 9, "z": 9, "waves": [{"wolf": 2, "delay": 2}]}])", ""},
    });
    // clang-format on
}

TEST_CASE("what the game silently changes is a warning that says what it uses instead") {
    // clang-format off
    check_mistakes(plain, {
        {R"("coord_system": "metres")", "warning unknown-value /coord_system", "grid"},
        {R"("max_troops_per_player": 2.5)", "warning wrong-type /max_troops_per_player", "500"},
        {R"("hill_rockfall_caches": "false")", "warning wrong-type /hill_rockfall_caches", "true"},
        {R"("terrain": {})", "warning wrong-type /terrain"},
        {R"("biome": {"ground_type": "lava"})", "warning unknown-value /biome/ground_type", "forest_mud"},
        {R"("victory": {"type": "points"})", "warning unknown-value /victory/type", "elimination"},
        {R"("rain": {"intensity": "0.4"})", ""},
        {R"("rain": {"intensity": "havy"})", "warning unknown-value /rain/intensity", "`heavy`"},
        {R"("structures": [{"type": "wall_segment", "start": [4, 0, 4], "end": [20, 0]}])", "warning misread-point /structures/0/start", "[4, 4]"},
        {R"("spawns": [{"type": "archer", "x": 5, "z": 5, "commander_id": "carthage_maharbal"}])", "warning ignored-value /spawns/0/commander_id", "no commander"},
        {R"("terrain": [{"type": "flat", "x": 30}])", "warning missing-key /terrain/0/z", "0"},
        {R"("time_of_day": "dusk")", "warning unknown-value /time_of_day", "day"},
        {R"("spawns": [{"type": "archer", "x": 5, "z": 5, "owner_id": 1}])", "warning misspelt-key /spawns/0/owner_id", "`player_id`"},
        {R"("spawns": [{"type": "archer", "x": 5, "z": 5, "owner_id": 1, "player_id": 1}])", ""},
        {R"("traps": [{"release": [32, 25], "target": [32, 38]}])", "warning misspelt-key /traps", "`rockfall_traps`"},
        {R"("traps": [{"type": "pit"}])", ""},
        {R"("terain": [])", "warning misspelt-key /terain", "`terrain`"},
        {R"("spawns": [{"type": "archer", "x": 5, "z": 5, "playerId": 1}])", "warning misspelt-key /spawns/0/playerId", "`player_id`"},
        {R"("spawns": [{"type": "archer", "x": 5}])", "warning missing-key /spawns/0/z", "0"},
        {R"("spawns": [{"type": "archer", "X": 5, "z": 5}])", "warning misspelt-key /spawns/0/X"},
        {R"("spawns": [{"type": "dragon", "x": 5, "z": 5}])", "warning unknown-unit /spawns/0/type"},
        {R"("spawns": [{"type": "archer", "x": 5, "z": 5, "player_id": 1.5}])", "warning wrong-type /spawns/0/player_id", "uses 0"},
        {R"("spawns": [{"type": "archer", "x": 5, "z": 5, "nation": "gaul"}])", "warning unknown-value /spawns/0/nation"},
        {R"("spawns": [{"type": "archer", "x": 5, "z": 5, "behavior": "roam"}])", "warning unknown-value /spawns/0/behavior"},
        {R"("spawns": [{"type": "archer", "x": 5, "z": 5, "behavior": "patrol"}])", "warning ignored-value /spawns/0/patrol_waypoints"},
        {R"("spawns": [{"type": "archer", "x": 5, "z": 5, "patrol_waypoints": [[9, 9]]}])", "warning wrong-type /spawns/0/patrol_waypoints/0", R"({"x": 9, "z": 9})"},
        {R"("spawns": [{"type": "archer", "x": 5, "z": 5, "guard_radius": 90}])", "warning out-of-range /spawns/0/guard_radius", "60"},
        {R"("structures": [{"type": "wall_segment", "start": [4, 4], "end": [20, 10]}])", "warning diagonal-wall /structures/0/end", "(20, 4)"},
        {R"("terrain": [{"type": "mountian", "x": 30, "z": 30}])", "warning unknown-value /terrain/0/type", "levels the ground"},
        {R"("terrain": [{"type": "mountain", "x": 30, "z": 30, "width": 30}])", "warning ignored-value /terrain/0/width"},
        {R"("terrain": [{"type": "lake", "x": 30, "z": 30, "height": 2}])", "warning ignored-value /terrain/0/height"},
        {R"("terrain": [{"type": "flat", "x": 30, "z": 30, "entrances": [{"x": 25, "z": 30}]}])", "warning ignored-value /terrain/0/entrances"},
        {R"("lakes": [{"x": 30, "z": 30, "shape": "Round"}])", "warning unknown-value /lakes/0/shape", "round"},
        {R"("lakes": [{"x": 30, "z": 30, "radius": 0}])", "warning out-of-range /lakes/0/radius", "8 m"},
        {R"("lakes": [{"x": 30, "z": 30, "radius": 20}], "rivers": [{"start": [25, 30], "end": [35, 30]}])", "warning ignored-value /rivers/0"},
        {R"("roads": [{"start": [5, 0, 30], "end": [60, 30]}])", "warning misread-point /roads/0/start", "[5, 30]"},
        {R"("rivers": [{"start": [32, 0], "end": [32, 63], "width": 6}], "rafts": [{"position": [32, 9], "speed": 9}])", "warning out-of-range /rafts/0/speed", "6"},
        {R"("rivers": [{"start": [32, 0], "end": [32, 63]}], "fords": [{"position": [32, 9], "length": 2}])", "warning out-of-range /fords/0/length", "4"},
        {R"("undead_zones": [{"x": 9, "z": 9, "anchor_type": "Ruins"}])", "warning unknown-value /undead_zones/0/anchor_type"},
        {R"("undead_zones": [{"x": 9, "z": 9, "waves": [{"units": {"wolf": 0}}]}])", "warning ignored-value /undead_zones/0/waves/0/units/wolf"},
        {R"("undead_zones": [{"x": 9, "z": 9}, {"id": "undead_zone_1", "x": 40, "z": 9}])", "warning duplicate-id /undead_zones/1/id"},
    });
    check_mistakes(example::river.text, {
        {R"("bridges": [{"start": [26, 32]}])", "warning missing-key /bridges/0/end", "centre"},
    });
    // clang-format on
}

TEST_CASE("a hill's shape and entrances are read as the game reads them") {
    const auto hill = [](std::string_view keys) {
        return R"("hill_rockfall_caches": false, "terrain": [{"type": "hill", "x": 44, "z": 32, "radius": 12, )" +
               std::string(keys) + "}]";
    };
    const std::string entered = R"("entrances": [{"x": 32, "z": 32}], )";
    // clang-format off
    check_mistakes(plain, {
        {hill(R"("height": 8)"), "warning hill-without-entrance /terrain/0/entrances", "-x"},
        {hill(R"("entrances": [[32, 32]])"), "warning wrong-type /terrain/0/entrances/0", R"({"x": 32, "z": 32})"},
        {hill(R"("entrances": [{"x": 44, "z": 32}])"), "error entrance-without-ramp /terrain/0/entrances/0", "centre"},
        {hill(R"("entrances": [{"x": 70, "z": 32}])"), "error entrance-without-ramp /terrain/0/entrances/0", "off the grid"},
        {hill(entered + R"("shape": "star")"), "warning unknown-value /terrain/0/shape", "blob"},
        {hill(entered + R"("shape": " ring")"), "warning unknown-value /terrain/0/shape", "spaces"},
        {hill(entered + R"("shape": "path")"), "warning ignored-value /terrain/0/points", "blob"},
        {hill(entered + R"("shape": "painted", "cells": [])"), "warning ignored-value /terrain/0/cells", "blob"},
        {hill(entered + R"("shape": "MOUND")"), ""},
    });
    // clang-format on
}

TEST_CASE("each field of a trap is held to the game's type and range") {
    // clang-format off
    check_mistakes(ridge, {
        {trap_with(R"("trigger": " AI_Defender", "owner_id": 2)"), ""},
        {trap_with(R"("trigger": "scriptd")"), "warning unknown-value /rockfall_traps/0/trigger", "`scripted`"},
        {trap_with(R"("casualty_fraction": 22)"), "warning out-of-range /rockfall_traps/0/casualty_fraction", "0.22"},
        {trap_with(R"("boulders": 30)"), "warning out-of-range /rockfall_traps/0/boulders", "24"},
        {trap_with(R"("boulders": 2.5)"), "warning wrong-type /rockfall_traps/0/boulders", "5"},
        {trap_with(R"("radius": "6")"), "warning wrong-type /rockfall_traps/0/radius", "8"},
        {trap_with(R"("spread": -1)"), "warning out-of-range /rockfall_traps/0/spread", "0"},
        {trap_with(R"("interval": -1)"), "warning out-of-range /rockfall_traps/0/interval", "0"},
        {trap_with(R"("boulder_radius": 0.1)"), "warning out-of-range /rockfall_traps/0/boulder_radius", "0.3"},
        {trap_with(R"("damage": -5)"), "warning out-of-range /rockfall_traps/0/damage", "0"},
        {trap_with(R"("rearm": -5)"), "warning out-of-range /rockfall_traps/0/rearm", "0"},
        {trap_with(R"("ai_min_targets": 0)"), "warning out-of-range /rockfall_traps/0/ai_min_targets", "1"},
        {trap_with(R"("trigger": "ai")"), "error ai-trap-never-fires /rockfall_traps/0/owner_id", "neutral"},
        {trap_with(R"("trigger": "ai", "owner_id": "2")"), "error ai-trap-never-fires /rockfall_traps/0/owner_id"},
        {trap_with(R"("trigger": "ai", "ownerId": 2)"), "error ai-trap-never-fires /rockfall_traps/0/ownerId", "`owner_id`"},
        {trap_with(R"("id": "hill_cache_3")"), "warning reserved-trap-id /rockfall_traps/0/id"},
        {trap_with(R"("id": "rockfall_2"}, {"release": [30, 25], "target": [30, 38])"), "error duplicate-trap-id /rockfall_traps/1/id"},
        {R"("rockfall_traps": [{"release": [32, 9, 25], "target": {"x": 32, "z": 38}}])", ""},
        {R"("rockfall_traps": [{"release": [32, 25]}])", "error trap-point-unreadable /rockfall_traps/0/target", "drops"},
        {R"("rockfall_traps": [{"release": [32, 25], "traget": [32, 38]}])", "error trap-point-unreadable /rockfall_traps/0/traget", "`target`"},
        {R"("rockfall_traps": [{"release": [32], "target": [32, 38]}])", "error trap-point-unreadable /rockfall_traps/0/release"},
        {R"("rockfall_traps": [{"release": {}, "target": [32, 38]}])", "error trap-point-unreadable /rockfall_traps/0/release", "0"},
        {R"("rockfall_traps": [{"release": ["32", 25], "target": [32, 38]}])", "error trap-point-unreadable /rockfall_traps/0/release/0"},
        {R"("rockfall_traps": [{"release": [32, 38], "target": [32, 38]}])", "warning trap-without-aim /rockfall_traps/0/release"},
    });
    // clang-format on
}

TEST_CASE("a list past its limit is refused with one finding") {
    std::string points = "[1, 1]";
    for (std::size_t count = 0; count < limits::map_line_points; ++count) points += ",[1, 1]";
    check_finding(lint_map(R"({"spawns": [{"type": "archer", "x": 5, "z": 5, "patrol_waypoints": [)" + points + "]}]}"),
                  {{}, "error map-too-large /spawns", "65536"});
    Diagnostics found;
    check_mission_file(
        parse_json("mission.json", R"({"ai_setups": [{"waves": [{"entry_points": [)" + points + "]}]}]}"), {}, found);
    check_finding(found, {{}, "error past-limit ", "100000"});
}

TEST_CASE("a runaway list of points is refused where it passes the limit, and a long list of numbers is read") {
    const auto list_of = [](std::string_view item, int count) {
        std::string text = "[";
        for (int index = 0; index < count; ++index) text.append(item).append(index + 1 < count ? "," : "]");
        return parse_json("map.json", text);
    };
    CHECK(list_of("{}", 500'000).parsed);
    CHECK(list_of("1", 500'001).parsed);
    check_finding(list_of("{}", 500'001).diagnostics, {{}, "error past-limit ", "500000"});
}

TEST_CASE("keys that the game's tools leave are not typos, and new ones are only notes") {
    const Diagnostics found = lint_map(with_keys(plain, R"("theme": 1, "landmarks": [], "skirmish_hidden": true,
        "weather_fronts": [],
        "forests": [{"id": "wood", "x": 40, "z": 40}, {"id": "wood", "x": 48, "z": 44}],
        "roads": [{"id": "via", "start": [5, 5], "end": [9, 50], "purpose": "", "style": "dirt", "authored": true}],
        "spawns": [{"type": " ARCHER ", "x": 5, "z": 5, "capture_reward": {}, "behavior": "Defend"}])"));
    CHECK(lines_of(found, Severity::Note) ==
          Lines{"note duplicate-id /forests/1/id", "note unknown-key /weather_fronts"});
}

TEST_CASE("safe fixes leave a clean map, and change only the bytes concerned") {
    const std::string faulty = R"({"grid":{"width":64,"height":"64"},   "Name": "x",
	"terrain": [{"type": "hill", "x": 44, "z": 32, "radius": 12, "height": 8, "entrances": [[32, 32.0]]}],
  "roads": [{"start": [5, 0, 60], "end": {"x": 60, "z": 60}}],
  "structures": [{"type": "defence_tower", "x": "5", "z": 5}],
  "spawns": [{"type": "swordman", "x": 5, "z": 9, "playerId": 1}]})";
    const std::string mended = R"({"grid":{"width":64,"height":64},   "name": "x",
	"terrain": [{"type": "hill", "x": 44, "z": 32, "radius": 12, "height": 8, "entrances": [{"x": 32, "z": 32.0}]}],
  "roads": [{"start": [5, 60], "end": [60, 60]}],
  "structures": [{"type": "defense_tower", "x": 5, "z": 5}],
  "spawns": [{"type": "swordsman", "x": 5, "z": 9, "player_id": 1}]})";
    CHECK(with_fixes(faulty, lint_map(faulty)) == mended);
    CHECK(lines_of(lint_map(mended)).empty());
}

TEST_CASE("no fix switches on what a designer switched off, or loses a value") {
    const Scratch scratch;
    const std::string map =
        with_keys(plain, R"("_rivers": [], "#roads": [], "//lakes": [], "x-forests": [], "_coord_system": "world",
        "structures": [{"type": "_home", "x": 9, "z": 9}], "world_props": [{"type": "#tent", "x": 30, "z": 9}],
        "spawns": [{"type": "_archer", "x": 5, "z": 50}, {"type": "archer", "x": 5, "z": 55, "_player_id": 2}],
        "undead_zones": [{"x": 50, "z": 50, "waves": [{"wolf": 1, "_grave_priest": 2, "units": {"#wolf": 1}},
                                                      {"skeleton_archer": 1, "skeleton_archr": 2}]}])");
    scratch.write("map.json", map);
    scratch.deadfall({"validate", "map.json", "--fix"});
    CHECK(scratch.read("map.json") == map);
}

TEST_CASE("any value of a map may be replaced by any other, and the lint still tells where and why") {
    const Json sound = json_of(contents_of(source_path("examples/broken/careless-pass.json")));
    const Json oddities = json_of(R"([null, true, -1, 0, 0.5, 1e300, -1e300, "", "\u001b[2J", [], [[]], {}, [1, 2]])");
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Rng rng(seed, "oddities");
        Json map = sound;
        std::vector<Json*> values;
        collect_values(map, values);
        Json& victim = *values[rng.index(values.size())];
        victim = oddities.at(rng.index(oddities.size()));
        INFO("seed " << seed);
        const Diagnostics found = lint_map(json_text(map));
        CHECK(has_errors(found));
        CHECK(std::none_of(found.begin(), found.end(), [](const Diagnostic& finding) {
            const std::string words = finding.message + finding.help;
            return finding.message.empty() || finding.help.empty() || words.find('\x1b') != std::string::npos ||
                   words.find("nan") != std::string::npos;
        }));
    }
}
