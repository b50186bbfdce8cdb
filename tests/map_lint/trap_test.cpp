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
