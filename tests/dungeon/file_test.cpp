#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/plan.hpp"
#include "tests/dungeon/drawn.hpp"
#include "validators/dungeon/checks.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

Diagnostics lint(const DungeonFile& file) {
    Diagnostics found = file.diagnostics;
    check_dungeon(file.dungeon, found);
    return found;
}

Diagnostics lint(std::string_view changes) { return lint(changed_file(hall, changes)); }

// "rule pointer; rule pointer"
std::string summary(const Diagnostics& found) {
    std::vector<std::string> parts;
    for (const Diagnostic& finding : found) parts.push_back(std::string(finding.rule.name()) + ' ' + finding.pointer);
    return joined(parts, "; ");
}

std::string findings(std::string_view changes) { return summary(lint(changes)); }

std::string with_flue(std::string_view ambush, std::string_view more = {}) {
    return fmt::format(R"({{"ducts": [{{"id": "flue", "path": {}, "ambush": {}}}]{}{}}})", flue_path, ambush,
                       more.empty() ? "" : ", ", more);
}

std::string with_path(std::string_view path) {
    return fmt::format(R"({{"ducts": [{{"id": "d", "path": {}}}]}})", path);
}

}  // namespace

TEST_CASE("fits() passes walkers up to the size of a crawl, and no built-in monster but the meat sack") {
    CHECK(fits({1.5, 1.2}));
    CHECK(misfit({1.501, 1.2}) == Misfit::TooWide);
    CHECK(misfit({1.5, 1.201}) == Misfit::TooHigh);
    CHECK(misfit({0.3, 0.3, Moves::Fly}) == Misfit::Flies);
    CHECK(fits(party_crouched));
    CHECK_FALSE(fits(party_standing));
    for (const Monster& monster : built_in_monsters()) CHECK(fits(monster.body) == (monster.name == "meat_sack"));
    const auto size_of = [](Body body) { return std::pair(body.width_m, body.height_m); };
    CHECK(size_of(party_standing) == std::pair(0.8, 1.8));
    CHECK(size_of(party_crouched) == std::pair(0.8, 1.1));
    CHECK(size_of(find_monster({}, "meat_sack")->body) == std::pair(0.9, 0.9));
    CHECK(size_of(find_monster({}, "gristle_spitter")->body) == std::pair(1.3, 2.3));
}

TEST_CASE("a dungeon is written back with every key and value, known or not") {
    const std::string text = R"({
      "kind": "dungeon", "format": 1, "name": "Caf\u00e9 \"cellar\"", "$schema": "dungeon.schema.json",
      "generator": {"version": 1, "seed": 9007199254740991, "recipe": {"floors": 1}},
      "square_m": 2.5, "ceiling_m": 3, "storey_m": 4, "weather": {"rain": [1, 2]},
      "floors": [{"rows": ["#######", "#.+.#.#", "#######"], "music": "drip"}],
      "start": [1, 0, 1], "goal": [5, 0, 1],
      "rooms": [{"id": "a", "at": [1, 0, 1], "role": "start", "lighting": 0.5}],
      "locks": [{"door": [2, 0, 1], "key": "k", "sound": "click"}],
      "keys": [{"id": "k", "at": [1, 0, 1], "colour": "red"}],
      "furniture": [{"kind": "chest", "at": [3, 0, 1], "offset_m": [0.1, -0.30000000000000004], "size_m": [1, 1, 1], "gold": 3}],
      "monsters": {"rat": {"width_m": 0.3, "height_m": 0.2, "moves": "walk", "bite": 2}},
      "packs": [{"id": "p", "at": [5, 0, 1], "members": ["rat", "rat"], "asleep": true}],
      "ducts": [{"id": "d", "path": [[3, 0, 1], [4, 0, 1], [5, 0, 1]], "ambush": "rat:3", "rusty": null}]})";
    const Json written = dungeon_json(changed(text));
    CHECK(written == json_of(text));
    const Scratch scratch;
    scratch.check_schema("dungeon", scratch.write("written.json", json_text(written)));
}

TEST_CASE("a dungeon of format 2 is written back with every key and value") {
    const std::string text = R"({
      "kind": "dungeon", "format": 2, "square_m": 3, "ceiling_m": 3, "storey_m": 4,
      "floors": [{"rows": ["..##...+.+.+."]}, {"rows": ["####........."]}],
      "start": [0, 0, 0], "goal": [12, 0, 0],
      "stairs": [{"id": "up", "from": [1, 0, 0], "to": [4, 1, 0], "carpet": true}],
      "drops": [{"id": "pit", "at": [6, 1, 0], "spikes": 0}],
      "doors": [{"at": [7, 0, 0], "kind": "one_way", "from": [6, 0, 0]}, {"at": [9, 0, 0], "kind": "secret", "n": 1}],
      "levers": [{"id": "winch", "at": [5, 0, 0], "rusty": true}],
      "locks": [{"door": [9, 0, 0], "lever": "winch", "open_when": "up", "optional": true},
                {"door": [11, 0, 0], "key": "small"}],
      "keys": [{"id": "small", "at": [4, 0, 0], "used_up": true}],
      "furniture": [{"kind": "chest", "at": [5, 1, 0], "offset_m": [0, 1], "size_m": [1, 1, 1], "facing": "-z",
                     "loot": ["gold", "rope"]}]})";
    const Json written = dungeon_json(changed(text));
    CHECK(written == json_of(text));
    const Scratch scratch;
    scratch.check_schema("dungeon", scratch.write("written.json", json_text(written)));
}

TEST_CASE("a format 1 file keeps notes that have the names of format 2's keys, and is not misread for them") {
    const std::string_view notes = R"({"doors": {"style": "oak"}, "stairs": 3, "keys": [], "furniture": [
        {"kind": "chest", "at": [9, 0, 1], "offset_m": [0, 0], "size_m": [1, 1, 1], "loot": "gold", "facing": 90}]})";
    const DungeonFile file = changed_file(hall, notes);
    for (const Diagnostic& finding : file.diagnostics) CHECK_FALSE(finding.fix);
    CHECK_FALSE(has_errors(file.diagnostics));
    const Json written = dungeon_json(file.dungeon);
    CHECK(written["format"] == 1);
    for (const char* key : {"doors", "stairs", "furniture"}) CHECK(written[key] == json_of(notes)[key]);

    CHECK(findings(R"({"levers": [{"id": "winch", "at": [9, 0, 1]}]})") == "needs-newer-format /levers");
}

TEST_CASE("a lock has a key or a lever, and a one-way door says where it opens from") {
    const auto read = [](std::string_view keys) {
        return summary(changed_file(hall, fmt::format(R"({{"format": 2, {}}})", keys)).diagnostics);
    };
    CHECK(read(R"("locks": [{"door": [4, 0, 3]}])") == "missing-key /locks/0");
    CHECK(read(R"("locks": [{"door": [4, 0, 3], "key": "a", "lever": "b"}])") == "invalid-value /locks/0/lever");
    CHECK(read(R"("locks": [{"door": [4, 0, 3], "key": "a", "open_when": "up"}])") ==
          "invalid-value /locks/0/open_when");
    CHECK(read(R"("doors": [{"at": [4, 0, 3], "kind": "shortcut"}])") == "missing-key /doors/0");
}

TEST_CASE("rooms are four-connected patches of room and lift squares") {
    const Rooms rooms = find_rooms(changed(hall, R"({"goal": [1, 0, 1], "floors": [{"rows":
        [".#..+.", "#.#L#.", "..#.,.", "#....#"]}]})"));
    REQUIRE(rooms.list.size() == 3);
    CHECK(rooms.list[0].square_count == 1);
    CHECK(rooms.list[1].square_count == 11);
    CHECK(rooms.list[1].has_lift);
    CHECK(rooms.list[2].square_count == 3);
    CHECK_FALSE(rooms.at({4, 0, 0}).valid());
}

TEST_CASE("the plan makes an ambush an ordinary pack, with homes clear of the rungs and of each other") {
    const Dungeon dungeon = changed(hall, with_flue(R"("meat_sack:3")"));
    const Plan plan = build_plan(dungeon);
    REQUIRE(plan.packs.size() == 1);
    REQUIRE(plan.packs[0].members.size() == 3);
    CHECK(plan.packs[0].at == Square{11, 0, 3});
    for (const PlannedMember& member : plan.packs[0].members) {
        CHECK(distance(member.home_m, dungeon.centre_m({11, 0, 3})) >= 0.85);
        CHECK(distance(member.home_m, dungeon.centre_m({11, 0, 3})) < 2);
        for (const PlannedMember& other : plan.packs[0].members) {
            CHECK((&other == &member || distance(member.home_m, other.home_m) >= 0.9));
        }
    }
}

TEST_CASE("a monster's mesh gives its size") {
    const Scratch scratch;
    const auto lint_with = [&](double height_m) {
        scratch.write("imp.obj", fmt::format("v -0.5 0 0\nv 0.5 0 1.5\nv 0 {} 0\nf 1 2 3\n", height_m));
        return summary(lint(changed_file(hall, with_flue(R"("imp:2")", R"("monsters": {"imp": {"mesh": "imp.obj"}})"),
                                         scratch.path("dungeon.json"))));
    };
    CHECK(lint_with(1.2).empty());
    CHECK(lint_with(1.21) == "ambush-does-not-fit /ducts/0/ambush");
    CHECK(lint_with(120) == "monster-mesh-unusable /monsters/imp/mesh");
}

TEST_CASE("each dungeon rule's bad example raises it alone, and its mended one nothing") {
    for (const Rule* rule : dungeon_rules()) {
        if (rule->id.name() == "proof-incomplete") continue;  // its file is too long for an example
        INFO(rule->id.name());
        const Scratch scratch;
        if (!rule->setting.other_file.empty()) scratch.write(rule->setting.other_file, rule->setting.other_text);
        const Diagnostics bad = lint(changed_file(rule->setting.text, rule->bad, scratch.path("dungeon.json")));
        INFO(summary(bad));
        CHECK(
            (bad.size() == 1 && bad[0].rule == rule->id && bad[0].severity == rule->severity && !bad[0].help.empty()));
        CHECK(summary(lint(changed_file(rule->setting.text, rule->mended, scratch.path("dungeon.json")))) == "");
    }
}

TEST_CASE("a faulty duct is one finding, at the step that is wrong") {
    const auto [path, expected] = GENERATE(table<std::string, std::string>({
        {"[[8, 0, 1], [7, 0, 1], [6, 0, 1], [5, 0, 1], [4, 0, 1], [3, 0, 1]]", ""},
        {"[[9, 1, 3], [10, 1, 3], [11, 1, 3], [11, 0, 3]]", ""},
        {"[[9, 1, 1], [10, 1, 1], [10, 2, 1], [11, 2, 1], [11, 1, 1], [11, 1, 2], [10, 1, 2], [9, 1, 2]]", ""},
        {"[[8, 0, 1]]", "duct-broken /ducts/0/path"},
        {"[[8, 0, 1], [9, 0, 1]]", "duct-broken /ducts/0/path"},
        {"[[8, 0, 1], [7, 0, 2], [8, 0, 2]]", "duct-broken /ducts/0/path/1"},
        {"[[8, 0, 2], [7, 0, 2], [7, 0, 3], [7, 0, 4], [8, 0, 4]]", "duct-broken /ducts/0/path/2"},
        {"[[7, 0, 1], [7, 0, 2], [8, 0, 2]]", "duct-dangling /ducts/0/path/0"},
        {"[[8, 0, 2], [7, 0, 2], [7, 0, 3]]", "duct-dangling /ducts/0/path/2"},
        {"[[8, 0, 1], [7, 0, 1], [6, 0, 1], [7, 0, 1], [8, 0, 1]]", "duct-crossing /ducts/0/path/3"},
        {"[[9, 1, 1], [10, 1, 1], [10, 2, 1], [10, 3, 1]]", "square-off-map /ducts/0/path/3"},
    }));
    CHECK(findings(with_path(path)) == expected);
}

TEST_CASE("a vent's foot needs the eight squares round it, and no more") {
    const auto crate = [](std::string_view place) {
        return findings(with_flue("[]", fmt::format(R"("furniture": [{{"kind": "crate", {}}}])", place)));
    };
    CHECK(crate(R"("at": [12, 0, 4])") == "vent-crowded /ducts/0/path/0");
    CHECK(crate(R"("at": [13, 0, 3], "offset_m": [-1, 0])") == "");
    CHECK(crate(R"("at": [13, 0, 3], "offset_m": [-1.01, 0])") == "vent-crowded /ducts/0/path/0");
    CHECK(findings(with_path("[[9, 1, 2], [10, 1, 2], [10, 0, 2]]")) == "");
    CHECK(findings(with_path("[[9, 1, 1], [10, 1, 1], [10, 0, 1]]")) == "vent-at-edge /ducts/0/path/2");
}

TEST_CASE("an ambush is judged by its members' bodies, never by their names") {
    CHECK(findings(with_flue(R"(["meat_sack", "meat_sack", "meat_sack"])")) == "");
    CHECK(findings(with_flue(R"("meat_sack")")) == "ambush-size /ducts/0/ambush");
    CHECK(findings(with_flue(R"("meat_sack:4")")) == "ambush-size /ducts/0/ambush");
    CHECK(findings(with_flue(R"("rat:2")", R"("monsters": {"rat": {"width_m": 1.5, "height_m": 1.2}})")) == "");
    CHECK(findings(with_flue(R"("meat_sack:2")", R"("monsters": {"meat_sack": {"width_m": 1.6, "height_m": 1}})")) ==
          "ambush-does-not-fit /ducts/0/ambush");
    const Diagnostics found = lint(with_flue(R"(["marrow_moth", "slab_crab", "meatsack"])"));
    REQUIRE(found.size() == 3);
    CHECK_THAT(found[1].message, Contains("flies"));
    CHECK_THAT(found[2].message, Contains("1.8 m wide") && Contains("1.5 m"));
    CHECK(found[0].help == "did you mean `meat_sack`?");
}

TEST_CASE("a finding names the slip that was made") {
    for (const std::string_view members : {R"("meat_sack x2")", R"("meat_sack, meat_sack")", R"(["meat_sack:2"])"}) {
        CHECK_THAT(lint(with_flue(members)).back().help, Contains("`meat_sack:2` alone, or a list"));
    }
    const Diagnostics locked_in = lint(
        R"({"start": [4, 0, 3], "locks": [{"door": [4, 0, 3], "key": "k"}], "keys": [{"id": "k", "at": [1, 0, 1]}]})");
    CHECK_THAT(locked_in.at(0).message, Contains("the start is in the door"));
    CHECK_THAT(lint(R"({"start": [0, 0, 0], "goal": [0, 0, 0], "floors": [{"rows": [".~~~"]}]})").at(0).message,
               Contains("`~` at [1, 0, 0], and in 2 more places,"));
}

TEST_CASE("of two ambushes in one room, the second is at fault") {
    CHECK(findings(R"({"ducts": [
        {"id": "a", "ambush": "meat_sack:2", "path": [[10, 0, 2], [10, 1, 2], [9, 1, 2]]},
        {"id": "b", "ambush": "meat_sack:2", "path": [[12, 0, 3], [12, 1, 3], [11, 1, 3], [10, 1, 3], [9, 1, 3]]}]})") ==
          "ambush-beside-pack /ducts/1/ambush");
}

TEST_CASE("a monster needs floor as wide as itself") {
    const auto in_corridor = [](double width_m) {
        return findings(fmt::format(R"({{"monsters": {{"ogre": {{"width_m": {}, "height_m": 3}}}},
                                         "packs": [{{"at": [5, 0, 3], "members": ["ogre"]}}]}})",
                                    width_m));
    };
    CHECK(in_corridor(3) == "");
    CHECK(in_corridor(3.01) == "monster-does-not-fit /packs/0/members/0");
}

TEST_CASE("one slip in a file is one finding") {
    const auto [changes, expected] = GENERATE(table<std::string, std::string>({
        {R"({"format": 3, "start": "new"})", "newer-format /format"},
        {R"({"floors": 3})", "invalid-value /floors"},
        {R"({"start": [1, 0]})", "invalid-value /start"},
        {R"({"start": [0, 0, 0]})", "placed-in-rock /start"},
        {R"({"goal": [1, 0, 3], "floors": [{"rows": ["### ", "#L# ", "#.# ", "#.# "]},
                                           {"rows": ["###", "#L#", "###", "###"]}]})",
         "unknown-tile /floors/0/rows/0"},
        {R"({"goal": [1, 0, 3], "ducts": [{"id": "d", "path": [[1, 0, 1], [0, 0, 1], [0, 1, 1], [1, 1, 1]]}],
             "floors": [{"rows": ["###", "#L#", "#.#", "#.#"]}, {"rows": ["###", "#.#", "#L#", "###"]}]})",
         "lift-goes-nowhere /floors/0/rows/1"},
        {R"({"square_m": 0})", "invalid-value /square_m"},
        {R"({"locks": [{"door": [7, 0, 3], "key": "k"}], "keys": [{"id": "k", "at": [99, 0, 1]}]})",
         "square-off-map /keys/0/at"},
        {R"({"locks": [{"door": [7, 0, 3], "key": "k"}], "keys": [{"id": 7, "at": [1, 0, 1]}]})",
         "invalid-value /keys/0/id"},
        {R"({"furniture": [{"kind": "crate", "at": [5, 0, 3], "size_m": [1, 1, 3000]}]})",
         "invalid-value /furniture/0/size_m/2"},
        {R"({"furniture": [{"kind": "wall", "at": [5, 0, 3], "size_m": [1, 1, 4]}]})", "goal-unreachable /furniture/0"},
        {R"({"packs": [{"at": [9, 0, 3], "members": "meat_sack:two"}]})", "invalid-value /packs/0/members"},
        {R"({"monsters": {"rat": {"width_m": 1}}, "packs": [{"at": [9, 0, 3], "members": "rat:2"}]})",
         "missing-key /monsters/rat"},
        {R"({"goal": [1, 1, 1], "floors": [{"rows": ["####", "#L.#", "#..#", "#..#"]},
                                           {"rows": ["####", "#.L#", "#..#", "#..#"]}]})",
         "goal-unreachable /goal"},
    }));
    CHECK(findings(changes) == expected);
}

TEST_CASE("furniture past a limit is refused in one finding") {
    const auto crowd = [](int squares, int pieces_on_each) {
        Json furniture = Json::list();
        for (int piece = 0; piece < squares * pieces_on_each; ++piece) {
            furniture.push(Json::object({{"kind", "pin"}, {"at", square_json({piece / pieces_on_each, 0, 0})}}));
        }
        return summary(changed_file(hall, fmt::format(R"({{"start": [0, 0, 0], "goal": [0, 0, 0], "furniture": {},
            "floors": [{{"rows": ["{}"]}}]}})",
                                                      json_line(furniture), std::string(512, '.')))
                           .diagnostics);
    };
    CHECK(crowd(1, 32) == "");
    CHECK(crowd(1, 33) == "dungeon-too-large /furniture/32");
    // A square of 25 pieces holds 300 pairs.
    CHECK(crowd(333, 25) == "");
    CHECK(crowd(334, 25) == "dungeon-too-large /furniture/8339");
}

TEST_CASE("a dungeon as editors and scripts save it reads the same") {
    const Scratch scratch;
    const std::string cellar = source_path("examples/dungeons/cellar.json");
    const Json clean = dungeon_json(load_dungeon(cellar).dungeon);
    for (const std::string_view edit : {R"(1s/^/\xef\xbb\xbf/)", R"(s/$/\r/)", R"(s/  /\t/g)",
                                        R"(s/\[2, 0, 2\]/[2.0, -0, 2e0]/)", R"(s/sack:2/sack : 02/)"}) {
        INFO(edit);
        const Run run = scratch.shell(fmt::format("sed '{}' {}", edit, shell_quoted(cellar)));
        CHECK(run.out != contents_of(cellar));
        CHECK(dungeon_json(load_dungeon(scratch.write("caf\u00e9 cellar.JSON", run.out)).dungeon) == clean);
    }
}

TEST_CASE("a file of another kind is named for what it is") {
    CHECK_THROWS_WITH(load_dungeon(source_path("examples/maps/gorge.json")), Contains("this is a battlefield"));
}

TEST_CASE("the example dungeons have no findings") {
    for (const std::string_view extension : {".json", ".sheet"}) {
        const std::vector<std::string> paths = files_in(source_path("examples/dungeons"), extension);
        REQUIRE_FALSE(paths.empty());
        for (const std::string& path : paths) {
            INFO(path);
            CHECK(summary(lint(load_dungeon(path))) == "");
        }
    }
}

TEST_CASE("the reference cases give their listed results") {
    const auto cases = reference_path("cases");
    if (!cases) return;
    const auto lint_case = [&](std::string_view name) {
        return lint(load_dungeon(fmt::format("{}/{}.json", *cases, name)));
    };
    CHECK(summary(lint_case("two-floors")) == "");
    CHECK(summary(lint_case("gap-085")) == "");

    const Diagnostics spitter = lint_case("spitter-in-vent");
    REQUIRE(summary(spitter) == "ambush-does-not-fit /ducts/0/ambush/1");
    CHECK_THAT(spitter[0].message, Contains("2.3 m") && Contains("1.2 m"));

    const Diagnostics gap = lint_case("gap-075");
    REQUIRE(summary(gap) == "goal-unreachable /furniture/0");
    CHECK_THAT(gap[0].message, Contains("crate") && Contains("safe") && Contains("0.75 m") && Contains("0.8 m"));

    const Dungeon dungeon = load_dungeon(*cases + "/two-floors.json").dungeon;
    const Plan plan = build_plan(dungeon);
    REQUIRE(plan.vents.size() == 1);
    CHECK(room_text(dungeon, plan.rooms[plan.vents[0].room]) == "the room `hall`");
    CHECK(plan.packs[plan.vents[0].ambush.index()].members.size() == 2);
}
