#include <fmt/core.h>

#include <set>

#include "libgen/core/error.hpp"
#include "libgen/generate/dungeon/generate.hpp"
#include "libgen/sim/vent/film.hpp"
#include "libgen/sim/vent/play.hpp"
#include "tests/dungeon/brute_force.hpp"
#include "tests/dungeon/drawn.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

constexpr Square foot{11, 0, 3};
constexpr PartyOrder climb_up{.kind = PartyOrder::Kind::Crawl, .duct = DuctId(0), .forwards = true};
constexpr PartyOrder climb_down{.kind = PartyOrder::Kind::Crawl, .duct = DuctId(0), .forwards = false};

Dungeon flue_dungeon(std::string_view ambush = R"("meat_sack:3")") {
    return changed(hall,
                   fmt::format(R"({{"ducts": [{{"id": "flue", "path": {}, "ambush": {}}}]}})", flue_path, ambush));
}

void run_to(VentSim& sim, Tick tick) {
    while (sim.state().tick < tick) sim.step();
}

std::vector<Tick> ticks_of(std::span<const Event> events, std::string_view type) {
    std::vector<Tick> ticks;
    for (const Event& event : events) {
        if (event.type == type) ticks.push_back(event.tick);
    }
    return ticks;
}

bool springs_on(const Dungeon& dungeon, Square at) {
    VentSim sim(dungeon, {at});
    run_to(sim, 10);
    return !ticks_of(sim.events(), "grate_falls").empty();
}

Document saved(const Json& snapshot) { return parse_json("saved.json", json_text(snapshot)); }

// A new simulator, loaded from a save taken at that tick of an ambush that springs at tick 1.
VentSim loaded_at(const Dungeon& dungeon, Tick tick) {
    VentSim before(dungeon, {{9, 0, 3}});
    run_to(before, tick);
    static_cast<void>(before.take_events());
    VentSim after(dungeon, {{9, 0, 3}});
    after.restore(saved(before.save()));
    return after;
}

std::string scenario_faults(std::string_view steps, std::string_view expect = "") {
    Diagnostics found;
    const Json root = json_of(
        fmt::format(R"({{"kind": "scenario", "format": 1, "map": "m", "party": {{}}, "steps": [{}], "expect": [{}]}})",
                    steps, expect));
    static_cast<void>(read_vent_scenario(root, flue_dungeon(), found));
    std::string text;
    for (const Diagnostic& fault : found) text += fmt::format("{}: {}; {}", fault.pointer, fault.message, fault.help);
    return text;
}

void check_tours(std::uint64_t seeds) {
    for (const std::string& recipe : built_in_recipes(dungeon_recipe_format())) {
        std::size_t sprung = 0;
        for (const std::string floors : {"1", "3"}) {
            const DungeonGenerator generator(
                resolve_recipe(dungeon_recipe_format(), RecipeRequest{recipe, {{"floors", floors}}}));
            for (std::uint64_t seed = 0; seed < seeds; ++seed) {
                INFO(recipe << ", " << floors << " floors, seed " << seed);
                const Dungeon dungeon = generator.generate_unrecorded(seed);
                const RunResult run = play(dungeon, tour_of(dungeon));
                CHECK(run.passed());
                sprung += ticks_of(run.events, "grate_falls").size();
            }
        }
        CHECK(sprung > 0);
    }
}

}  // namespace

TEST_CASE("the party climbs a vent both ways, crouched at 0.8 m/s, with the grate off") {
    const Dungeon dungeon = flue_dungeon("[]");
    VentSim sim(dungeon, {foot});
    const PartyState& party = sim.state().party;
    sim.order(climb_up);
    sim.order(climb_down);
    run_to(sim, 60);
    CHECK(party.at_m.y == Approx(0.8));
    while (!party.orders.empty()) {
        REQUIRE((sim.state().vents[0].grate == Grate::Off) == (party.move == Move::Climb));
        if (party.at_m.y > 0 && party.at_m.x > 30) REQUIRE(party.crouched);
        sim.step();
    }
    const std::vector<Tick> starts = ticks_of(sim.events(), "climb_starts");
    const std::vector<Tick> ends = ticks_of(sim.events(), "climb_ends");
    REQUIRE(starts.size() == 2);
    // A storey of 4 m takes 5 s, and the 6 m of duct 7.5 s.
    CHECK(ends == std::vector{starts[0] + 300, starts[1] + 300});
    CHECK(ticks_of(sim.events(), "party_stands") == std::vector{ends[0] + 450, ends[1]});
    CHECK(ticks_of(sim.events(), "grate_off") == starts);
    CHECK(ticks_of(sim.events(), "grate_on") == ends);
    CHECK(party.at_m == dungeon.centre_m(foot));
    CHECK_FALSE(party.crouched);
}

TEST_CASE("the party walks at 3 m/s, rides the lift at 1.5 m/s, and stops only where it can stand") {
    const Dungeon dungeon = flue_dungeon("[]");
    VentSim rider(dungeon, {{1, 0, 2}});
    rider.order({.to = {2, 1, 2}});
    run_to(rider, 400);
    CHECK(ticks_of(rider.events(), "lift_leaves") == std::vector{60});
    CHECK(ticks_of(rider.events(), "lift_arrives") == std::vector{60 + 160});

    VentSim climber(dungeon, {{9, 1, 3}});
    climber.order(climb_down);
    climber.order({.to = dungeon.start});
    run_to(climber, 100);
    climber.stop();
    run_to(climber, 2000);
    CHECK(climber.state().party.at_m == dungeon.centre_m(foot));
}

TEST_CASE("armed members wait in the shaft, out of the world, with their homes in the room") {
    const Dungeon dungeon = flue_dungeon();
    VentSim sim(dungeon, {dungeon.start});
    run_to(sim, 600);
    const VentState& vent = sim.state().vents[0];
    CHECK(vent.armed);
    CHECK(vent.grate == Grate::Shut);
    REQUIRE(vent.members.size() == 3);
    for (std::size_t index = 0; index < 3; ++index) {
        CHECK_FALSE(vent.members[index].in_world());
        CHECK(vent.members[index].at_m == Vec3{34.5, 3, 10.5});
        const Vec3 home = sim.plan().packs[0].members[index].home_m;
        CHECK(home.y == 0);
        CHECK(sim.plan().rooms.at(dungeon.square_at(level(home), 0)) == sim.plan().rooms.at(foot));
    }
}

TEST_CASE("an ambush springs within 7.5 m, in its room and on its floor") {
    Dungeon dungeon = flue_dungeon();
    dungeon.square_m = 2.5;
    CHECK(springs_on(dungeon, {8, 0, 3}));
    dungeon.square_m = 2.501;
    CHECK_FALSE(springs_on(dungeon, {8, 0, 3}));

    dungeon.square_m = 1.5;
    CHECK(springs_on(dungeon, {14, 0, 5}));
    SECTION("not from the doorway, 6 m off") { CHECK_FALSE(springs_on(dungeon, {7, 0, 3})); }
    SECTION("not from the floor above, 5 m off") { CHECK_FALSE(springs_on(dungeon, {9, 1, 3})); }
    SECTION("not through a wall") {
        for (int z = 1; z <= 5; ++z) dungeon.set_tile({13, 0, z}, Tile::Rock);
        CHECK_FALSE(springs_on(dungeon, {14, 0, 3}));
    }
    SECTION("not until a party that comes down the vent is down, even if it goes straight back up") {
        VentSim sim(dungeon, {{9, 1, 3}});
        sim.order(climb_down);
        sim.order(climb_up);
        run_to(sim, 1500);
        CHECK(ticks_of(sim.events(), "grate_falls") == std::vector{ticks_of(sim.events(), "climb_ends").at(0)});
    }
}

TEST_CASE("the grate falls, the first member drops 0.45 s later and the rest every 0.5 s, at 9.8 m/s2") {
    const Dungeon dungeon = flue_dungeon();
    VentSim sim(dungeon, {{9, 0, 3}});
    const VentState& vent = sim.state().vents[0];
    run_to(sim, 1 + 26);
    CHECK_FALSE(vent.members[0].in_world());
    run_to(sim, 1 + 27 + 30);
    CHECK(vent.members[0].at_m.y == Approx(3 - 9.8 * 0.5 * 0.5 / 2));
    // A fall of 3 m takes 0.782 s, which ends in the 47th tick.
    run_to(sim, 1 + 27 + 47);
    CHECK(vent.members[0].at_m == sim.plan().packs[0].members[0].home_m);
    run_to(sim, 600);
    CHECK(ticks_of(sim.events(), "grate_falls") == std::vector{1});
    CHECK(ticks_of(sim.events(), "grate_lands") == std::vector{48});
    CHECK(ticks_of(sim.events(), "member_drops") == std::vector{28, 58, 88});
    CHECK(ticks_of(sim.events(), "member_lands") == std::vector{75, 105, 135});
    CHECK(vent.grate == Grate::OnFloor);
    CHECK(vent.grate_y_m == 0);
    for (const Event& event : sim.events()) {
        CHECK(event.fields["duct"].text() == "flue");
        if (event.type == "grate_falls") CHECK(event.fields["cue"].text() == "vent.sheet_metal_clang");
        if (event.type == "member_lands") CHECK(event.fields["cue"].text() == "vent.wet_thump");
    }
}

TEST_CASE("members hunt the party round furniture at 2 m/s, and go home when it has left") {
    Dungeon dungeon = flue_dungeon(R"("meat_sack:2")");
    dungeon.furniture.push_back({"counter", {9, 0, 3}, {1.2, 0}, {0.4, 1, 7}});
    VentSim sim(dungeon, {{9, 0, 3}});
    const std::vector<AmbushMember>& members = sim.state().vents[0].members;
    run_to(sim, 75);
    double longest_stride_m = 0;
    while (sim.state().tick < 900) {
        const Vec3 before = members[0].at_m;
        sim.step();
        longest_stride_m = std::max(longest_stride_m, distance(before, members[0].at_m));
        REQUIRE(clearance_m(dungeon, 0, level(members[0].at_m)) > 0.45 - 1e-5);
    }
    CHECK(longest_stride_m == Approx(2.0 / 60));
    CHECK(ticks_of(sim.events(), "member_engages").size() == 2);
    CHECK(distance(members[0].at_m, sim.state().party.at_m) == Approx(0.45 + 0.4 + 0.3 - 0.017).margin(0.017));

    sim.order({.to = dungeon.start});
    run_to(sim, 2400);
    CHECK(members[0].at_m == sim.plan().packs[0].members[0].home_m);
    CHECK_FALSE(members[0].engaged);
}

TEST_CASE("a hunter looks again for the party every 0.5 s") {
    const Dungeon dungeon = flue_dungeon(R"("meat_sack:2")");
    VentSim sim(dungeon, {{9, 0, 3}});
    run_to(sim, 75);
    sim.order({.to = {8, 0, 1}});
    const AmbushMember& hunter = sim.state().vents[0].members[0];
    std::vector<Tick> looks;
    while (sim.state().tick < 160) {
        const Vec2 before = hunter.heading_m;
        sim.step();
        if (hunter.heading_m != before) looks.push_back(sim.state().tick);
    }
    CHECK(looks == std::vector{90, 120, 150});
}

TEST_CASE("a load works the ambush out from where its members are") {
    const Dungeon dungeon = flue_dungeon();
    SECTION("with none in the room it waits again, with the grate shut") {
        VentSim sim = loaded_at(dungeon, 27);
        CHECK(sim.state().vents[0].armed);
        CHECK(sim.state().vents[0].grate == Grate::Shut);
        run_to(sim, 300);
        CHECK(ticks_of(sim.events(), "member_drops") == std::vector{55, 85, 115});
    }
    SECTION("in mid-drop it finishes at once") {
        VentSim sim = loaded_at(dungeon, 28);
        for (std::size_t index = 0; index < 3; ++index) {
            CHECK(sim.state().vents[0].members[index].at_m == sim.plan().packs[0].members[index].home_m);
        }
        CHECK(sim.state().vents[0].grate == Grate::OnFloor);
        run_to(sim, 600);
        CHECK(ticks_of(sim.events(), "drop_finishes") == std::vector{28});
        CHECK(ticks_of(sim.events(), "member_drops").empty());
        CHECK(ticks_of(sim.events(), "member_engages").size() == 3);
    }
    SECTION("after the drop nothing replays") {
        VentSim sim = loaded_at(dungeon, 600);
        run_to(sim, 900);
        CHECK(sim.state().vents[0].grate == Grate::OnFloor);
        CHECK(sim.events().empty());
    }
    SECTION("and so a save holds nothing of it") {
        const std::string text = json_text(loaded_at(dungeon, 600).save());
        CHECK_THAT(text, !Contains("grate") && !Contains("armed") && !Contains("sprung"));
    }
}

TEST_CASE("outside a drop, a resumed tour gives the same events as one that never stopped") {
    const Dungeon dungeon = load_dungeon(source_path("examples/dungeons/cellar.json")).dungeon;
    const VentScenario tour = tour_of(dungeon);
    const RunResult whole = play(dungeon, tour);
    REQUIRE(whole.passed());
    const Tick sprung = ticks_of(whole.events, "grate_falls").at(0);
    const Tick landed = ticks_of(whole.events, "member_lands").back();
    for (Tick tick = 0; tick <= whole.ticks; tick += tick < landed + 300 ? 7 : 97) {
        INFO("saved at tick " << tick);
        const RunResult resumed =
            play(dungeon, tour, {.resume = saved(*play(dungeon, tour, {.save_at = tick}).snapshot)});
        CHECK(resumed.passed());
        CHECK((events_jsonl(resumed.events) == events_jsonl(whole.events)) == (tick < sprung || tick >= landed));
    }
}

TEST_CASE("a snapshot of another dungeon, or a damaged one, is refused and changes nothing") {
    const Dungeon dungeon = flue_dungeon();
    Json snapshot = loaded_at(dungeon, 200).save();
    const Dungeon other = flue_dungeon(R"("meat_sack:2")");
    CHECK_THROWS_WITH(VentSim(other, {{9, 0, 3}}).restore(saved(snapshot)), Contains("another run"));
    VentSim sim(dungeon, {{9, 0, 3}});
    snapshot.find("party")->set("keys", Json::list({0}));
    CHECK_THROWS_WITH(sim.restore(saved(snapshot)), Contains("saved.json:") && Contains("names nothing"));
    CHECK(sim.state().tick == 0);
}

TEST_CASE("a tour fails, and says why, where something cannot be done") {
    const auto failures = [](const Dungeon& dungeon) {
        std::string text;
        for (const Check& check : play(dungeon, tour_of(dungeon)).checks) {
            if (!check.passed) text += check.name + ": " + check.found + '\n';
        }
        return text;
    };
    CHECK(failures(flue_dungeon()) == "");
    CHECK(failures(flue_dungeon(R"(["meat_sack", "gristle_spitter"])")) ==
          "ambush of `flue`: `gristle_spitter` cannot wait in a vent: it is 2.3 m high, and a crawl is 1.2 m\n");

    Dungeon dungeon = flue_dungeon();
    dungeon.furniture.push_back({"wardrobe", {9, 1, 3}, {1.2, 0}, {0.6, 2, 3}});
    CHECK_THAT(failures(dungeon), Catch::StartsWith("vent of `flue`") && Contains("`wardrobe`"));
    dungeon.furniture.push_back({"cart", {5, 0, 3}, {}, {1, 1, 1.6}});
    CHECK_THAT(failures(dungeon),
               Contains("ambush of `flue`: it never sprang") && Contains("goal: ") && Contains("0.7 m"));

    Dungeon broken = flue_dungeon();
    broken.ducts[0].path.pop_back();
    CHECK_THAT(failures(broken), Contains("not sound"));
}

TEST_CASE("the tour passes in generated dungeons of every recipe") { check_tours(25); }

TEST_CASE("the tour passes in many more generated dungeons", "[.many]") { check_tours(500); }

TEST_CASE("a film has twelve captioned frames, which show the drop and both climbs") {
    const Dungeon dungeon = flue_dungeon(R"("meat_sack:2")");
    const VentFilm film = record_film(dungeon, tour_of(dungeon));
    REQUIRE(film.frames.size() == 12);
    int falling = 0;
    int climbing = 0;
    std::set<std::string> captions;
    for (const VentFrame& frame : film.frames) {
        captions.insert(frame.caption);
        CHECK_FALSE(frame.caption.empty());
        for (const AmbushMember& member : frame.state.members) falling += member.phase == MemberPhase::Falling ? 1 : 0;
        climbing += frame.party.move == Move::Climb ? 1 : 0;
    }
    CHECK(captions.size() == 12);
    CHECK(captions.contains("Another meat_sack lands with a wet thump"));
    CHECK(falling >= 2);
    CHECK(climbing == 2);
}

TEST_CASE("a film's frame of a drop is taken before a load cuts the drop short") {
    const Dungeon dungeon = flue_dungeon(R"("meat_sack:2")");
    const VentScenario scenario{
        .start = {{9, 0, 3}}, .steps = {{.kind = VentStep::Kind::Reload, .at = 45}}, .duration = 300};
    int shown = 0;
    for (const VentFrame& frame : record_film(dungeon, scenario).frames) {
        if (frame.caption.find("drops") == std::string::npos && frame.caption.find("grate") == std::string::npos)
            continue;
        CHECK(frame.tick < 45);
        ++shown;
    }
    CHECK(shown > 0);
}

TEST_CASE("a scenario's slips are named") {
    CHECK(scenario_faults(R"({"command": "ClimbUp", "duct": "flue"}, {"command": "Stop", "at_s": 3})") == "");
    CHECK_THAT(scenario_faults(R"({"command": "Walk"})"), Contains("Walk needs `to`"));
    CHECK_THAT(scenario_faults(R"({"command": "Stop", "for_s": 1})"), Contains("/steps/0/for_s"));
    CHECK_THAT(scenario_faults(R"({"command": "Walk", "to": [0, 0, 0]})"), Contains("is rock"));
    CHECK_THAT(scenario_faults(R"({"command": "Walk", "to": [1, 3, 1]})"), Contains("off the map"));
    CHECK_THAT(scenario_faults(R"({"command": "Crawl", "duct": "flu"})"), Contains("did you mean `flue`?"));
}

TEST_CASE("an expectation that could never fail is refused") {
    const auto faults_of_never = [](std::string_view keys) {
        return scenario_faults("", fmt::format(R"({{"event": "member_drops", "at_most": 0, {}}})", keys));
    };
    CHECK(faults_of_never(R"("with": {"duct": "flue", "member": "meat_sack"})") == "");
    CHECK_THAT(faults_of_never(R"("with": {"duct": "flu"})"), Contains("/expect/0/with/duct") && Contains("`flue`"));
    CHECK_THAT(faults_of_never(R"("with": {"member": "meat_sock"})"), Contains("no monster `meat_sock`"));
    CHECK_THAT(faults_of_never(R"("after_s": 31)"), Contains("can never fail"));
    CHECK_THAT(scenario_faults("", R"({"event": "climb_ends", "at_most": 0, "with": {"direction": "upward"}})"),
               Contains("`up` or `down`"));

    const std::vector<Event> events{{1, "member_drops", Json::object({{"member", "meat_sack"}})}};
    const std::vector<Expectation> sum_of_names{
        {.event = "member_drops", .sum = "member", .at_least = 0, .at_most = 0}};
    CHECK_FALSE(check_expectations(sum_of_names, events).front().passed);
}

TEST_CASE("the vent arenas pass, match their schema, and fail with the ambush taken out") {
    const Scratch scratch;
    REQUIRE(scratch.shell(fmt::format("cp -r '{}'/{{arenas,dungeons}} .", source_path("examples"))).exit_code == 0);
    const std::vector<std::string> arenas{"arenas/vent_ambush.json", "arenas/vent_from_above.json",
                                          "arenas/vent_reload.json"};
    for (const std::string& arena : arenas) {
        const Run run = scratch.deadfall({"simulate", arena});
        INFO(run.out << run.err);
        CHECK(run.exit_code == 0);
    }
    scratch.check_schema("vent-scenario", scratch.path(arenas[2]));
    REQUIRE(scratch.shell(R"(sed -i 's/"meat_sack:2"/[]/' dungeons/cellar.json)").exit_code == 0);
    for (const std::string& arena : arenas) {
        const Run run = scratch.deadfall({"simulate", arena});
        CHECK(run.exit_code == 1);
        CHECK_THAT(run.out, Contains("no grate_falls at all"));
    }
}

TEST_CASE("simulate DUNGEON prints its events, and writes a film, a log and a snapshot") {
    const Scratch scratch;
    const std::string cellar = source_path("examples/dungeons/cellar.json");
    const Run run = scratch.deadfall({"simulate", cellar, "--format", "json", "--save-at", "20", "-o", "saved.json",
                                      "-o", "whole.jsonl", "-o", "film.png"});
    REQUIRE(run.exit_code == 0);
    const Json report = run.json();
    CHECK(report["passed"].boolean());
    const std::span<const EventType> types = vent_event_types();
    for (const Json& event : report["events"].items()) {
        const auto type = std::find_if(types.begin(), types.end(),
                                       [&](const EventType& it) { return it.type == event["type"].text(); });
        REQUIRE(type != types.end());
        for (const JsonMember& field : event.members().subspan(2)) {
            CHECK(std::count(type->fields.begin(), type->fields.end(), field.key) == 1);
        }
    }
    CHECK(scratch.read("film.png").substr(1, 3) == "PNG");
    scratch.check_schema("vent-snapshot", scratch.path("saved.json"));
    scratch.check_schema("simulate-output", scratch.write("report.json", run.out));
    CHECK(scratch.deadfall({"simulate", cellar, "--resume", "saved.json", "-o", "resumed.jsonl"}).exit_code == 0);
    CHECK(scratch.read("resumed.jsonl") == scratch.read("whole.jsonl"));
}
