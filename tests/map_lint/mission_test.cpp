// A mission and its map, checked together.
#include "libgen/load/mission.hpp"

#include "libgen/io/files.hpp"
#include "tests/map_lint/lint.hpp"
#include "validators/battlefield/examples.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

Diagnostics lint_mission_file(const std::string& path) {
    Diagnostics found;
    check_mission_file(read_json_file(path), {}, found);
    return found;
}

std::string firing(std::string_view trap_id) {
    return R"("events": [{"trigger": {"type": "timer", "time": 9}, "actions": [{"type": "rockfall", "trap": ")" +
           std::string(trap_id) + R"("}]}])";
}

}  // namespace

TEST_CASE("a mission is checked together with its map") {
    const Scratch scratch;
    scratch.write(
        "maps/map.json",
        with_keys(example::ridge.text,
                  R"("spawns": [{"type": "roman_field_commander", "x": 2, "z": 60, "player_id": 1}], "rockfall_traps": [
        {"id": "cue", "release": [28, 25], "target": [28, 38], "trigger": "scripted"},
        {"id": "watch", "release": [34, 25], "target": [34, 38], "trigger": "ai", "owner_id": 2}])"));
    const std::string sound = with_keys(
        R"({"id": "cue", "title": "On Cue", "map_path": ":/assets/maps/map.json", "player_setup": {}, "ai_setups": [{}],
        "victory_conditions": [{"type": "survive_duration", "duration": 60}]})",
        firing(" cue "));
    const std::string misspelt = firing("cues");
    const std::string no_cache = firing("hill_cache_1");
    // clang-format off
    for (const Mistake& mistake : std::vector<Mistake>{
        {R"("title": "Sound")", ""},
        {R"("map_path": "gone.json")", "error mission-map-missing /map_path", "../maps/"},
        {R"("map_path": ":/assets/maps/Map.json")", "error mission-map-missing /map_path", "did you mean `map.json`"},
        {R"("map_path": "levels/map.json")", "warning mission-map-missing /map_path", "would not find"},
        {R"("player_setup": {"starting_units": [{"type": "Archer", "position": {"x": 9, "z": 55}}]})", "error dropped-entry /player_setup/starting_units/0/type", "letter case"},
        {R"("player_setup": {"starting_buildings": [{"type": "Home", "position": {"x": 9, "z": 55}}]})", "error dropped-entry /player_setup/starting_buildings/0/type", "letter case"},
        {R"("ai_setups": [{"waves": [{"entry_point": {"x": 9, "z": 55}, "composition": [{"type": "archer "}]}]}])", "error dropped-entry /ai_setups/0/waves/0/composition/0/type"},
        {R"("map_path": "maps/map")", "error mission-map-missing /map_path", "did you mean `map.json`"},
        {R"("map_path": "maps\\map.json")", "error mission-map-missing /map_path", "backslash"},
        {R"("events": {"trigger": {"type": "timer", "time": 9}})", "error dropped-entry /events", "[ and ]"},
        {R"("ai_setups": [{"waves": [{"archetype": "probe", "entry_point": [5, 5]}]}])", "warning wrong-type /ai_setups/0/waves/0/entry_point", R"({"x": 5, "z": 5})"},
        {R"("ai_setups": [{"waves": [{"archetype": "probe", "entry_points": [{"x": -9.5, "z": 0.5}]}]}])", "warning off-map /ai_setups/0/waves/0/entry_points/0", "(22, 32)"},
        {R"("events": [{"trigger": {"type": "timer", "time": 5}, "actions": [{"type": "rockfall", "zone_id": "cue"}]}])", "error unknown-trap /events/0/actions/0/zone_id", "did you mean `trap`"},
        {R"("events": [{"trigger": {"type": "area"}, "actions": [{"type": "rockfall", "trap": "cue"}]}])", "error event-skipped /events/0/trigger/type"},
        {misspelt, "error unknown-trap /events/0/actions/0/trap", "did you mean `cue`"},
        {no_cache, "error unknown-trap /events/0/actions/0/trap"},
        {R"("events": [])", "warning scripted-trap-unused /events", "`cue`"},
        {R"("ai_setups": [])", "error ai-trap-never-fires /ai_setups", "`watch`"},
        {R"("ai_setups": [{"team_id": 1}, {}])", "warning team-collision /ai_setups/1/team_id"},
        {R"("player_setup": {"commander_troop": "x"})", "warning ignored-value /player_setup/commander_troop"},
        {R"("player_setup": {"starting_buildings": [{"type": "home", "position": {"x": 99, "z": 5}}]})", "warning off-map /player_setup/starting_buildings/0/position"},
        {R"("events": [{"trigger": {"type": "Timer", "time": 9}, "actions": [{"type": "rockfall", "trap": "cue"}]}])", "error event-skipped /events/0/trigger/type", "`timer`"},
        {R"("events": [{"trigger": {"type": "timer"}, "actions": [{"type": "rockfall", "trap": "cue"}]}])", "error event-skipped /events/0/trigger/time"},
        {R"("events": [{"trigger": {"type": "timer", "time": 9}, "actions": [{"type": "rock_fall", "trap": "cue"}]}])", "error event-skipped /events/0/actions/0/type"},
        {R"("events": [{"trigger": {"type": "timer", "time": 9}, "actions": [{"type": "rockfall"}]}])", "error unknown-trap /events/0/actions/0/trap"},
    }) {
        check_finding(lint_mission_file(scratch.write("missions/mission.json", with_keys(sound, mistake.keys))), mistake);
    }
    // clang-format on
}

TEST_CASE("a mission's map is found as the game finds it, and then by name") {
    const Scratch scratch;
    const std::string mission = scratch.write("game/assets/missions/pass.json", "{}");
    const auto finds = [&](const std::string& map) {
        const auto found = find_mission_map(mission, ":/assets/levels/pass_map.json");
        return found && same_file(*found, map);
    };
    CHECK_FALSE(find_mission_map(mission, ":/assets/maps/pass.json"));
    CHECK(finds(scratch.write("game/assets/maps/pass_map.json", "{}")));
    CHECK(finds(scratch.write("game/assets/missions/pass_map.json", "{}")));
    CHECK(finds(scratch.write("game/assets/levels/pass_map.json", "{}")));
}

TEST_CASE("renaming a trap in a map is caught in the mission that fires it") {
    const Scratch scratch;
    std::string map = contents_of(source_path("examples/maps/gorge.json"));
    scratch.write("missions/ambush.json", contents_of(source_path("examples/missions/gorge-ambush.json")));
    scratch.write("missions/other.json", R"({"map_path": "elsewhere.json", "player_setup": {}})");
    CHECK(scratch.deadfall({"validate", "--strict", scratch.write("maps/gorge.json", map)}).exit_code == 0);

    map.replace(map.find("east_slide"), 4, "west");
    const Run run = scratch.deadfall({"validate", scratch.write("maps/gorge.json", map), "--format", "json"});
    CHECK(run.exit_code == 1);
    const Json findings = run.json()["findings"];
    REQUIRE(findings.size() == 1);
    CHECK(findings.at(0)["rule"].text() == "unknown-trap");
    CHECK(file_name_of(findings.at(0)["file"].text()) == "ambush.json");
}

TEST_CASE("checking a map tells of a mission of it that cannot be read") {
    const Scratch scratch;
    scratch.write("maps/gorge.json", contents_of(source_path("examples/maps/gorge.json")));
    scratch.write("missions/other.json", R"({"map_path": "elsewhere.json",})");
    scratch.write("missions/ambush.json", R"({"map_path": ":/assets/maps/gorge.json",})");
    const Json findings = scratch.deadfall({"validate", "maps", "--format", "json"}).json()["findings"];
    REQUIRE(findings.size() == 1);
    CHECK(findings.at(0)["rule"].text() == "syntax");
    CHECK(file_name_of(findings.at(0)["file"].text()) == "ambush.json");
}

TEST_CASE("ground that was asked for and not used is a warning, for a map and for its mission") {
    const Scratch scratch;
    scratch.write("dumps/other.bin", "");
    for (const char* file : {"examples/maps/gorge.json", "examples/missions/gorge-ambush.json"}) {
        const Run run = scratch.deadfall({"validate", "--strict", source_path(file), "--ground-dir", "dumps"});
        CHECK(run.exit_code == 1);
        CHECK_THAT(run.out, Catch::Contains("there is no dumps/gorge.bin"));
    }
}

TEST_CASE("simulate refuses a mission that is past the lint's limit") {
    const Scratch scratch;
    scratch.write("gorge.json", contents_of(source_path("examples/maps/gorge.json")));
    std::string events = "{}";
    for (int event = 0; event < 100'000; ++event) events += ",{}";
    scratch.write("mission.json", R"({"map_path": "gorge.json", "events": [)" + events + "]}");
    const Run run = scratch.deadfall({"simulate", "mission.json"});
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, Catch::Contains("past the limit of 100000"));
}

TEST_CASE("the game's own missions can be won, and raise no error") {
    const auto reference = reference_path("reference");
    if (!reference) return;
    for (const std::string& path : files_in(*reference + "/missions", ".json")) {
        INFO(path);
        const Diagnostics found = lint_mission_file(path);
        CHECK(lines_of(found, Severity::Error).empty());
        CHECK_THAT(words_of(found), !Catch::Contains("never"));
    }
}
