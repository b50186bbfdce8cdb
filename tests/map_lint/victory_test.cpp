// Whether a mission or a skirmish can be won. Each mistake must give exactly one finding.
#include "libgen/io/files.hpp"
#include "tests/map_lint/lint.hpp"
#include "validators/battlefield/examples.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

Diagnostics lint_mission_at(const std::string& path) {
    Diagnostics found;
    check_mission_file(read_json_file(path), {}, found);
    return found;
}

// Mistakes in the example raid, whose map has `map_keys` too.
void check_raid(std::string_view map_keys, const std::vector<Mistake>& mistakes) {
    const Scratch scratch;
    scratch.write("map.json", with_keys(example::raid.other_text, map_keys));
    for (const Mistake& mistake : mistakes) {
        check_finding(lint_mission_at(scratch.write("mission.json", with_keys(example::raid.text, mistake.keys))),
                      mistake);
    }
}

std::string won_by(std::string_view condition) { return R"("victory_conditions": [{)" + std::string(condition) + "}]"; }

std::string lost_by(std::string_view condition) { return R"("defeat_conditions": [{)" + std::string(condition) + "}]"; }

std::string with_waves(std::string_view waves) {
    return R"("ai_setups": [{"nation": "roman_republic", "waves": [)" + std::string(waves) + "]}]";
}

std::string wave_at(int x, int z, std::string_view keys = R"("timing": 60)", std::string_view type = "spearman") {
    return R"({"entry_point": {"x": )" + std::to_string(x) + R"(, "z": )" + std::to_string(z) +
           R"(}, "composition": [{"type": ")" + std::string(type) + R"("}], )" + std::string(keys) + "}";
}

constexpr std::string_view first_condition = "error victory-impossible /victory_conditions/0";

}  // namespace

TEST_CASE("each victory condition is proved possible, or told why not") {
    const std::string two_phases =
        with_waves(wave_at(40, 10) + "," + wave_at(30, 10) + "," + wave_at(40, 10, R"("timing": 400)")) + ", ";
    // clang-format off
    check_raid(R"("biome": {"procedural_iron_ore_enabled": false},
        "world_props": [{"type": "iron_ore", "x": 20, "z": 10}, {"type": "iron_ore", "x": 63, "z": 10}],
        "undead_zones": [{"id": "near", "x": 24, "z": 56, "waves": [{"wolf": 1}, {"wolf": 0}, {"wolf": 2}]}, {"id": "far", "x": 62, "z": 56, "radius": 2}])", {
        {R"("title": "Sound")", ""},
        {two_phases + won_by(R"("type": " Survive_Waves", "wave_count": 2)"), ""},
        {two_phases + won_by(R"("type": "survive_waves", "wave_count": 99)"), "error victory-impossible /victory_conditions/0/wave_count", "asks for 99 waves, and there are 2"},
        {two_phases + won_by(R"("type": "survive_waves", "wave_count": 2)") + ", " + lost_by(R"("type": "time_limit", "duration": 300)"),
         "error victory-impossible /victory_conditions/0/wave_count", "comes at 400 s"},
        {won_by(R"("type": "survive_duration", "duration": 300)") + ", " + lost_by(R"("type": "time_limit", "duration": 300)"), ""},
        {won_by(R"("type": "survive_duration", "duration": 301)") + ", " + lost_by(R"("type": "time_limit", "duration": 300)"),
         "error victory-impossible /victory_conditions/0/duration", "`time_limit`"},
        {won_by(R"("type": "capture_structures", "min_count": 1)"), ""},
        {won_by(R"("type": "capture_structures", "min_count": 2)"), "warning victory-impossible /victory_conditions/0/min_count", "needs undead shrines"},
        {won_by(R"("type": "capture_structures", "min_count": 4)"), "error victory-impossible /victory_conditions/0/min_count", "there are 3"},
        {won_by(R"("type": "capture_structures", "structure_type": "home")"), first_condition, "only a barracks"},
        {won_by(R"("type": "control_structures", "structure_types": ["home"], "min_count": 5)"), ""},
        {won_by(R"("type": "control_structures", "min_count": 5)"), "warning victory-impossible /victory_conditions/0/min_count", "build the rest"},
        {won_by(R"("type": "control_structures")"), "error victory-at-start /victory_conditions/0", "starts with 1"},
        {won_by(R"("type": "eliminate_commanders")"), ""},
        {won_by(R"("type": "accumulate_resources", "resources": {"iron": 30, "wood": 9000})"), ""},
        {won_by(R"("type": "accumulate_resources", "resources": {"iron": 31})"), "error victory-impossible /victory_conditions/0/resources", "give 60, of which a builder can get to 30"},
        {won_by(R"("type": "accumulate_resources", "resources": {"gold": 1})"), "error victory-impossible /victory_conditions/0/resources", "gold cannot be harvested"},
        {won_by(R"("type": "purify_shrine", "zone_id": "near")"), ""},
        {won_by(R"("type": "purify_shrine", "zone_id": "naer")"), "error unknown-zone /victory_conditions/0/zone_id", "`near`"},
        {won_by(R"("type": "clear_undead_zone", "zone_id": "far")"), first_condition, "a river (/rivers/0)"},
        {won_by(R"("type": "survive_undead_wave", "zone_id": "near", "wave_count": 3)"), "error victory-impossible /victory_conditions/0/wave_count", "has 2"},
        {won_by(R"("type": "escort_convoy", "min_count": 1)"), first_condition, "no `convoy`"},
        {won_by(R"("type": "survive_wave")"), "error dropped-entry /victory_conditions/0/type", "`survive_waves`"},
        {won_by(R"("type": "survive_duration")"), "error dropped-entry /victory_conditions/0/duration"},
        {won_by(R"("type": "survive_waves"}, {"type": "eliminate_commanders")"), "warning victory-impossible /victory_conditions/0", "there are none"},
        {R"("victory_mode": "all", )" + won_by(R"("type": "survive_waves"}, {"type": "eliminate_commanders")"), first_condition, "cannot be won"},
    });
    // clang-format on
}

TEST_CASE("who is an enemy, and of what nation, decides what counts") {
    // clang-format off
    check_raid("", {
        {R"("ai_setups": [{"nation": "carthage"}], )" + won_by(R"("type": "capture_structures")"), first_condition, "the player's own, `carthage`"},
        {R"("ai_setups": [{"nation": "iron_sepulcher"}])", "error victory-at-start /victory_conditions/0", "no enemy has any `barracks`"},
        {R"("ai_setups": [{"nation": "iron_sepulcher"}], "include_ambient_undead": true)", ""},
        {R"("player_setup": {"team_id": 1}, "ai_setups": [{"team_id": 1}, {"team_id": 2}], )" + won_by(R"("type": "eliminate_commanders")"), first_condition, "no enemy has a commander"},
        {R"("player_setup": {"team_id": 1}, )" + won_by(R"("type": "survive_duration", "duration": 9)"), "error one-team /ai_setups/0/team_id"},
        {R"("ai_setups": [], )" + won_by(R"("type": "survive_duration", "duration": 9)"), "warning owner-undeclared /ai_setups", "owner 2"},
    });
    // clang-format on
}

TEST_CASE("a neutral barracks can be captured, though the game's validator does not count it") {
    check_raid(R"("structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1},
        {"type": "barracks", "x": 38, "z": 32, "player_id": 2}, {"type": "barracks", "x": 24, "z": 10}])",
               {{won_by(R"("type": "capture_structures", "min_count": 2)"),
                 "warning mission-incomplete /victory_conditions/0/min_count", "the AIs have 1"}});
}

TEST_CASE("a map with nothing for owner 1 is one finding, and no false defeat") {
    check_raid(R"("structures": [], "spawns": [{"type": "roman_field_commander", "x": 38, "z": 44, "player_id": 2}])",
               {{R"("title": "Turncoat")", "warning owner-undeclared /player_setup",
                 "what it has for owner 2, and nothing is proved"}});
}

TEST_CASE("an enemy's wall only delays, and an ally's stops") {
    const std::string walled = R"("structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1},
        {"type": "barracks", "x": 38, "z": 32, "player_id": 2}, {"type": "wall_segment", "start": [24, 0], "end": [24, 62], "player_id": 3}])";
    check_raid(walled, {{R"("ai_setups": [{}, {}])", ""},
                        {R"("player_setup": {"team_id": 5}, "ai_setups": [{}, {"team_id": 5}])", first_condition,
                         "player 3's `wall_segment`"}});
}

TEST_CASE("no defeat is true at the start") {
    // clang-format off
    check_raid(R"("spawns": [{"type": "roman_field_commander", "x": 38, "z": 44, "player_id": 2}])", {
        {R"("title": "Leaderless")", "error defeat-at-start /defeat_conditions", "by default"},
        {lost_by(R"("type": "lose_commander")"), "error defeat-at-start /defeat_conditions/0", "no commander"},
        {lost_by(R"("type": "lose_structure"}, {"type": "lose_all_units"}, {"type": "only_commander_remaining")"), ""},
        {lost_by(R"("type": "lose_structure", "structure_type": "temple")"), "error defeat-at-start /defeat_conditions/0", "no `temple`"},
        {lost_by(R"("type": "time_limit", "duration": 0)"), "error defeat-at-start /defeat_conditions/0/duration"},
        {lost_by(R"("type": "lose_convoy", "min_count": 1)"), "error defeat-at-start /defeat_conditions/0", "no `convoy`"},
    });
    // clang-format on
}

TEST_CASE("waves, starting units and stages stand where they can take part") {
    const auto stage = [](std::string_view keys) { return R"("stages": [{)" + std::string(keys) + "}]"; };
    const auto archer_at = [](std::string_view point) {
        return R"("player_setup": {"starting_units": [{"type": "archer", "position": {)" + std::string(point) + "}}]}";
    };
    const std::string entry = "/ai_setups/0/waves/0/entry_point";
    // clang-format off
    check_raid(R"("forests": [{"x": 10, "z": 14, "radius": 9}, {"x": 22, "z": 9, "radius": 12}, {"x": 0, "z": 14, "radius": 8}])", {
        {with_waves(wave_at(2, 1)), "warning wave-cut-off " + entry, "`spearman` never arrive: a forest"},
        {with_waves(wave_at(2, 1, R"("timing": 9)", "swordsman")), ""},
        {with_waves(wave_at(2, 1, R"("archetype": "assault")", "swordsman")), "warning wave-cut-off " + entry},
        {with_waves(wave_at(62, 10)), "warning wave-cut-off " + entry, "a river"},
        {with_waves(wave_at(51, 20)), "warning position-blocked " + entry, "a river"},
        {with_waves(wave_at(90, 20)), "warning off-map " + entry},
        {with_waves(R"({"composition": [{"type": "archer"}]})"), "warning missing-key " + entry, "(0, 0)"},
        {with_waves(R"({"entry_points": [{"x": 40, "z": 20}, {"x": 42, "z": 20}], "composition": [{"type": "archer"}]})"), "warning ignored-value " + entry + "s/1"},
        {with_waves(wave_at(40, 20, R"("trigger": "after_previous_clear")")), "warning unknown-value /ai_setups/0/waves/0/trigger", "`time`"},
        {archer_at(R"("x": 62, "z": 20)"), "warning troops-cut-off /player_setup/starting_units/0/position", "every base"},
        {archer_at(R"("x": 51, "z": 20)"), "warning position-blocked /player_setup/starting_units/0/position"},
        {R"("player_setup": {"starting_buildings": [{"type": "home", "position": {"x": 52, "z": 20}}]})", "error structure-blocked /player_setup/starting_buildings/0"},
        {R"("player_setup": {"starting_buildings": [{"type": "home", "position": {"x": 10, "z": 32}}]})", "error structures-overlap /player_setup/starting_buildings/0", "in the map"},
        {stage(R"("type": "reach_position", "target": {"x": 62, "z": 32}, "target_radius": 2)"), "warning stage-impossible /stages/0/target", "a river"},
        {stage(R"("type": "reach_position", "target": {"x": 52, "z": 32}, "target_radius": 12)"), "warning position-blocked /stages/0/target", "a river"},
        {stage(R"("type": "reach_position", "target": {"x": 99, "z": 32})"), "warning off-map /stages/0/target"},
        {stage(R"("type": "reach_position")"), "warning stage-impossible /stages/0/target"},
        {stage(R"("type": "capture_structures", "structure_types": ["village"])"), "warning stage-impossible /stages/0", "`village`"},
        {stage(R"("type": "destroy_structures", "structure_type": "barracks", "required_count": 2)"), "warning stage-impossible /stages/0/required_count", "there is 1"},
        {stage(R"("type": "reach_postion", "target": {"x": 30, "z": 32})"), "warning unknown-value /stages/0/type", "`reach_position`"},
    });
    // clang-format on
}

TEST_CASE("messages and convoys are held to what the game demands") {
    const auto message = [](std::string_view keys) {
        return R"("commander_messages": [{"id": "a", "text": "Hold!", )" + std::string(keys) + "}]";
    };
    const std::string speaker = R"("speaker": "roman_field_commander")";
    const std::string sound =
        R"({"wagons": ["Grain", "Salt"], "route": [{"x": 5, "z": 58}, {"id": "well", "x": 40, "z": 58}]})";
    const auto convoy = [&](std::string_view keys) { return R"("convoy": )" + with_keys(sound, keys); };
    // clang-format off
    check_raid("", {
        {message(speaker), ""},
        {message(R"("speaker": "roman_feild_commander")"), "warning faulty-message /commander_messages/0/speaker", "`roman_field_commander`"},
        {message(R"("speaker": "carthage_maharbal")"), "warning faulty-message /commander_messages/0/speaker", "not in the `spawns`"},
        {message(speaker + R"(, "duration": 0)"), "warning faulty-message /commander_messages/0/duration"},
        {message(speaker + R"(}, {"id": "a", "text": "Again!", )" + speaker), "warning faulty-message /commander_messages/1/id"},
        {message(speaker + R"(, "trigger": {"type": "victory"})"), "warning unknown-value /commander_messages/0/trigger/type", "`mission_start`"},
        {convoy("") + ", " + won_by(R"("type": "escort_convoy", "min_count": 2)") + ", " + with_waves(wave_at(40, 20, R"("convoy_checkpoint": "well")")), ""},
        {convoy("") + ", " + won_by(R"("type": "escort_convoy", "min_count": 3)"), "error invalid-convoy /victory_conditions/0/min_count", "2 wagons"},
        {convoy("") + ", " + lost_by(R"("type": "lose_convoy")"), "error invalid-convoy /defeat_conditions/0/min_count"},
        {convoy("") + ", " + with_waves(wave_at(40, 20, R"("convoy_checkpoint": "wall")")), "error invalid-convoy /ai_setups/0/waves/0/convoy_checkpoint"},
        {convoy("") + ", " + with_waves(wave_at(40, 20, R"("convoy_checkpoint": "well", "trigger": "cleared")")), "error invalid-convoy /ai_setups/0/waves/0/trigger"},
        {convoy(R"("wagons": [])"), "error invalid-convoy /convoy/wagons"},
        {convoy(R"("wagons": ["Grain", " "])"), "error invalid-convoy /convoy/wagons/1"},
        {convoy(R"("speed": 0)"), "error invalid-convoy /convoy/speed"},
        {convoy(R"("route": [{"x": 5, "z": 58}])"), "error invalid-convoy /convoy/route"},
        {convoy(R"("route": [{"x": 5, "z": 58}, {"x": 5, "z": 58}])"), "error invalid-convoy /convoy/route/1"},
        {convoy(R"("route": [{"x": 5, "z": 58}, {"x": 9, "z": "58"}])"), "error invalid-convoy /convoy/route/1/z"},
        {convoy(R"("route": [{"x": 5, "z": 58}, {"x": 62, "z": 58}])"), "warning convoy-route-blocked /convoy/route/1", "a river"},
        {convoy(R"("reinforcements": [)" + wave_at(20, 50, R"("convoy_checkpoint": "well")") + "]"), "error invalid-convoy /convoy/reinforcements/0/label"},
        {convoy(R"("speed": 0.1)") + ", " + won_by(R"("type": "escort_convoy", "min_count": 1)") + ", " + lost_by(R"("type": "time_limit", "duration": 300)"),
         "error victory-impossible /victory_conditions/0/min_count", "350 s"},
    });
    // clang-format on
}

TEST_CASE("a skirmish map's victory is proved for every seat") {
    // clang-format off
    check_mistakes(example::skirmish.text, {
        {R"("victory": {"type": "elimination"})", ""},
        {R"("victory": {"type": "elimination", "key_structures": ["temple"]})", "error victory-at-start /victory", "`temple`"},
        {R"("victory": {"type": "capture_structures", "min_count": 2})", "error victory-impossible /victory/min_count", "there is 1"},
        {R"("victory": {"type": "survive_time"})", "error victory-impossible /victory/duration"},
        {R"("victory": {"type": "undead_zones"})", "error victory-impossible /victory/undead_objectives"},
        {R"("victory": {"type": "capture_structures", "min_count": 2}, "skirmish_hidden": true)", ""},
    });
    // clang-format on
}

TEST_CASE("the cases of missions give their listed results") {
    const auto cases = reference_path("cases/missions");
    if (!cases) return;
    const auto lines_in = [&](const std::string& name) {
        return lines_of(lint_mission_at(*cases + "/" + name + "/missions/" + name + ".json"));
    };
    CHECK(lines_in("sound").empty());
    CHECK(lines_in("too_few_waves") == Lines{"error victory-impossible /victory_conditions/1/wave_count"});
    CHECK(lines_of(lint_mission_at(*cases + "/no_commander/missions/no_commander.json"), Severity::Error) ==
          Lines{"error defeat-at-start /defeat_conditions/0"});
    CHECK(lines_in("wave_behind_forest") == Lines{"warning wave-cut-off /ai_setups/0/waves/0/entry_point"});
}
