#include "libgen/load/scenario.hpp"

#include <algorithm>

#include "libgen/core/rng.hpp"
#include "libgen/io/document.hpp"
#include "libgen/io/files.hpp"
#include "libgen/load/battlefield.hpp"
#include "libgen/sim/rockfall_film.hpp"
#include "libgen/sim/rockfall_play.hpp"
#include "tests/rockfall/proving_ground.hpp"
#include "tests/support/test.hpp"

namespace deadfall::test {
namespace {

using Catch::Contains;

struct Arena {
    Json root;
    Battlefield battlefield;

    explicit Arena(const std::string& name) {
        const std::string path = source_path("examples/arenas/rockfall_" + name + ".json");
        root = read_json_file(path).root;
        battlefield = load_battlefield(beside(path, root["map"].text()), {}).battlefield;
    }

    [[nodiscard]] RockfallScenario scenario() const {
        Diagnostics found;
        RockfallScenario read = read_rockfall_scenario(root, battlefield, found);
        REQUIRE_FALSE(has_errors(found));
        return read;
    }
    [[nodiscard]] RunResult run(const RunOptions& options = {}) const {
        return play(battlefield.ground, scenario(), options);
    }
    // The one fault that comes of giving `key` this value.
    [[nodiscard]] std::string fault_with(std::string_view key, std::string_view value) const {
        Json changed = root;
        changed.erase("steps");
        changed.set(key, json_of(value));
        Diagnostics found;
        (void)read_rockfall_scenario(changed, battlefield, found);
        REQUIRE(found.size() == 1);
        return std::string(name_of(found[0].severity)) + " " + found[0].pointer + ": " + found[0].message + "; " +
               found[0].help;
    }
};

const std::vector<std::string> arena_names{"hill_ramp", "hill_ai", "alpine_pass", "ai_defenders"};

Document document_of(const Json& snapshot) { return parse_json("saved.json", json_text(snapshot)); }

Check check_of(const Expectation& expectation) {
    const std::vector<Event> events{{60, "hit", Json::object({{"troop", "a"}, {"damage", 10}})},
                                    {120, "hit", Json::object({{"troop", "b"}, {"damage", 32}})}};
    return check_expectations(std::vector{expectation}, events).at(0);
}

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

}  // namespace

TEST_CASE("the arenas pass, and fail with their traps removed") {
    Arena arena(GENERATE(from_range(arena_names)));
    for (const Check& check : arena.run().checks) {
        INFO(check.name << ": " << check.found);
        CHECK(check.passed);
    }
    arena.battlefield.traps.clear();
    const RunResult bare = arena.run();
    for (const std::string name : {"the column loses health", "soldiers die", "casualties are flung"}) {
        const auto named = [&](const Check& check) { return check.name == name && !check.passed; };
        CHECK(std::count_if(bare.checks.begin(), bare.checks.end(), named) == 1);
    }
}

TEST_CASE("every event is one that scenarios can name, with the fields that they can name") {
    const auto types = rockfall_event_types();
    for (const Event& event : Arena(GENERATE(from_range(arena_names))).run().events) {
        const auto type =
            std::find_if(types.begin(), types.end(), [&](const auto& it) { return it.type == event.type; });
        REQUIRE(type != types.end());
        for (const JsonMember& field : event.fields.members()) {
            INFO(event.type << " " << field.key);
            CHECK(std::count(type->fields.begin(), type->fields.end(), field.key) == 1);
        }
    }
}

TEST_CASE("an arena's events are the same on every platform") {
    std::string logs;
    for (const std::string& name : arena_names) {
        logs += name + " " + std::to_string(stable_hash(events_jsonl(Arena(name).run().events))) + "\n";
    }
    check_against_file(logs, "tests/rockfall/arena_hashes.txt");
}

TEST_CASE("a snapshot of any tick restores that tick's state to the last bit") {
    const Arena arena(GENERATE("hill_ramp", "ai_defenders"));
    const RockfallScenario scenario = arena.scenario();
    RockfallSim restored(arena.battlefield.ground, scenario.setup);
    Tick first_difference = -1;
    (void)play(arena.battlefield.ground, scenario, {}, [&](const RockfallSim& sim) {
        // Writing the log out at every tick would take most of the time, and the next test covers it.
        RockfallSim copy = sim;
        (void)copy.take_events();
        restored.restore(document_of(copy.save()));
        if (first_difference < 0 && restored.state() != sim.state()) first_difference = sim.state().tick;
    });
    CHECK(first_difference == -1);
}

TEST_CASE("saving and resuming gives the same events as not stopping") {
    const Arena arena(GENERATE(from_range(arena_names)));
    const RunResult whole = arena.run();
    std::vector<Tick> ticks{0, whole.ticks};
    for (const Event& event : whole.events) ticks.insert(ticks.end(), {std::max(event.tick - 1, 0), event.tick});
    std::sort(ticks.begin(), ticks.end());
    ticks.erase(std::unique(ticks.begin(), ticks.end()), ticks.end());
    for (const Tick tick : ticks) {
        INFO("saved at tick " << tick);
        const Document snapshot = document_of(arena.run({.save_at = tick}).snapshot.value());
        REQUIRE((arena.run({.resume = snapshot}).events == whole.events));
    }
}

TEST_CASE("a snapshot keeps traps and boulders under rockfall, and one that does not fit is refused") {
    Arena arena("alpine_pass");
    const RunResult whole = arena.run();
    const auto fired = [](const Event& event) { return event.type == "trap_fires"; };
    const Tick tick = std::find_if(whole.events.begin(), whole.events.end(), fired)->tick + 20;
    const Json saved = arena.run({.save_at = tick}).snapshot.value();
    CHECK(saved["rockfall"]["traps"].at(0)["id"].text() == "north_heights");
    CHECK(saved["rockfall"]["traps"].at(0)["boulders_waiting"].integer() == 4);
    CHECK(saved["rockfall"]["boulders"].size() == 2);

    const auto resume_with = [&](std::string_view before, std::string_view after) {
        std::string text = json_line(saved);
        std::erase(text, ' ');
        text.replace(text.find(before), before.size(), after);
        return arena.run({.resume = parse_json("saved.json", text)});
    };
    CHECK_THROWS_WITH(resume_with(R"("format":1)", R"("format":2)"), Contains("saved.json:1:") && Contains("format"));
    CHECK_THROWS_WITH(resume_with(R"("snapshot")", R"("scenario")"), Contains("not a snapshot"));
    CHECK_THROWS_WITH(resume_with(R"("pusher":-1)", R"("pusher":3)"), Contains("no troop 3"));
    CHECK_THROWS_WITH(resume_with(R"("trap":0)", R"("trap":2)"), Contains("no trap 2"));
    CHECK_THROWS_WITH(resume_with(R"("armed":false)", R"("armed":0)"), Contains("armed"));
    CHECK_THROWS_WITH(resume_with(R"("health":900)", R"("health":901)"), Contains("full health is 900"));
    CHECK_THROWS_WITH(resume_with(R"("done":[true,)", R"("done":[)"), Contains("steps have changed"));
    arena.battlefield.ground.field.heights_m[{3, 3}] += 1;
    CHECK_THROWS_WITH(arena.run({.resume = document_of(saved)}), Contains("map or scenario has changed"));
}

TEST_CASE("a column climbs the mesa by its ramp, wherever it starts") {
    const Arena arena("hill_ramp");
    const Ground& ground = arena.battlefield.ground;
    RockfallSim sim(ground, {.troops = {troop_at("a", 1, 35)}});
    REQUIRE(sim.order({.command = RockfallCommand::Move, .troop = TroopId(0), .to = {6, 0}}).accepted);
    double furthest_west = 35;
    while (sim.state().troops[0].pose == Pose::Marching) {
        sim.step();
        furthest_west = std::min(furthest_west, sim.state().troops[0].at.x);
    }
    CHECK(furthest_west < -5);
    CHECK(ground.field.height_at(sim.state().troops[0].at) > 8);
}

TEST_CASE("a step waits for its time and then for its troop, and one that never comes is logged") {
    const auto run_with = [](Tick at, double within_m) {
        const RockfallStep march{.order = {.command = RockfallCommand::Move, .to = {10, 0}}, .troops = {TroopId(0)}};
        const RockfallStep cue{.at = at,
                               .when = Proximity{{TroopId(0)}, {12, 0}, within_m},
                               .order = {.command = RockfallCommand::TriggerRockfall, .trap_id = "trap"}};
        const RockfallSetup setup{.traps = {trap_of(Trigger::Scripted)}, .troops = {troop_at("a", 2, 0, 0, archers)}};
        for (const Event& event :
             play(flat_ground(), {.setup = setup, .steps = {march, cue}, .duration = 400}).events) {
            if (event.type == "trap_fires" || event.type == "step_missed") {
                return event.type + " " + std::to_string(event.tick);
            }
        }
        return std::string();
    };
    CHECK(run_with(0, 6.01) == "trap_fires 120");
    CHECK(run_with(300, 6.01) == "trap_fires 300");
    CHECK(run_with(0, 1.99) == "step_missed 400");
}

TEST_CASE("an expectation counts or sums the events that match, and says what happened instead") {
    const Json troop_a = Json::object({{"troop", "a"}});
    CHECK(check_of({.event = "hit", .at_least = 2, .at_most = 2}).passed);
    CHECK(check_of({.event = "hit", .sum = "damage", .at_least = 42}).passed);
    CHECK(check_of({.event = "hit", .with = troop_a, .after_s = 1, .by_s = 1}).passed);
    CHECK(check_of({.event = "hit", .sum = "damage", .at_least = 43}).found ==
          "wanted at least 43; found hit 2 times from 1 s, total damage 42");
    CHECK(check_of({.event = "hit", .at_least = 0, .at_most = 1}).found ==
          "wanted at most 1; found hit 2 times from 1 s");
    CHECK(check_of({.event = "hit", .by_s = 0.9}).found ==
          "wanted at least 1 by 0.9 s; found no hit in that time, but one at 1 s");
    CHECK(check_of({.event = "hit", .with = Json::object({{"troop", "c"}})}).found ==
          "wanted at least 1; found no hit (troop c), but one at 1 s with troop a, damage 10");
    CHECK(check_of({.event = "miss"}).found == "wanted at least 1; found no miss at all");
}

TEST_CASE("a scenario's faults are named at their place") {
    const Arena arena("alpine_pass");
    const auto [key, value, fault] = GENERATE(table<std::string, std::string, std::string>({
        {"format", "2", "error /format"},
        {"duration_s", "3601", "error /duration_s"},
        {"owners", R"([{"id": 2}, {"id": 2}])", "error /owners/1/id: owner 2 is listed twice"},
        {"troops", R"([{"id": "a", "owner": 1, "at": [40, 0]}])", "error /troops/0/at: (40, 0) is off the map"},
        {"troops", R"([{"id": "a", "owner": 1, "at": [0, 10]}])",
         "warning /troops/0/at: no troop can stand at (0, 10)"},
        {"troops", R"([{"id": "a", "owner": 1, "at": [0, 0]}, {"id": "a", "owner": 1, "at": [0, 0]}])",
         "error /troops/1/id"},
        {"steps", R"([{"command": "Stop", "troop": "colum"}])", "named `colum`; did you mean `column`?"},
        {"steps", R"([{"command": "Move", "troop": "van"}])", "error /steps/0: Move needs `to`"},
        {"steps", R"([{"command": "Stop", "troop": "van", "to": [0, 0]}])", "error /steps/0/to: Stop takes no `to`"},
        {"steps", R"([{"command": "TriggerRockfall", "zone_id": "x"}])",
         "warning /steps/0/zone_id: the map has no trap"},
        {"steps", R"([{"command": "Stop", "troop": "van", "when": {"troop": "van"}}])", "error /steps/0/when"},
        {"expect", R"([{"event": "trap_fire"}])", "error /expect/0/event"},
        {"expect", R"([{"event": "alert", "with": {"troop": "van"}}])", "error /expect/0/with/troop"},
        {"expect", R"([{"event": "alert", "sum": "damage"}])", "error /expect/0/sum"},
        {"expect", R"([{"event": "alert", "at_least": 2, "at_most": 1}])", "error /expect/0/at_most"},
        {"expect", R"([{"event": "alert", "after_s": 2, "by_s": 1}])", "error /expect/0/by_s"},
    }));
    CHECK_THAT(arena.fault_with(key, value), Contains(fault));
}

TEST_CASE("the lint finds every fault of a scenario on its map, and tells a map that it cannot use at `map`") {
    const Scratch scratch;
    scratch.write("ridge.json", ridge_map);
    scratch.write("broken.json", "{");
    const auto faults_on = [&](const std::string& map) {
        Diagnostics found;
        check_scenario(
            parse_json(
                scratch.path("scenario.json"),
                R"({"kind": "scenario", "format": 1, "map": ")" + map +
                    R"(", "troops": [{"id": "a", "owner": 1, "at": [90, 70]}], "steps": [{"command": "Stop", "troop": "b"}]})"),
            {}, found);
        std::string faults;
        for (const Diagnostic& fault : found) faults += fault.pointer + ": " + fault.message + "; ";
        return faults;
    };
    CHECK(faults_on("ridge.json") ==
          "/troops/0/at: (90, 70) is off the map; /steps/0/troop: no troop or group is named `b`; ");
    CHECK(faults_on("gone.json") == "/map: cannot find the map `gone.json`; ");
    CHECK_THAT(faults_on("broken.json"), Contains("/map: its map cannot be used") && Contains("broken.json:1:"));
}

TEST_CASE("a run that would never end is stopped at a stated limit") {
    Trap hail = trap_of(Trigger::Zone);
    hail.release = {49.9, 49.9};
    hail.target = {60, 60};
    hail.radius_m = 100;
    hail.boulders = 24;
    hail.interval_s = 0;
    hail.rearm_s = 0.01;
    RockfallScenario scenario{.setup = {.traps = {hail}, .troops = {troop_at("a", 1, 0)}}, .duration = 216'000};
    CHECK_THROWS_WITH(play(flat_ground(), scenario), Contains("100000 events"));
    scenario.setup.traps.assign(1000, hail);
    scenario.setup.troops.assign(200, troop_at("a", 1, 0));
    CHECK_THROWS_WITH(play(flat_ground(), scenario), Contains("2000000000 tests"));
}

TEST_CASE("a film is twelve captioned frames that tell the run in order") {
    const Arena arena("hill_ramp");
    const RockfallFilm film = record_film(arena.battlefield.ground, arena.scenario());
    REQUIRE(film.frames.size() == 12);
    std::string story;
    for (const RockfallFrame& frame : film.frames) story += frame.caption + ". ";
    CHECK_THAT(story, Catch::Matches(".*claims.*Enemies are climbing.*heaves.*over the edge.*strikes.*The end.*"));
    const RockfallFrame& last = film.frames.back();
    CHECK(last.state.tick == 1800);
    CHECK(last.trails.size() == 5);
    CHECK(last.casualties.size() == 24U - last.state.troops[1].soldiers - last.state.troops[2].soldiers);
    CHECK(record_film(flat_ground(), {}).frames.size() == 12);
}

TEST_CASE("times become whole ticks, and come back from the log unchanged") {
    CHECK(ticks_in(0.45) == 27);
    CHECK(ticks_in(0.451) == 28);
    CHECK(ticks_in(-1) == 0);
    CHECK(ticks_in(1e300) == 100'000'000);
    for (const Tick tick : {0, 1, 2, 59, 215'999}) CHECK(event_from_json(event_json({.tick = tick})).tick == tick);
}

TEST_CASE("simulate MAP prints each trap's verdict, names its ground, and exits 1 if an authored one misses") {
    const Scratch scratch;
    scratch.write("ridge.json", ridge_map);
    const Run text = scratch.deadfall({"simulate", "ridge.json"});
    CHECK(text.exit_code == 1);
    CHECK_THAT(text.out, Contains("4c0caf75") && Contains("rolled down the far side"));

    const Run json = scratch.deadfall({"simulate", "ridge.json", "--format", "json"});
    const Json traps = json.json()["traps"];
    CHECK(traps.at(0)["verdict"].text() == "hits");
    CHECK(traps.at(0)["column_loss"].number() > 0.05);
    CHECK(traps.at(1)["verdict"].text() == "misses");
    CHECK(traps.at(1)["column_loss"].number() == 0);
    scratch.check_schema("simulate-output", scratch.write("report.json", json.out));
    CHECK_THAT(json.json()["ground"]["source"].text(), Contains("4c0caf75"));

    CHECK(scratch.deadfall({"simulate", "ridge.json", "--trap", "south"}).exit_code == 0);
    const Run slip = scratch.deadfall({"simulate", "ridge.json", "--trap", "suoth"});
    CHECK(slip.exit_code == 2);
    CHECK_THAT(slip.err, Contains("did you mean `south`?"));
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
    for (const std::string& name : arena_names)
        scratch.check_schema("rockfall-scenario", arena_path("rockfall_" + name));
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

TEST_CASE("--save-at and --resume give the same output as not stopping") {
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

TEST_CASE("the reference gorge has one trap that hits and one that misses, in either coordinate system") {
    const auto cases = reference_path("cases");
    if (!cases) return;
    const Scratch scratch;
    const Json traps = scratch.deadfall({"simulate", *cases + "/gorge-grid.json", "--format", "json"}).json()["traps"];
    CHECK(traps.at(0)["reach_share"].number() > 0.9);
    CHECK(traps.at(1)["verdict"].text() == "misses");
    CHECK(scratch.deadfall({"simulate", *cases + "/gorge-world.json", "--format", "json"}).json()["traps"] == traps);
}

}  // namespace deadfall::test
