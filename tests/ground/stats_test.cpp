#include <fmt/core.h>

#include "libgen/sweep/subject.hpp"
#include "tests/support/test.hpp"

namespace deadfall {
namespace {

// Two bases 76 m apart on level ground, with `members` added.
Json stats_with(const test::Scratch& scratch, std::string_view members, std::string_view structures = "") {
    scratch.write("map.json", fmt::format(R"({{"grid": {{"width": 101, "height": 101}}, {},
      "structures": [{{"type": "barracks", "x": 12, "z": 50, "player_id": 1}},
                     {{"type": "barracks", "x": 88, "z": 50, "player_id": 2}}{}]}})",
                                          members, structures));
    const test::Run run = scratch.deadfall({"stats", "map.json", "--format", "json"});
    REQUIRE(run.exit_code == 0);
    return run.json();
}

TEST_CASE("stats shows which seat a map favours") {
    const test::Scratch scratch;
    const Json stats = stats_with(scratch, R"("world_props": [{"type": "iron_ore", "x": 28, "z": 30}])",
                                  R"(, {"type": "barracks", "x": 32, "z": 50})");
    const Json& near = stats["seats"].at(0);
    const Json& far = stats["seats"].at(1);
    CHECK(far["player_id"].integer() == 2);
    CHECK(far["neutral_barracks_m"].number() - near["neutral_barracks_m"].number() == Approx(36).margin(1.5));
    CHECK(near["neutral_barracks_m"].number() == Approx(20).margin(1.5));
    CHECK(far["iron_m"].number() > 2 * near["iron_m"].number());
    CHECK(far["enemy_m"].number() == Approx(near["enemy_m"].number()).margin(1));
    CHECK(near["cache_m"].is_null());
    CHECK(stats["gaps_percent"]["neutral_barracks_m"].integer() > 150);
    CHECK(stats["metrics"]["seats"].integer() == 2);
    scratch.check_schema("stats-output", scratch.write("stats.json", json_text(stats)));
    CHECK_THAT(scratch.deadfall({"stats", "map.json"}).out,
               Catch::Contains("player 2") && Catch::Contains("neutral barracks"));
}

TEST_CASE("a seat's way out is as wide as its bridge, and it has none without one") {
    const test::Scratch scratch;
    const std::string river = R"("rivers": [{"start": [38, 0], "end": [38, 100], "width": 4}])";
    const Json bridged =
        stats_with(scratch, river + R"(, "bridges": [{"start": [33, 50], "end": [43, 50], "width": 12}])");
    CHECK(bridged["seats"].at(0)["way_out_m"].number() == Approx(11).margin(1));
    CHECK(bridged["seats"].at(1)["way_out_m"].number() > 20);
    CHECK(stats_with(scratch, river)["seats"].at(0)["enemy_m"].is_null());
}

TEST_CASE("an enemy behind its wall is as far off as with the wall down") {
    const test::Scratch scratch;
    const Json walled = stats_with(scratch, R"("name": "Walled")",
                                   R"(, {"type": "wall_segment", "start": [70, 0], "end": [70, 100], "player_id": 2})");
    CHECK(walled["seats"].at(0)["enemy_m"].number() == Approx(76).margin(2));
    CHECK(walled["seats"].at(1)["enemy_m"].is_null());
}

TEST_CASE("stats gives a generated map the metrics of its seed in a sweep") {
    const test::Scratch scratch;
    const std::string kind = GENERATE("battlefield", "dungeon");
    const std::string size = kind == "dungeon" ? "48x48" : "120x120";
    REQUIRE(scratch.deadfall({"generate", kind, "--seed", "5", "--size", size, "-o", "made.json"}).exit_code == 0);
    const Json metrics = scratch.deadfall({"stats", "made.json", "--format", "json"}).json()["metrics"];
    const Json totals =
        scratch.deadfall({"sweep", kind, "--seeds", "5..5", "--size", size, "-o", "-"}).json()["totals"];
    REQUIRE(metrics.size() == sweep_kind(kind).metrics.size());
    for (const MetricName& metric : sweep_kind(kind).metrics) CHECK(metrics[metric.name] == totals[metric.name]);
}

TEST_CASE("the seats of a mission are its owners, and allies are not each other's enemies") {
    const test::Scratch scratch;
    stats_with(scratch, R"("name": "Three")");
    scratch.write("mission.json",
                  R"({"id": "m", "map_path": "map.json", "player_setup": {}, "ai_setups": [{"team_id": 1},
      {"team_id": 1, "starting_buildings": [{"type": "barracks", "position": {"x": 88, "z": 80}}]}]})");
    const Json seats = scratch.deadfall({"stats", "mission.json", "--format", "json"}).json()["seats"];
    REQUIRE(seats.size() == 3);
    CHECK(seats.at(2)["enemy_m"].number() > 60);
}

}  // namespace
}  // namespace deadfall
