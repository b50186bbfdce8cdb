#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/text.hpp"
#include "tests/support/test.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

using Lines = std::vector<std::string>;

const Json sample_field = json_of(R"({"name": "Field", "grid": {"width": 121, "height": 101},
  "terrain": [{"type": "mountain", "x": 20, "z": 20, "radius": 6, "height": 9},
              {"type": "hill", "x": 30, "z": 70, "radius": 12, "height": 4, "entrances": [{"x": 42, "z": 70}, {"x": 18, "z": 70}]},
              {"type": "hill", "x": 70, "z": 30, "radius": 12, "height": 4, "entrances": [{"x": 82, "z": 30}]}],
  "roads": [{"start": [5, 50], "end": [115, 50]}],
  "structures": [{"type": "barracks", "x": 10, "z": 46, "player_id": 1}, {"type": "barracks", "x": 110, "z": 46, "player_id": 2}]})");

Json with_list(Json map, std::string_view key, const std::function<void(std::vector<Json>&)>& edit) {
    std::vector<Json> items(map[key].items().begin(), map[key].items().end());
    edit(items);
    Json& list = map.set(key, Json::list());
    for (const Json& item : items) list.push(item);
    return map;
}

Run run_diff(const Scratch& scratch, const Json& before, const Json& after,
             const std::string& flags = "--format json") {
    scratch.write("old.json", json_text(before));
    scratch.write("new.json", json_text(after));
    return scratch.shell("deadfall diff old.json new.json " + flags);
}

Lines changes_in(const Run& run) {
    Lines lines;
    for (const Json report = run.json(); const Json& change : report["changes"].items()) {
        lines.push_back(
            fmt::format("{} {}: {}", change["change"].text(), change["pointer"].text(), change["text"].text()));
    }
    return lines;
}

Json effect_in(const Json& report, std::string_view metric, const Json& subject) {
    for (const Json& effect : report["effects"].items()) {
        if (effect["metric"].text() == metric && effect["subject"] == subject) return effect;
    }
    return {};
}

}  // namespace

TEST_CASE("the order of lists, a sheet against its JSON, and the spelling of numbers are no change") {
    const Scratch scratch;
    Json turned = with_list(sample_field, "structures", [](auto& items) { std::ranges::reverse(items); });
    turned = with_list(turned, "terrain", [](auto& items) {
        std::swap(items[1], items[2]);
        items[0].set("radius", Json::spelt(6, "6.0"));
        items[2] = with_list(items[2], "entrances", [](auto& entrances) { std::ranges::reverse(entrances); });
    });
    CHECK(changes_in(run_diff(scratch, sample_field, turned)).empty());

    const std::string sheet = source_path("examples/dungeons/cold-store.sheet");
    scratch.deadfall({"export", sheet, "-o", "store.json"});
    const Run run = scratch.deadfall({"diff", sheet, "store.json"});
    CHECK(run.exit_code == 0);
    CHECK(run.out == "0 changes, 0 effects, 0 new findings and 0 gone\n");
}

TEST_CASE("each change to a battlefield is told in a designer's words, at its place in the file") {
    const Scratch scratch;
    Json edited = with_list(sample_field, "terrain", [](auto& items) {
        items[2].set("x", 98);
        items[2].set("entrances", json_of(R"([{"x": 110, "z": 30}])"));
        items[1].set("z", 73);
        items[1].set("height", 5);
        items.erase(items.begin());
    });
    edited = with_list(edited, "roads", [](auto& items) { items[0].set("end", json_of("[115, 44]")); });
    edited.set("forests", json_of(R"([{"x": 60, "z": 85, "radius": 5}])"));
    edited.set("name", "Meadow");
    const Run run = run_diff(scratch, sample_field, edited);
    CHECK(changes_in(run) == Lines{"edited /name: `name` changed from `Field` to `Meadow`",
                                   "removed /terrain/0: mountain 1 was removed from (20, 20)",
                                   "moved /terrain/0: hill 1 moved 3 m south, without its `entrances`",
                                   "edited /terrain/0/height: hill 1: `height` changed from 4 to 5",
                                   "moved /terrain/1: hill 2 moved 28 m east",
                                   "moved /roads/0/end: road 1: `end` moved 6 m north",
                                   "added /forests/0: forest 1 was added at (60, 85)"});
    scratch.write("report.json", run.out);
    scratch.check_schema("diff-output", "report.json");
}

TEST_CASE("a moved base shows in its seat's walks, by the figures of stats") {
    const Scratch scratch;
    const Json moved = with_list(sample_field, "structures", [](auto& items) { items[0].set("x", 30); });
    const Json report = run_diff(scratch, sample_field, moved).json();
    const Json before = scratch.shell("deadfall stats old.json --format json").json()["seats"].at(0);
    const Json after = scratch.shell("deadfall stats new.json --format json").json()["seats"].at(0);
    int differing = 0;
    for (const JsonMember& figure : after.members()) {
        if (figure.value == before[figure.key]) continue;
        ++differing;
        CHECK(effect_in(report, figure.key, 1)["old"] == before[figure.key]);
        CHECK(effect_in(report, figure.key, 1)["new"] == figure.value);
    }
    CHECK(differing >= 2);
}

TEST_CASE("a change that spoils a trap shows in its verdict, and as a new error") {
    const Scratch scratch;
    const Json gorge = json_of(contents_of(source_path("examples/maps/gorge.json")));
    const Json spoilt =
        with_list(gorge, "rockfall_traps", [](auto& items) { items[0].set("release", json_of("[56, 8]")); });
    const Run run = run_diff(scratch, gorge, spoilt, "--format json -o both.png");
    CHECK(run.exit_code == 1);
    const Json report = run.json();
    CHECK(effect_in(report, "verdict", "north_scree")["old"] == "hits");
    CHECK(effect_in(report, "verdict", "north_scree")["new"] == "misses");
    CHECK(effect_in(report, "column_loss", "north_scree")["new"] == 0);
    REQUIRE(report["findings"]["new"].size() == 1);
    CHECK(report["findings"]["new"].at(0) ==
          scratch.shell("deadfall validate new.json --format json").json()["findings"].at(0));
    CHECK(scratch.read("both.png").starts_with("\x89PNG"));

    const Run mended = run_diff(scratch, spoilt, gorge);
    CHECK(mended.exit_code == 0);
    CHECK(mended.json()["findings"]["gone"].size() == 1);
    // The error was there before, and stays the same error when its entry moves in the list.
    const Run reordered = run_diff(
        scratch, spoilt, with_list(spoilt, "rockfall_traps", [](auto& items) { std::ranges::reverse(items); }));
    CHECK(reordered.exit_code == 0);
    CHECK(reordered.json()["findings"] == json_of(R"({"new": [], "gone": []})"));
}

TEST_CASE("a dungeon's squares, keys and route are compared") {
    const Scratch scratch;
    const Json before = json_of(R"({"kind": "dungeon", "format": 1, "start": [0, 0, 0], "goal": [4, 0, 0],
        "floors": [{"rows": ["..#..", "..#..", ".,,+."]}], "keys": [{"id": "brass", "at": [0, 0, 1]}], "locks": [{"door": [3, 0, 2], "key": "brass"}]})");
    Json after = before;
    after.set("floors", json_of(R"([{"rows": ["..,..", "..#..", ".,,+."]}])"));
    after.set("keys", json_of(R"([{"id": "brass", "at": [1, 0, 1]}])"));
    const Run run = run_diff(scratch, before, after);
    CHECK(changes_in(run) == Lines{"edited /floors/0/rows/0: [2, 0, 0] changed from rock to corridor",
                                   "moved /keys/0: key `brass` moved 3 m east"});
    const Json route = effect_in(run.json(), "route_m", {});
    CHECK(route["new"] == 12);
    CHECK(route["old"].number() > 16);
    CHECK(run.json()["findings"]["new"].at(0)["rule"] == "lock-bypassed");
}

TEST_CASE("diff --as finds the missions beside the map, and a version that does not parse is a new error") {
    const Scratch scratch;
    scratch.shell(fmt::format("cp -r {} {} .", shell_quoted(source_path("examples/maps")),
                              shell_quoted(source_path("examples/missions"))));
    scratch.shell("sed s/east_slide/renamed/ maps/gorge.json >renamed.json; head -c 99 renamed.json >cut.json");
    const Run renamed = scratch.shell("deadfall diff maps/gorge.json renamed.json --as maps/gorge.json");
    CHECK(renamed.exit_code == 1);
    CHECK_THAT(renamed.out, Contains("`id` changed from `east_slide` to `renamed`") && Contains("gorge-ambush.json:"));
    const Run cut = scratch.shell("deadfall diff maps/gorge.json cut.json");
    CHECK(cut.exit_code == 1);
    CHECK_THAT(cut.out, Contains("error[syntax]") && Contains("not compared"));
    CHECK(scratch.shell("deadfall diff cut.json cut.json").exit_code == 2);
    CHECK(scratch.deadfall({"diff", "maps/gorge.json", source_path("examples/dungeons/cellar.json")}).exit_code == 2);
}

TEST_CASE("a user's text stays text in Markdown") {
    const Scratch scratch;
    Json after = sample_field;
    after.set("name", "` <img src=x> @team [a](b)\n# Heading");
    const std::string page = run_diff(scratch, sample_field, after, "--format markdown").out;
    CHECK_THAT(page, Contains("#### Changes") && !Contains("<img") && !Contains("@team") && !Contains("[a](") &&
                         !Contains("\n# Heading"));
    after.set("name", "Meadow");
    CHECK_THAT(run_diff(scratch, sample_field, after, "--format markdown").out,
               Contains("1. `name` changed from `Field` to `Meadow`\n"));
}
