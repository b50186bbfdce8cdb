// The rules that need the ground.
#include "tests/map_lint/lint.hpp"
#include "validators/battlefield/examples.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

Diagnostics lint_map_file(const std::string& path) {
    Diagnostics found;
    (void)check_map_file(read_json_file(path), {}, found);
    return found;
}

}  // namespace

TEST_CASE("a trap that cannot work is told why, and where it would") {
    // clang-format off
    check_mistakes(example::ridge.text, {
        {R"("rockfall_traps": [{"release": [32, 25], "target": [32, 38]}])", ""},
        {R"("rockfall_traps": [{"release": [32, 25], "target": [32, 38], "owner": 2, "player_id": 2}])", "warning misspelt-key /rockfall_traps/0/owner", "`owner_id`"},
        {R"("rockfall_traps": [{"release": [32, 25], "target": [32, 38], "trigger": "ai", "owner": 2}])", "error ai-trap-never-fires /rockfall_traps/0/owner", "did you mean `owner_id`"},
        {R"("rockfall_traps": [{"release": [32, 14], "target": [32, 38]}])", "error trap-misses /rockfall_traps/0/release", "behind a crest"},
        {R"("rockfall_traps": [{"release": [32, 60], "target": [32, 38]}])", "error trap-misses /rockfall_traps/0/release", "the nearest release point that hits"},
        {R"("rockfall_traps": [{"release": [32, 25], "target": [32, 62], "radius": 1}])", "error trap-misses /rockfall_traps/0/release", "stalled"},
        {R"("rockfall_traps": [{"release": [32, 25], "target": [32, 38], "radius": 4, "spread": 30}])", "warning trap-weak /rockfall_traps/0/release", "with 4 it hits"},
        {R"("rockfall_traps": [{"release": [32, 23], "target": [32, 27], "radius": 1}])", "error kill-zone-unreachable /rockfall_traps/0/target", "mountain"},
        {R"("rockfall_traps": [{"release": [32, 23], "target": [32, 38], "trigger": "claim"}])", "error claim-unreachable /rockfall_traps/0/release"},
        {R"("rockfall_traps": [{"release": [32, 25], "target": [320, 38]}])", "error out-of-play /rockfall_traps/0/target", "(63, 63)"},
        {R"("rockfall_traps": [{"release": [0.5, -6.5], "target": [0.5, 6.5]}])", "error wrong-coord-system /rockfall_traps/0", "release (32, 25), target (32, 38)"},
    });
    // clang-format on
}

TEST_CASE("after many traps that miss, each trap still gets its own verdict") {
    std::string traps;
    for (int trap = 0; trap < 70; ++trap) traps += R"({"release": [32, 60], "target": [32, 38]}, )";
    const Lines lines = lines_of(lint_map(with_keys(example::ridge.text, R"("rockfall_traps": [)" + traps + R"(
        {"release": [32, 25], "target": [32, 38], "radius": 4, "spread": 30},
        {"release": [32, 25], "target": [32, 38], "boulders": 1}])")));
    REQUIRE(lines.size() == 71);
    CHECK(lines[69].starts_with("error trap-misses"));
    CHECK(lines[70] == "warning trap-weak /rockfall_traps/70/release");
}

TEST_CASE("the release point that the help gives leaves a clean map") {
    const auto lint_from = [](const std::string& release) {
        return lint_map(with_keys(example::ridge.text,
                                  R"("rockfall_traps": [{"target": [32, 38], "release": [)" + release + "]}]"));
    };
    for (const char* release : {"32, 14", "32, 21", "32, 44", "5, 60", "50, 10"}) {
        const std::string words = words_of(lint_from(release));
        INFO(words);
        const std::size_t help = words.find("that hits is (");
        REQUIRE(help != std::string::npos);
        const std::size_t open = words.find('(', help) + 1;
        CHECK(lines_of(lint_from(words.substr(open, words.find(')', open) - open))).empty());
    }
}

TEST_CASE("things on blocked ground are warned of, and are errors only where they cannot work") {
    const std::string lake = with_keys(example::plain.text, R"("lakes": [{"x": 32, "z": 32, "radius": 20}])");
    // clang-format off
    check_mistakes(lake, {
        {R"("spawns": [{"type": "archer", "x": 32, "z": 18}])", "warning spawn-blocked /spawns/0", "water"},
        {R"("spawns": [{"type": "archer", "x": 32, "z": 32}])", "error spawn-stranded /spawns/0", "12 cells"},
        {R"("spawns": [{"type": "archer", "x": 70, "z": 5}])", "warning off-map /spawns/0"},
        {R"("spawns": [{"type": "archer", "x": 90, "z": 5}])", "error out-of-play /spawns/0"},
        {R"("structures": [{"type": "home", "x": 32, "z": 32}])", "error structure-blocked /structures/0"},
        {R"("undead_zones": [{"x": 32, "z": 32}])", "warning zone-blocked /undead_zones/0"},
        {R"("roads": [{"start": [2, 32], "end": [61, 32]}])", "warning road-blocked /roads/0", "water"},
        {R"("roads": [{"start": [2, 32], "end": [61, 32]}], "bridges": [{"start": [8, 32], "end": [30, 32]}])", "error bridge-misses-bank /bridges/0"},
    });
    // clang-format on
}

TEST_CASE("one slip in the frame is one finding, however much it misplaces") {
    const std::string centred = with_keys(example::plain.text, R"(
        "structures": [{"type": "home", "x": -20, "z": -20}, {"type": "farm", "x": -25, "z": 9}],
        "spawns": [{"type": "archer", "x": 9, "z": -25}])");
    check_mistakes(centred, {{R"("coord_system": "world")", ""},
                             {R"("coord_system": "grid")", "error wrong-coord-system /coord_system", "3 things"},
                             {R"("coord_system": "wrld")", "error map-frame-misread /coord_system"},
                             {R"("coordSystem": "world")", "error map-frame-misread /coordSystem"}});
}

TEST_CASE("a battlefield in memory gets the same findings as its file") {
    const std::string path = source_path("examples/broken/careless-pass.json");
    Diagnostics refusals;
    Diagnostics in_memory;
    check_battlefield(build_battlefield(read_map(read_json_file(path).root, refusals)), in_memory);
    CHECK(lines_of(in_memory) == lines_of(lint_map_file(path)));
    CHECK(lines_of(in_memory).size() == 7);
}

TEST_CASE("the gorge cases give their listed results") {
    const auto cases = reference_path("cases");
    if (!cases) return;
    for (const char* name : {"/gorge-grid.json", "/gorge-world.json"}) {
        const Diagnostics found = lint_map_file(*cases + name);
        CHECK(lines_of(found) == Lines{"error trap-misses /rockfall_traps/1/release"});
        CHECK_THAT(words_of(found), Catch::Contains("crest") && Catch::Contains("nearest release point that hits"));
    }
    check_finding(lint_map_file(*cases + "/gorge-wrong-coords.json"),
                  {{}, "error wrong-coord-system /rockfall_traps/0", "release (10.5, 14.5), target (10.5, 0.5)"});
}
