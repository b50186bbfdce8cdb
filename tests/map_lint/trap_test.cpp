// The rules that ask whether a trap does harm.
#include "tests/map_lint/lint.hpp"
#include "validators/battlefield/examples.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

TEST_CASE("a trap whose boulders reach and hurt nobody is weak, and one cause gives one finding") {
    // clang-format off
    check_mistakes(example::ridge.text, {
        {R"("rockfall_traps": [{"release": [32, 25], "target": [32, 48], "radius": 16}])", "warning trap-weak /rockfall_traps/0/release", "hurts nobody"},
        {R"("rockfall_traps": [{"release": [32, 44], "target": [32, 48]}])", "warning release-not-on-slope /rockfall_traps/0/release"},
        {R"("rockfall_traps": [{"release": [32, 38], "target": [32, 38]}])", "warning trap-without-aim /rockfall_traps/0/release"},
        {R"("rockfall_traps": [{"release": [32, 25], "target": [32, 38], "damage": 0, "casualty_fraction": 0}])", "warning trap-harmless /rockfall_traps/0/casualty_fraction"},
    });
    // clang-format on
}

TEST_CASE("a kill zone that is cut off is told what cuts it off") {
    check_mistakes(example::ridge.text, {{R"("rivers": [{"start": [0, 52], "end": [63, 52], "width": 3}],
        "structures": [{"type": "barracks", "x": 32, "z": 60, "player_id": 1}],
        "rockfall_traps": [{"release": [32, 25], "target": [32, 38]}])",
                                          "error kill-zone-unreachable /rockfall_traps/0/target", "a river at"}});
}

TEST_CASE("a trap that is released at its target is still tried") {
    CHECK(lines_of(lint_map(with_keys(
              example::ridge.text, R"("rockfall_traps": [{"release": [32, 20], "target": [32, 20], "radius": 2}])"))) ==
          Lines{"error kill-zone-unreachable /rockfall_traps/0/target",
                "warning trap-without-aim /rockfall_traps/0/release"});
}

TEST_CASE("a trap's verdict does not depend on how many traps before it miss") {
    Json map = json_of(contents_of(source_path("examples/maps/gorge.json")));
    Json traps = Json::list();
    for (int miss = 0; miss < 32; ++miss)
        traps.push(json_of(R"({"release": [10, 46], "target": [10, 60], "radius": 2, "boulders": 1})"));
    traps.push(json_of(R"({"release": [59, 27], "target": [63, 44], "radius": 1})"));
    map.set("rockfall_traps", traps);
    const Lines lines = lines_of(lint_map(json_text(map)));
    CHECK(std::ranges::count(lines, "error trap-misses /rockfall_traps/31/release") == 1);
    CHECK(std::ranges::count(lines, "warning trap-weak /rockfall_traps/32/release") == 1);
}

TEST_CASE("timers past the limit are reported, and not passed over") {
    Json traps = Json::list();
    Json actions = Json::list();
    for (int number = 1; number <= 65; ++number) {
        traps.push(json_of(R"({"release": [32, 25], "target": [32, 38], "trigger": "scripted", "boulders": 1})"));
        actions.push(Json::object({{"type", "rockfall"}, {"trap", "rockfall_" + std::to_string(number)}}));
    }
    const Scratch scratch;
    scratch.write("map.json", with_keys(example::ridge.text, R"("rockfall_traps": )" + json_line(traps)));
    scratch.write("mission.json",
                  R"({"map_path": "map.json", "events": [{"trigger": {"type": "timer", "time": 9}, "actions": )" +
                      json_line(actions) + "}]}");
    CHECK_THAT(scratch.shell("deadfall validate mission.json").out, Contains("past the limit of 64"));
}

TEST_CASE("a hill whose caches all stall is one finding") {
    check_mistakes(example::plain.text, {{R"("terrain": [{"type": "hill", "x": 32, "z": 32, "radius": 16, "height": 2,
        "entrances": [{"x": 16, "z": 32}, {"x": 48, "z": 32}, {"x": 32, "z": 16}]}])",
                                          "warning hill-cache-stalls /terrain/0/entrances/0", "caches hits"}});
}

TEST_CASE("a timer that misses the column is given both times, and a time that meets it") {
    const Scratch scratch;
    const auto report_with = [&](int owner_id, const std::string& time_s) {
        scratch.write("map.json",
                      with_keys(example::ridge.text, R"("rockfall_traps": [{"id": "scree", "release": [32, 25],
            "target": [32, 38], "trigger": "scripted", "owner_id": )" +
                                                         std::to_string(owner_id) + "}]"));
        scratch.write("mission.json", R"({"map_path": "map.json",
            "player_setup": {"starting_units": [{"type": "swordsman", "position": {"x": 11, "z": 38}}]},
            "ai_setups": [{"waves": [{"timing": 100, "entry_point": {"x": 53, "z": 38}, "composition": [{"type": "swordsman"}]}]}],
            "events": [{"trigger": {"type": "timer", "time": )" +
                                          time_s + R"(}, "actions": [{"type": "rockfall", "trap": "scree"}]}]})");
        return scratch.shell("deadfall validate mission.json").out;
    };
    const std::string late = report_with(2, "45");
    CHECK_THAT(late, Contains("timer-misses-column") &&
                         Contains("at 45 s, but a column from the player's start gets there at 10 s"));
    const std::size_t advice = late.find("a timer at ") + 11;
    CHECK_THAT(report_with(2, late.substr(advice, late.find(' ', advice) - advice)), !Contains("timer-misses-column"));
    CHECK_THAT(report_with(1, "8"), Contains("the wave at /ai_setups/0/waves/0 gets there at 110 s"));
    CHECK_THAT(report_with(1, "108"), !Contains("timer-misses-column"));
}

TEST_CASE("the reference trap that hurts nobody does not hit") {
    const auto cases = reference_path("cases");
    if (!cases) return;
    check_finding(lint_map(contents_of(*cases + "/battlefields/hurts-nobody.json")),
                  {{}, "warning trap-weak /rockfall_traps/0/release", "hurt"});
}
