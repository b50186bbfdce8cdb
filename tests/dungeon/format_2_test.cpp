// Stairs, drops, special doors, levers and used-up keys, as a designer meets them: in sheets, findings and runs.
#include <fmt/core.h>

#include <map>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/play/dungeon_proof.hpp"
#include "libgen/dungeon/play/route.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"
#include "libgen/sim/vent/play.hpp"
#include "tests/dungeon/drawn.hpp"
#include "validators/dungeon/checks.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

Dungeon from_sheet(std::string_view body) {
    return load_dungeon(parse_sheet("a.sheet", "dungeon sheet 2\n" + std::string(body))).dungeon;
}

Dungeon gatehouse() { return load_dungeon(source_path("examples/dungeons/gatehouse.sheet")).dungeon; }

// "rule pointer: message", a line for each.
std::string findings_in(const Dungeon& dungeon) {
    Diagnostics found;
    check_dungeon(dungeon, found);
    std::vector<std::string> lines;
    for (const Diagnostic& finding : found) {
        lines.push_back(fmt::format("{} {}: {}", finding.rule.name(), finding.pointer, finding.message));
    }
    return joined(lines, "\n");
}

std::string rules_in(const Dungeon& dungeon, const RulesOff& off = {}) {
    Diagnostics found;
    check_dungeon(dungeon, found, off);
    std::vector<std::string> rules;
    for (const Diagnostic& finding : found) rules.emplace_back(finding.rule.name());
    return joined(rules, " ");
}

std::string types_of(std::span<const Event> events) {
    std::vector<std::string> types;
    for (const Event& event : events) {
        if (event.type != "door_opens") types.push_back(event.type);
    }
    return joined(types, " ");
}

void finish_orders(VentSim& sim) {
    while (!sim.state().party.orders.empty()) sim.step();
}

constexpr std::string_view pit_floors = R"(floor 0
#######
#...1*#
#######
floor 1
#######
#_.@.2#
#######
)";

}  // namespace

TEST_CASE("the gatehouse is sound, and its shortest play uses a key, the stairs, the lever and the drop") {
    const Dungeon dungeon = gatehouse();
    CHECK(findings_in(dungeon).empty());
    CHECK(play(dungeon, tour_of(dungeon)).passed());
    VentSim sim(dungeon, {dungeon.start});
    sim.order({.to = dungeon.goal});
    finish_orders(sim);
    CHECK(types_of(sim.events()) ==
          "key_taken key_spent stairs_start stairs_end lever_thrown party_falls party_lands party_arrives");
}

TEST_CASE("a key spent on the wrong door is told, played and failed") {
    const std::string path = source_path("examples/dungeons/faults/wrong-door.sheet");
    const std::string play_words =
        "take `small` in the room `cell` at [6, 0, 6]; spend it on the door at [4, 0, 2]; now the door at [9, 0, 2] "
        "can never be opened";
    const Dungeon dungeon = load_dungeon(path).dungeon;
    CHECK(findings_in(dungeon) == "party-stranded /locks/0: a play strands the party: " + play_words);
    CHECK(rules_in(dungeon, {RuleId("party-stranded")}).empty());
    CHECK(types_of(play(dungeon, tour_of(dungeon)).events) ==
          "key_taken key_spent party_stranded play_restarts key_taken key_spent party_arrives");
    const Run run = Scratch().deadfall({"simulate", path});
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, Contains(play_words));
}

TEST_CASE("a drop strands a party that leaves its key or its lever behind") {
    CHECK(findings_in(from_sheet(std::string(pit_floors) + "key k at=2\nlock door=1 key=k")) ==
          "party-stranded /drops/0: a play strands the party: fall through the drop `drop` at [1, 1, 1]; now the door "
          "at [4, 0, 1] can never be opened");
    CHECK_THAT(findings_in(from_sheet(std::string(pit_floors) + "lever w at=2\nlock door=1 lever=w open_when=up")),
               Contains("throw `w` down at [5, 1, 1]; fall through") && Contains("can never be passed"));
    // A key that lies in the way cannot be left behind.
    CHECK(findings_in(from_sheet(std::string(pit_floors) + "key k at=2,1,1\nlock door=1 key=k")).empty());
}

TEST_CASE("nothing may be entered from a drop") {
    CHECK_THAT(findings_in(from_sheet("floor 0\nL...*\nfloor 1\nL@_+_\n")), Contains("a drop on every side"));
    const std::string floors = "floor 0\n.##L...*\nfloor 1\n@..L_+.#\n";
    CHECK_THAT(findings_in(from_sheet(floors + "door 5,1,0 kind=one_way from=4,1,0")),
               Contains("door-misplaced /doors/0/from"));
    CHECK_THAT(findings_in(from_sheet(floors + "duct id=d path=[[4,1,0],[4,2,0],[3,2,0],[2,2,0],[2,1,0]]")),
               Contains("placed-over-drop /ducts/0"));
}

TEST_CASE("too few keys, and a lever that is needed both ways at once, cut off the goal") {
    const std::string row = "floor 0\n@3.1.2.*\n";
    CHECK_THAT(findings_in(from_sheet(row + "key s at=3 used_up=true\nlock door=1 key=s\nlock door=2 key=s")),
               Catch::StartsWith("goal-unreachable /locks/1") && Contains("no `s` key is left"));
    CHECK_THAT(findings_in(from_sheet(row + "lever w at=3\nlock door=1 lever=w\nlock door=2 lever=w open_when=up")),
               Catch::StartsWith("goal-unreachable /locks/1") && Contains("lever `w` up"));
    CHECK(rules_in(from_sheet("floor 0\n@.1.3*\nlever w at=3\nlock door=1 lever=w")) == "key-behind-lock");
}

TEST_CASE("furniture that leaves only a nook behind a one-way door strands the party") {
    const Dungeon dungeon = from_sheet(R"(floor 0
@.,.*
..#..
..1..
door 1 kind=one_way from=1,0,2
furniture screen at=3,0,2 offset_m=-0.2,0 size_m=0.2,2,3
furniture screen at=3,0,2 offset_m=-0.9,-1.4 size_m=1.2,2,0.2)");
    CHECK_THAT(findings_in(dungeon), Contains("party-stranded /doors/0") && Contains("one-way; now no way leads"));
}

TEST_CASE("the route is the shortest in metres, and fetches no key that it does not need") {
    const Dungeon slant = from_sheet(R"(floor 0
@........
.........
.........
.........
.........
.........
.........
.........
........*
)");
    CHECK(length_m(route_to_goal(slant).value()) == Approx(24 * std::sqrt(2)));

    const auto keys_fetched = [](std::string_view key_at) {
        const Dungeon dungeon =
            from_sheet(fmt::format("floor 0\n,,,,,\n,###,\n,###,\n@,1,*\n,####\n,####\n,####\n,####\nkey k at={}\nlock "
                                   "door=1 key=k optional=true",
                                   key_at));
        return std::ranges::count_if(route_to_goal(dungeon).value(), [](const Waypoint& it) { return it.key.valid(); });
    };
    CHECK(keys_fetched("0,0,4") == 1);
    CHECK(keys_fetched("0,0,7") == 0);
}

TEST_CASE("a run with levers, spent keys and shortcuts resumes from a save at any moment") {
    const Dungeon dungeon = gatehouse();
    const auto begin = [&] {
        VentSim sim(dungeon, {dungeon.start});
        sim.order({.kind = PartyOrder::Kind::Throw, .lever = LeverId(0)});
        sim.order({.to = {10, 0, 6}});
        sim.order({.to = {10, 0, 11}});
        return sim;
    };
    VentSim whole = begin();
    // Not in mid-drop, since a load finishes a drop at once.
    std::vector<Json> snapshots;
    while (!whole.state().party.orders.empty()) {
        if (whole.state().tick % 97 == 0 && !whole.state().vents[0].sprung_at) snapshots.push_back(whole.save());
        whole.step();
    }
    CHECK_THAT(types_of(whole.events()), Contains("lever_thrown") && Contains("shortcut_opens"));
    for (const Json& snapshot : snapshots) {
        VentSim resumed(dungeon, {dungeon.start});
        resumed.restore(parse_json("saved.json", json_text(snapshot)));
        finish_orders(resumed);
        CHECK(resumed.save() == whole.save());
    }
    const Scratch scratch;
    scratch.check_schema("vent-snapshot", scratch.write("saved.json", json_text(snapshots.at(snapshots.size() / 2))));
}

TEST_CASE("a party that is stopped on the stairs or over a drop goes on until it can stand") {
    const Dungeon dungeon = gatehouse();
    VentSim sim(dungeon, {dungeon.start});
    for (int orders = 0; orders < 400 && dungeon.square_at(level(sim.state().party.at_m), 0) != dungeon.goal;
         ++orders) {
        sim.order({.to = dungeon.goal});
        for (int tick = 0; tick < 19; ++tick) sim.step();
        sim.stop();
        finish_orders(sim);
        const PartyState& party = sim.state().party;
        const Square at = dungeon.square_at(level(party.at_m), party.floor);
        REQUIRE((is_open(dungeon.tile(at)) && at != dungeon.drops[0].at));
    }
    CHECK(dungeon.square_at(level(sim.state().party.at_m), 0) == dungeon.goal);
    CHECK(sim.state().party.deeds.spent_on.size() == 1);
}

TEST_CASE("simulate fails at a lock that has no key, and no route goes through it") {
    const Dungeon dungeon = from_sheet("floor 0\n@.1.*\nlock door=1 key=gold");
    CHECK(rules_in(dungeon) == "lock-without-key");
    CHECK_FALSE(route_to_goal(dungeon));
    const RunResult run = play(dungeon, tour_of(dungeon));
    CHECK_FALSE(run.passed());
    CHECK_THAT(run.checks.back().found, Contains("there is no key `gold`"));
}

TEST_CASE("a piece up to 0.3 m high is walked over, and others may stand on it") {
    const auto with_height = [](double height_m) {
        return rules_in(
            from_sheet(fmt::format("floor 0\n@,,*\nfurniture step at=1,0,0 size_m=3,{},3\n"
                                   "furniture urn at=1,0,0 offset_m=0,1",
                                   height_m)));
    };
    CHECK(with_height(0.3).empty());
    CHECK(with_height(0.31) == "furniture-overlaps goal-unreachable");
}

TEST_CASE("no fix guesses which way a piece faces, or turns a note into a lever") {
    const DungeonFile file = changed_file(hall, R"({"format": 2, "props": ["torch"], "levels": 3,
        "locks": [{"door": [4, 0, 3], "key": "k", "level": "upper"}],
        "keys": [{"id": "k", "at": [1, 0, 1], "used_upp": true}],
        "monsters": {"rat": {"width_m": 0.3, "height_cm": 9}},
        "furniture": [{"kind": "bed", "at": [9, 0, 1], "facing": "x", "size_cm": [9, 9, 9], "root": "oak"}]})");
    std::vector<std::string> fixed;
    for (const Diagnostic& finding : file.diagnostics) {
        if (finding.fix) fixed.push_back(finding.fix->pointer);
    }
    CHECK(fixed == std::vector<std::string>{"/keys/0/used_upp"});
}

TEST_CASE("simulate says when it plays a dungeon with a key that was not understood") {
    const Scratch scratch;
    scratch.write("a.sheet", "dungeon sheet 1\nfloor 0\n@.*\n...\nfurniture crate at=1,0,1 size=2,2,2\n");
    const Run run = scratch.deadfall({"simulate", "a.sheet"});
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.err, Contains("`size`") && Contains("`deadfall validate a.sheet`"));
}

TEST_CASE("files that were saved in format 1 open whole") {
    const std::string folder = source_path("tests/dungeon/format_1/");
    const std::string json = contents_of(folder + "generated.json");
    for (const char* name : {"generated.json", "generated.sheet"}) {
        const DungeonFile file = load_dungeon(folder + name);
        CHECK(file.diagnostics.empty());
        CHECK(findings_in(file.dungeon).empty());
        CHECK(json_text(dungeon_json(file.dungeon)) == json);
    }
    CHECK(sheet_text(json_of(json)) == contents_of(folder + "generated.sheet"));

    // Its notes have the names of keys of format 2.
    const DungeonFile notes = load_dungeon(folder + "notes.sheet");
    CHECK(notes.document.root == json_of(contents_of(folder + "notes.json")));
    CHECK(parse_sheet("again.sheet", sheet_text(notes.document.root)).root == notes.document.root);
    CHECK(findings_in(notes.dungeon).empty());

    const Run resumed =
        Scratch().deadfall({"simulate", folder + "generated.json", "--resume", folder + "tour-snapshot.json"});
    INFO(resumed.err);
    CHECK(resumed.exit_code == 0);
}

TEST_CASE("each of the small faulty dungeons gets its finding") {
    const auto cases = reference_path("cases/dungeons");
    if (!cases) return;
    for (const auto& [name, rules] :
         std::map<std::string, std::string>{{"missing-key.sheet", "lock-without-key"},
                                            {"corridor-round-lock.sheet", "lock-bypassed"},
                                            {"door-corner.sheet", ""},
                                            {"lift-skips-floor.sheet", ""},
                                            {"shelf-across-door.json", "door-blocked"},
                                            {"chest-behind-shelf.json", "chest-unreachable pack-unreachable"},
                                            {"start-in-statue.json", "placed-in-furniture"},
                                            {"pack-stacked.json", "pack-does-not-fit"},
                                            {"rug.sheet", ""}}) {
        CAPTURE(name);
        CHECK(rules_in(load_dungeon(*cases + "/" + name).dungeon) == rules);
    }
}
