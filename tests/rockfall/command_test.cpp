#include "libgen/io/document.hpp"
#include "tests/support/test.hpp"

// `simulate` on battlefields, and `validate` on scenarios, through the built program.
namespace deadfall::test {
namespace {

using Catch::Contains;

std::string arena_path(const std::string& name) { return source_path("examples/arenas/" + name + ".json"); }

// A ridge along x, with one trap on each side of its crest, both aimed at the plain to the south.
const char* const ridge_map = R"({
  "name": "Ridge", "grid": {"width": 81, "height": 81},
  "terrain": [{"type": "mountain", "x": 40, "z": 30, "width": 70, "depth": 30, "height": 13}],
  "spawns": [{"type": "swordsman", "x": 10, "z": 50, "player_id": 1}],
  "rockfall_traps": [
    {"id": "south", "release": [40, 33], "target": [40, 46], "radius": 6, "trigger": "scripted", "owner_id": 2},
    {"id": "north", "release": [40, 25], "target": [40, 46], "radius": 6, "owner_id": 2}
  ]
})";

// What `validate` finds in a scenario with these keys, as "pointer: message; " for each finding.
std::string faults_of_scenario(const Scratch& scratch, const std::string& map, const std::string& keys) {
    scratch.write("scenario.json", R"({"kind": "scenario", "format": 1, "map": ")" + map + R"(", )" + keys + "}");
    const Run run = scratch.deadfall({"validate", "scenario.json", "--format", "json"});
    const Json report = run.json();
    std::string faults;
    for (const Json& finding : report["findings"].items()) {
        faults += finding["pointer"].text() + ": " + finding["message"].text() + "; ";
    }
    CHECK(run.exit_code == (faults.empty() ? 0 : 1));
    return faults;
}

}  // namespace

TEST_CASE("simulate MAP prints each trap's verdict, names its ground, and exits 1 if an authored one misses") {
    const Scratch scratch;
    scratch.write("ridge.json", ridge_map);
    const Run text = scratch.deadfall({"simulate", "ridge.json"});
    CHECK(text.exit_code == 1);
    CHECK_THAT(text.out, Contains("fd1c5d08") && Contains("rolled down the far side"));

    const Run json = scratch.deadfall({"simulate", "ridge.json", "--format", "json"});
    const Json traps = json.json()["traps"];
    CHECK(traps.at(0)["verdict"].text() == "hits");
    CHECK(traps.at(0)["column_loss"].number() > 0.05);
    CHECK(traps.at(1)["verdict"].text() == "misses");
    CHECK(traps.at(1)["column_loss"].number() == 0);
    scratch.check_schema("simulate-output", scratch.write("report.json", json.out));
    CHECK_THAT(json.json()["ground"]["source"].text(), Contains("fd1c5d08"));

    CHECK(scratch.deadfall({"simulate", "ridge.json", "--trap", "south"}).exit_code == 0);
    const Run slip = scratch.deadfall({"simulate", "ridge.json", "--trap", "suoth"});
    CHECK(slip.exit_code == 2);
    CHECK_THAT(slip.err, Contains("did you mean `south`?"));
}

TEST_CASE("a zone that no troop can enter does not hit, and fails the run") {
    const Scratch scratch;
    Json map = json_of(ridge_map);
    map.set("rockfall_traps", json_of(R"([{"release": [40, 32], "target": [40, 36], "radius": 2}])"));
    scratch.write("map.json", json_text(map));
    const Run run = scratch.deadfall({"simulate", "map.json", "--format", "json"});
    CHECK(run.exit_code == 1);
    CHECK(run.json()["traps"].at(0)["verdict"].text() == "weak");
    CHECK(run.json()["traps"].at(0)["reason"].text() == "no troop can enter its kill zone");
}

TEST_CASE("the lint quotes the figure that simulate prints") {
    const Scratch scratch;
    for (int spread_m = 26; spread_m <= 30; ++spread_m) {
        Json map = json_of(ridge_map);
        map.set("rockfall_traps", json_of(R"([{"release": [40, 33], "target": [40, 46], "radius": 4, "spread": )" +
                                          std::to_string(spread_m) + "}]"));
        scratch.write("map.json", json_text(map));
        const std::string share =
            scratch.shell("deadfall simulate map.json | grep -oE '[0-9]+%' | head -1 | tr -d '\\n'").out;
        CHECK_THAT(scratch.deadfall({"validate", "map.json"}).out, Contains("only " + share + " of the boulders"));
    }
}

TEST_CASE("simulate says when it plays values that the game would replace") {
    const Scratch scratch;
    scratch.write("ridge.json", ridge_map);
    CHECK(scratch.deadfall({"simulate", "ridge.json"}).err.empty());
    scratch.write("mission.json", R"({"map_path": "ridge.json", "ai_setups": [{"team_id": "2"}]})");
    CHECK_THAT(scratch.deadfall({"simulate", "mission.json"}).err, Contains("deadfall validate mission.json"));

    Json map = json_of(ridge_map);
    map.set("rockfall_traps", json_of(GENERATE(R"([{"release": [40, 33], "target": [40, 46], "bolders": 9}])",
                                               R"([{"release": [40, 33], "target": [40, 46], "radius": "4"}])",
                                               R"([{"release": [40, 33], "target": [40, 46], "owner": 2}])",
                                               R"([{"release": [40, 33]}])")));
    scratch.write("ridge.json", json_text(map));
    scratch.write("scenario.json", R"({"kind": "scenario", "format": 1, "map": "ridge.json", "troops": []})");
    for (const char* input : {"ridge.json", "mission.json", "scenario.json"}) {
        CHECK_THAT(scratch.deadfall({"simulate", input}).err, Contains("deadfall validate ridge.json"));
    }
}

TEST_CASE("a project's figures reach the boulders") {
    const Scratch scratch;
    scratch.write("ridge.json", ridge_map);
    const std::string run = "deadfall simulate ridge.json --trap south ";
    const std::string usual = scratch.shell(run + "--save-at 3 -o saved.json").out;
    scratch.write(".deadfall.json", R"({"game": {"boulders": {"gravity_m_s2": 9.81}}})");
    CHECK(scratch.shell(run).out != usual);
    CHECK_THAT(scratch.shell(run + "--resume saved.json").err, Contains("the game's figures"));
}

TEST_CASE("a snapshot of the first release resumes on today's ground, with a note") {
    const Scratch scratch;
    const std::string saved = source_path("tests/rockfall/first_release/");
    const auto [input, snapshot] = GENERATE_COPY(table<std::string, std::string>({
        {saved + "scenario.json", "scenario_at_14_s.json"},
        {saved + "mesa.json --trap hill_cache_1", "cache_at_6_s.json"},
    }));
    const Run run = scratch.shell("deadfall simulate " + input + " -o log.jsonl --resume " + saved + snapshot);
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.err, Contains("saved by an earlier release"));
    const Json before = read_json_file(saved + snapshot).root;
    std::string last_saved = json_line(before["events"].items().back());
    last_saved.pop_back();  // a trial's log adds a key to it
    CHECK_THAT(scratch.read("log.jsonl"), Contains(last_saved) && Contains("boulder_settles"));
    CHECK(scratch.shell("deadfall simulate " + arena_path("rockfall_alpine_pass") + " --resume " + saved + snapshot)
              .exit_code == 2);
}

TEST_CASE("a hill cache that misses fails nothing") {
    const Scratch scratch;
    scratch.write("knoll.json",
                  R"({"grid": {"width": 100, "height": 100}, "terrain": [{"type": "hill", "x": 50, "z": 50,
        "radius": 14, "height": 1.8, "entrances": [{"x": 36, "z": 50}]}]})");
    const Run run = scratch.deadfall({"simulate", "knoll.json", "--format", "json"});
    CHECK(run.json()["traps"].at(0)["id"].text() == "hill_cache_1");
    CHECK(run.json()["traps"].at(0)["verdict"].text() == "misses");
    CHECK(run.exit_code == 0);
}

TEST_CASE("simulate takes a heightmap, bare or under a map, and names it as the ground") {
    const Scratch scratch;
    scratch.write("ridge.json", ridge_map);
    std::string plain = "ncols 81\nnrows 81\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
    for (int cell = 0; cell < 81 * 81; ++cell) plain += cell % 81 == 80 ? "3\n" : "3 ";
    scratch.write("plain.asc", plain);
    const Run under = scratch.deadfall({"simulate", "ridge.json", "--heightmap", "plain.asc", "--trap", "south"});
    CHECK_THAT(under.out, Contains("plain.asc") && Contains("stalled after"));
    const Run bare = scratch.deadfall({"simulate", "plain.asc"});
    CHECK(bare.exit_code == 0);
    CHECK_THAT(bare.out, Contains("No traps"));
}

TEST_CASE("simulate MISSION plays the mission's timers on its map") {
    const Scratch scratch;
    scratch.write("ridge.json", ridge_map);
    scratch.write("mission.json", R"({"map_path": ":/assets/maps/ridge.json", "player_setup": {}, "ai_setups": [{}],
        "events": [{"trigger": {"type": "timer", "time": 90},
                    "actions": [{"type": "rockfall", "trap": "south"}, {"type": "rockfall", "trap": "east"}]}]})");
    const Run run = scratch.deadfall({"simulate", "mission.json", "--trap", "south", "-o", "log.jsonl"});
    CHECK_THAT(run.out, Contains("arrived after the column had passed: the timer is at 90 s"));
    CHECK_THAT(run.err, Contains("mission.json:3:") && Contains("no trap `east`"));
    CHECK(scratch.shell("grep trap_fires log.jsonl").json()["at"] == Json::list({40, 33}));
}

TEST_CASE("simulate SCENARIO prints its events and writes its film and log") {
    const Scratch scratch;
    const Run run = scratch.deadfall(
        {"simulate", arena_path("rockfall_hill_ai"), "--format", "json", "-o", "film.png", "-o", "events.jsonl"});
    CHECK(run.exit_code == 0);
    const Json report = run.json();
    CHECK(report["passed"].boolean());
    CHECK(scratch.read("film.png").substr(1, 3) == "PNG");
    std::string lines;
    for (const Json& event : report["events"].items()) lines += json_line(event) + "\n";
    CHECK(scratch.read("events.jsonl") == lines);
    scratch.check_schema("simulate-output", scratch.write("report.json", run.out));
    scratch.check_schema("rockfall-scenario", arena_path("rockfall_hill_ai"));
    scratch.check_schema("rockfall-scenario", arena_path("rockfall_alpine_pass"));
}

TEST_CASE("a failed expectation exits 1 and says what happened instead") {
    const Scratch scratch;
    Json map = read_json_file(arena_path("maps/mesa")).root;
    map.set("hill_rockfall_caches", false);
    scratch.write("mesa.json", json_text(map));
    Json scenario = read_json_file(arena_path("rockfall_hill_ramp")).root;
    scenario.set("map", "mesa.json");
    scratch.write("scenario.json", json_text(scenario));
    const Run run = scratch.deadfall({"simulate", "scenario.json"});
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, Contains("FAIL  the column loses health: wanted at least 1; found no troop_struck at all"));
}

TEST_CASE("simulate --save-at and --resume give the same output as not stopping") {
    const Scratch scratch;
    scratch.write("ridge.json", ridge_map);
    const std::string input = GENERATE(arena_path("rockfall_alpine_pass"), std::string("ridge.json --trap south"));
    const std::string command = "deadfall simulate " + input;
    const Run whole = scratch.shell(command + " -o whole.jsonl");
    CHECK(scratch.shell(command + " --save-at 5.5 -o saved.json").out == whole.out);
    CHECK(json_of(scratch.read("saved.json"))["tick"].integer() == 330);
    scratch.check_schema("rockfall-snapshot", scratch.path("saved.json"));
    CHECK(scratch.shell(command + " --resume saved.json -o resumed.jsonl").out == whole.out);
    CHECK(scratch.read("resumed.jsonl") == scratch.read("whole.jsonl"));
}

TEST_CASE("simulate refuses what it cannot do, and says what would work") {
    const Scratch scratch;
    scratch.write("ridge.json", ridge_map);
    scratch.write("lost.json", R"({"kind": "scenario", "format": 1, "map": "gone.json", "troops": []})");
    const std::string pass = arena_path("rockfall_alpine_pass");
    REQUIRE(scratch.deadfall({"simulate", pass, "--save-at", "1", "-o", "saved.json"}).exit_code == 0);
    const auto [arguments, message] = GENERATE_COPY(table<std::string, std::string>({
        {pass + " --save-at 1", "-o snapshot.json"},
        {pass + " -o out.json", "--format json"},
        {pass + " --save-at 27 -o out.json", "ends at 26 s"},
        {pass + " --trap north_heights", "--trap"},
        {pass + " --resume saved.json --save-at 2 -o saved.json", "saved.json"},
        {arena_path("rockfall_hill_ai") + " --resume saved.json", "another run"},
        {"ridge.json --save-at 1 -o out.json", "--trap ID"},
        {"ridge.json --trap south --save-at 1 -o ridge.json", "ridge.json"},
        {source_path("examples/dungeons/cellar.json") + " --cell-size 2", "--cell-size is for a battlefield"},
        {"saved.json", "--resume saved.json"},
        {"lost.json", "lost.json:1:42"},
    }));
    const Run run = scratch.shell("deadfall simulate " + arguments);
    INFO(arguments);
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, Contains(message));
    CHECK(scratch.read("ridge.json") == ridge_map);
}

TEST_CASE("a snapshot too large to read back is not written") {
    const Scratch scratch;
    scratch.write("flat.json", R"({"grid": {"width": 20, "height": 20}})");
    Json steps = Json::list();
    while (steps.size() < 40) steps.push(Json::object({{"command", "Stop"}, {"troop", "all"}}));
    const Json troop =
        Json::object({{"id", std::string(1'000'000, 'a')}, {"group", "all"}, {"owner", 1}, {"at", Json::list({5, 5})}});
    scratch.write("long.json", json_text(Json::object({{"kind", "scenario"},
                                                       {"format", 1},
                                                       {"map", "flat.json"},
                                                       {"troops", Json::list({troop})},
                                                       {"steps", steps}})));
    const Run run = scratch.shell("deadfall simulate long.json --save-at 1 -o saved.json; ls");
    CHECK_THAT(run.err, Contains("past the limit of 32 MiB"));
    CHECK(run.out == "flat.json\nlong.json\n");
}

TEST_CASE("the reference gorge has one trap that hits and one that misses, in either coordinate system") {
    const auto cases = reference_path("cases");
    if (!cases) return;
    const Scratch scratch;
    const Json traps = scratch.deadfall({"simulate", *cases + "/gorge-grid.json", "--format", "json"}).json()["traps"];
    CHECK(traps.at(0)["reach_share"].number() > 0.9);
    CHECK(traps.at(1)["verdict"].text() == "misses");
    CHECK(scratch.deadfall({"simulate", *cases + "/gorge-world.json", "--format", "json"}).json()["traps"] == traps);
}

TEST_CASE("validate finds every fault of a rockfall scenario, and tells a map that it cannot use at `map`") {
    const Scratch scratch;
    scratch.write("ridge.json", ridge_map);
    scratch.write("broken.json", "{");
    const std::string keys =
        R"("troops": [{"id": "a", "owner": 1, "at": [90, 70]}], "steps": [{"command": "Stop", "troop": "b"}])";
    CHECK(faults_of_scenario(scratch, "ridge.json", R"("troops": [])").empty());
    CHECK(faults_of_scenario(scratch, "ridge.json", keys) ==
          "/troops/0/at: (90, 70) is off the map; /steps/0/troop: no troop or group is named `b`; ");
    CHECK(faults_of_scenario(scratch, "gone.json", keys) == "/map: cannot find the map `gone.json`; ");
    CHECK_THAT(faults_of_scenario(scratch, "broken.json", keys),
               Contains("/map: its map cannot be used") && Contains("broken.json:1:"));
}

TEST_CASE("validate checks a vent scenario against its dungeon") {
    const Scratch scratch;
    scratch.write("cell.json", R"({"kind": "dungeon", "format": 1, "floors": [{"rows": ["#####", "#...#", "#####"]}],
        "start": [1, 0, 1], "goal": [3, 0, 1]})");
    CHECK(faults_of_scenario(scratch, "cell.json", R"("party": {"at": [2, 0, 1]})").empty());
    CHECK_THAT(faults_of_scenario(scratch, "cell.json", R"("party": {"at": [2, 0, 0]})"), Contains("/party/at: "));
    CHECK_THAT(faults_of_scenario(scratch, "cell.json", R"("party": {}, "expect": [{"event": "trap_fires"}])"),
               Contains("/expect/0/event: "));
}

TEST_CASE("the shipped scenarios are clean") {
    const Scratch scratch;
    std::vector<std::string> arguments{"validate", "--strict"};
    for (const std::string& path : files_in(source_path("examples/arenas"), ".json")) arguments.push_back(path);
    const Run run = scratch.deadfall(arguments);
    INFO(run.out);
    CHECK(run.exit_code == 0);
}

}  // namespace deadfall::test
