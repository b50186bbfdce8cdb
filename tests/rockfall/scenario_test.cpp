#include <algorithm>

#include "libgen/core/rng.hpp"
#include "libgen/io/document.hpp"
#include "libgen/io/files.hpp"
#include "libgen/load/battlefield.hpp"
#include "libgen/sim/rockfall/film.hpp"
#include "libgen/sim/rockfall/kill_zone.hpp"
#include "libgen/sim/rockfall/play.hpp"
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
        return play(Playfield(battlefield), scenario(), options);
    }
    // The one fault that comes of giving `key` this value.
    [[nodiscard]] std::string fault_with(std::string_view key, std::string_view value) const {
        Json changed = root;
        changed.erase("steps");
        changed.erase("expect");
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
            if (const auto words = rockfall_event_words(field.key)) {
                CHECK(std::count(words->begin(), words->end(), field.value.text()) == 1);
            }
        }
    }
}

TEST_CASE("a run is the same to the last bit on every platform") {
    Rng rng(1, "bumps");
    const Ground ground = ground_of([&](double x, double) { return std::max(18 - x, 0.0) * 0.6 + rng.unit() * 0.3; });
    Trap flank = trap_of(Trigger::Zone);
    flank.release.z = -4;
    flank.boulders = 6;
    flank.rearm_s = 2;
    const RockfallStep climb{.order = {.command = RockfallCommand::Move}, .troops = {TroopId(1), TroopId(2)}};
    const RockfallScenario scenario{
        .setup = {.traps = {hill_cache(), flank},
                  .owners = {{.id = 2, .ai = true}},
                  .troops = {troop_at("guard", 2, -4.5), troop_at("van", 1, 26), troop_at("rear", 1, 32, 1, archers)}},
        .steps = {climb},
        .duration = ticks_in(12)};
    const Json snapshot = play(ground, scenario, {.save_at = scenario.duration}).snapshot.value();
    CHECK(snapshot["rockfall"]["strikes"].integer() > 5);
    check_against_file(std::to_string(stable_hash(json_line(snapshot))) + "\n", "tests/rockfall/run_hash.txt");
}

TEST_CASE("a snapshot of any tick restores that tick's state to the last bit") {
    const Arena arena(GENERATE("hill_ramp", "ai_defenders"));
    const RockfallScenario scenario = arena.scenario();
    const Playfield field(arena.battlefield);
    RockfallSim restored(field, scenario.setup);
    Tick first_difference = -1;
    (void)play(field, scenario, {}, [&](const RockfallSim& sim) {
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
    CHECK_THROWS_WITH(resume_with(R"("time_s":0.5)", R"("time_s":"0.5")"), Contains("a number `time_s`"));
    CHECK_THROWS_WITH(resume_with(R"("done":[true,)", R"("done":[)"), Contains("steps have changed"));
    arena.battlefield.ground.field.heights_m[{3, 3}] += 1;
    CHECK_THROWS_WITH(arena.run({.resume = document_of(saved)}), Contains("map or scenario has changed"));
}

TEST_CASE("the mesa's cache watches a circle of half its ramp and 1.5 m more") {
    const Battlefield mesa = Arena("hill_ramp").battlefield;
    const Ramp& ramp = *mesa.ramp_of_trap(0);
    const KillZone zone = kill_zone_of(mesa.traps.at(0));
    CHECK(distance(zone.centre, lerp(ramp.crest, ramp.foot, 0.5)) < 1e-9);
    CHECK(distance(zone.release, ramp.crest) == Approx(1.2));
    CHECK(zone.contains(ramp.foot + zone.aim * 1.49));
    CHECK_FALSE(zone.contains(ramp.foot + zone.aim * 1.51));
}

TEST_CASE("a scenario's teams, waypoints, troop figures and jitter seed are played as written") {
    Arena arena("hill_ai");
    const auto events_with = [&](std::string_view key, std::string_view value) {
        Arena changed = arena;
        changed.root.set(key, json_of(value));
        return events_jsonl(changed.run().events);
    };
    const std::string plain = events_with("jitter_seed", "0");
    CHECK_THAT(plain, Contains("troop_struck"));
    CHECK(events_with("jitter_seed", "1") != plain);
    CHECK_THAT(events_with("owners", R"([{"id": 1, "team": 4}, {"id": 2, "team": 4, "ai": true}])"),
               !Contains("trap_fires"));
    CHECK_THAT(events_with("owners", R"([{"id": 2, "undead": true}])"), !Contains(R"("owner": 2)"));

    arena.root.erase("expect");
    arena.root.set("troops", json_of(R"([{"id": "a", "owner": 1, "speed_m_s": 4, "at": [-40, 0]}])"));
    const std::string_view detour = R"([{"command": "Move", "troop": "a", "via": [[-40, 7.99]], "to": [-36, 7.99]}])";
    CHECK_THAT(events_with("steps", detour), Contains(R"("time_s": 3, "type": "troop_arrives")"));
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
    CHECK(check_of({.event = "hit", .with = Json::object({{"troop", "c"}}), .at_least = 0, .at_most = 0}).found ==
          "no hit (troop c) at all");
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
        {"expect", R"([{"event": "troop_struck", "with": {"troop": "vann"}, "at_most": 0}])", "did you mean `van`?"},
        {"expect", R"([{"event": "troop_struck", "with": {"troop": "column"}}])", "write `group` for `troop`"},
        {"expect", R"([{"event": "troop_struck", "with": {"group": 1}}])", "error /expect/0/with/group"},
        {"expect", R"([{"event": "trap_fires", "with": {"cause": "Script"}}])", "did you mean `script`?"},
        {"expect", R"([{"event": "trap_fires", "with": {"trap": "x"}}])", "warning /expect/0/with/trap"},
        {"expect", R"([{"event": "trap_fires", "with": {"trap": "x"}, "at_most": 0}])", "error /expect/0/with/trap"},
        {"expect", R"([{"event": "alert", "sum": "damage"}])", "error /expect/0/sum"},
        {"expect", R"([{"event": "alert", "at_least": 2, "at_most": 1}])", "error /expect/0/at_most"},
        {"expect", R"([{"event": "alert", "after_s": 2, "by_s": 1}])", "error /expect/0/by_s"},
    }));
    CHECK_THAT(arena.fault_with(key, value), Contains(fault));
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

}  // namespace deadfall::test
