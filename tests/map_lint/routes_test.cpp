// What is cut off, what stands where it should not, and whether roads and rivers lead anywhere.
#include "tests/map_lint/lint.hpp"
#include "validators/battlefield/examples.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

// Bases at x = 6 and x = 58, with more structures after them.
std::string bases_and(std::string_view more) {
    return R"("structures": [{"type": "barracks", "x": 6, "z": 32, "player_id": 1},
        {"type": "barracks", "x": 58, "z": 32, "player_id": 2}, )" +
           std::string(more) + "]";
}

std::string wall_across(int owner) {
    return R"({"type": "wall_segment", "start": [20, 0], "end": [20, 62], "player_id": )" + std::to_string(owner) + "}";
}

constexpr std::string_view forest_belt =
    R"("forests": [{"x": 32, "z": 10, "radius": 16}, {"x": 32, "z": 32, "radius": 14}, {"x": 32, "z": 54, "radius": 16}])";

}  // namespace

TEST_CASE("what is cut off is told what bars it, and whom") {
    const std::string belt(forest_belt);
    const std::string moat = R"("rivers": [{"start": [0, 14], "end": [63, 14], "width": 6}], )";
    // clang-format off
    check_mistakes(example::skirmish.text, {
        {belt, "warning troops-cut-off /structures/0", "a forest (/forests/"},
        {belt + R"(, "spawns": [{"type": "archer", "x": 8, "z": 10, "player_id": 1}, {"type": "catapult", "x": 8, "z": 50, "player_id": 1}])",
         "warning troops-cut-off /spawns/1", "player 1's `catapult` off from every enemy"},
        {belt + R"(, "roads": [{"start": [0, 40], "end": [63, 40]}])", ""},
        {bases_and(wall_across(-1)), ""},
        {bases_and(wall_across(1)), "warning troops-cut-off /structures/0", "player 1's `wall_segment`"},
        {moat + R"("spawns": [{"type": "roman_field_commander", "x": 30, "z": 3, "player_id": 1, "behavior": "guard"}])",
         "warning troops-cut-off /spawns/0", "a river (/rivers/0)"},
        {moat + R"("spawns": [{"type": "archer", "x": 30, "z": 3, "player_id": 1}, {"type": "healer", "x": 50, "z": 3, "player_id": 1}])",
         "warning troops-cut-off /spawns/0", "1 more: /spawns/1"},
        {moat + R"("spawns": [{"type": "archer", "x": 30, "z": 3, "player_id": 1, "behavior": "hold"}, {"type": "sheep", "x": 9, "z": 3}])", ""},
        {moat + R"("world_props": [{"type": "iron_ore", "x": 30, "z": 2}, {"type": "tent", "x": 50, "z": 3}])", "warning resource-cut-off /world_props/0", "builders"},
        {moat + R"("undead_zones": [{"x": 30, "z": 3, "radius": 3}])", "warning zone-cut-off /undead_zones/0", "a river"},
        {moat + bases_and(R"({"type": "barracks", "x": 30, "z": 4})") + R"(, "undead_zones": [{"x": 50, "z": 3, "radius": 3}])",
         "warning barracks-cut-off /structures/2", "1 more: /undead_zones/0"},
    });
    // clang-format on
}

TEST_CASE("bases are joined by bridges and fords, by rafts for light troops only, and not by roads") {
    const std::string divided =
        with_keys(example::skirmish.text, R"("rivers": [{"start": [32, 0], "end": [32, 63], "width": 6}])");
    check_mistakes(divided,
                   {{R"("name": "no crossing")", "error bases-not-connected /structures/1", "a river (/rivers/0)"},
                    {R"("bridges": [{"start": [26, 32], "end": [38, 32]}])", ""},
                    {R"("fords": [{"position": [32, 32]}])", ""},
                    {R"("rafts": [{"position": [32, 32]}])", "warning troops-cut-off /structures/0", "heavy troops"}});
    CHECK(lines_of(lint_map(with_keys(divided, R"("fords": [{"position": [40, 32]}])"))) ==
          Lines{"error bases-not-connected /structures/1", "error crossing-dropped /fords/0"});
    check_mistakes(example::river.text,
                   {{R"("rafts": [{"position": [32, 32]}])", "error crossing-dropped /rafts/0", "6 m"}});
}

TEST_CASE("a base on the edge of blocked ground must still be joined to the others") {
    const std::string divided = with_keys(example::plain.text, R"(
        "rivers": [{"start": [32, 0], "end": [32, 63], "width": 4}],
        "lakes": [{"x": 54, "z": 25.5, "radius": 7, "shape": "round"}],
        "structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1},
                       {"type": "barracks", "x": 54, "z": 32, "player_id": 2}])");
    CHECK(lines_of(lint_map(divided)) ==
          Lines{"error bases-not-connected /structures/1", "warning structure-blocked /structures/1"});
    check_mistakes(
        divided, {{R"("bridges": [{"start": [26, 32], "end": [38, 32]}])", "warning structure-blocked /structures/1"}});
}

TEST_CASE("a spawn is moved within a square, and one cause gives one finding") {
    const auto spawns_in_lake = [](int radius, std::string_view spawns) {
        return R"("lakes": [{"x": 32, "z": 32, "shape": "round", "radius": )" + std::to_string(radius) +
               R"(}], "spawns": [)" + std::string(spawns) + "]";
    };
    const std::string middle = R"({"type": "archer", "x": 32, "z": 32})";
    // clang-format off
    check_mistakes(example::plain.text, {
        {spawns_in_lake(14, middle), "warning spawn-blocked /spawns/0", "water"},
        {spawns_in_lake(18, middle), "error spawn-stranded /spawns/0", "12 cells"},
        {spawns_in_lake(14, middle + R"(, {"type": "archer", "x": 35, "z": 32}, {"type": "healer", "x": 38, "z": 32})"), "warning spawn-blocked /spawns/0", "2 more"},
        {spawns_in_lake(14, R"({"type": "archer", "x": 32, "z": 19})"), ""},
        {R"("forests": [{"x": 32, "z": 32, "radius": 10}], "spawns": [{"type": "elephant", "x": 32, "z": 32}, {"type": "archer", "x": 32, "z": 33}])",
         "warning spawn-blocked /spawns/0", "forest that is closed to it"},
    });
    // clang-format on
}

TEST_CASE("buildings are held apart, and out of water and off ramps") {
    // clang-format off
    check_mistakes(example::skirmish.text, {
        {bases_and(R"({"type": "barracks", "x": 6, "z": 32, "player_id": 2})"), "error structures-overlap /structures/2", "/structures/0"},
        {bases_and(R"({"type": "home", "x": 9, "z": 32})"), "warning structures-overlap /structures/2"},
        {bases_and(R"({"type": "home", "x": 10, "z": 32})"), ""},
        {bases_and(R"({"type": "temple", "x": 30, "z": 10}, {"type": "temple", "x": 37, "z": 10})"), "warning structures-overlap /structures/3"},
        {bases_and(R"({"type": "temple", "x": 30, "z": 10, "rotation": 90}, {"type": "temple", "x": 37, "z": 10, "rotation": 90})"), ""},
        {bases_and(R"({"type": "wall_segment", "start": [20, 10], "end": [40, 10]}, {"type": "wall_segment", "start": [30, 4], "end": [30, 16]},
                      {"type": "defense_tower", "x": 20, "z": 10})"), ""},
        {bases_and(R"({"type": "farm", "x": 32, "z": 18})") + R"(, "lakes": [{"x": 32, "z": 6, "width": 40, "depth": 20, "shape": "basin"}])",
         "warning structure-blocked /structures/2", "stands in water"},
    });
    check_mistakes(example::hill.text, {{R"("structures": [{"type": "home", "x": 32, "z": 32}])", "warning structure-on-ramp /structures/0", "falls"}});
    // clang-format on
}

TEST_CASE("structures on cells that are not 1 m are warned of") {
    const std::string coarse = with_keys(example::plain.text, R"("grid": {"width": 64, "height": 64, "tile_size": 2})");
    check_mistakes(coarse, {{R"("structures": [{"type": "home", "x": 10, "z": 10}])",
                             "warning structures-misplaced /grid/tile_size", "as if it were 1"},
                            {R"("structures": [])", ""}});
}

TEST_CASE("roads join, and rivers lead somewhere") {
    // clang-format off
    check_mistakes(example::plain.text, {
        {R"("roads": [{"start": [0, 32], "end": [20, 32]}, {"start": [28, 32], "end": [63, 32]}])", "warning roads-in-pieces /roads/0", "8 m"},
        {R"("roads": [{"start": [0, 32], "end": [63, 32]}, {"start": [30, 0], "end": [30, 63]}, {"start": [50, 34], "end": [50, 60]}])", ""},
        {R"("rivers": [{"start": [32, 0], "end": [32, 63], "width": 8}], "bridges": [{"start": [26, 32], "end": [38, 32]}],
            "roads": [{"start": [0, 32], "end": [25, 32]}, {"start": [39, 32], "end": [63, 32]}])", ""},
        {R"("structures": [{"type": "barracks", "x": 32, "z": 32}], "roads": [{"start": [0, 32], "end": [27, 32]}, {"start": [37, 32], "end": [63, 32]}])", ""},
        {R"("rivers": [{"start": [20, 0], "end": [44, 63]}], "roads": [{"start": [32, 0], "end": [32, 63]}])", "warning road-blocked /roads/0", "a river"},
        {R"("rivers": [{"start": [32, 0], "end": [32, 40]}])", "warning river-ends-in-open /rivers/0/end", "(32, 40)"},
        {R"("rivers": [{"start": [32, 2], "end": [32, 40]}], "lakes": [{"x": 32, "z": 48, "radius": 7}])", ""},
        {R"("rivers": [{"start": [32, 0], "end": [32, 39]}, {"start": [0, 40], "end": [63, 40]}])", ""},
    });
    // clang-format on
}

TEST_CASE("walls just over the edge are off the map, and no slip of the coordinate system") {
    const Diagnostics found = lint_map(with_keys(example::plain.text, R"("skirmish_hidden": true,
        "structures": [{"type": "wall_segment", "start": [-4, 10], "end": [20, 10]}, {"type": "wall_segment", "start": [-4, 12], "end": [-4, 30]}],
        "world_props": [{"type": "tent", "x": -2, "z": 20}])"));
    CHECK(lines_of(found) ==
          Lines{"warning off-map /structures/0", "warning off-map /structures/1", "warning off-map /world_props/0"});
    CHECK_THAT(words_of(found), !Catch::Contains("`world`"));
}

TEST_CASE("what the game mends by itself, or a designer plainly means, is a note") {
    const auto notes_of = [](std::string_view base, std::string_view keys) {
        return lines_of(lint_map(with_keys(
                            base, R"("skirmish_hidden": true, "hill_rockfall_caches": false, )" + std::string(keys))),
                        Severity::Note);
    };
    CHECK(notes_of(example::river.text, R"("bridges": [{"start": [20, 32], "end": [27, 32]}])") ==
          Lines{"note bridge-misplaced /bridges/0"});
    CHECK(notes_of(example::river.text, R"("bridges": [{"start": [26, 32], "end": [38, 32], "width": 3}])") ==
          Lines{"note out-of-range /bridges/0/width"});
    CHECK(notes_of(example::plain.text,
                   R"("terrain": [{"type": "hill", "shape": "ridge", "x": 40, "z": 32, "width": 30, "depth": 8}])") ==
          Lines{"note hill-without-entrance /terrain/0/entrances"});
    CHECK(
        notes_of(
            example::plain.text,
            R"("lakes": [{"x": 32, "z": 32, "radius": 10, "shape": "round"}], "roads": [{"start": [0, 23], "end": [63, 23], "width": 1}])") ==
        Lines{"note road-blocked /roads/0"});
}

TEST_CASE("a rule that is off does not run") {
    std::string spawns = R"({"type": "archer", "x": 5, "z": 5, "player_id": 1})";
    for (int player = 2; player <= 65; ++player)
        spawns += R"(, {"type": "archer", "x": 5, "z": 5, "player_id": )" + std::to_string(player) + "}";
    const Document crowded = parse_json("map.json", R"({"skirmish_hidden": true, "spawns": [)" + spawns + "]}");
    Diagnostics found;
    (void)check_map_file(crowded, {}, found);
    check_finding(found, {{}, "error map-too-large ", "65 players"});

    // Only setting up the match meets that limit, and only a rule's check asks for the match.
    RulesOff all;
    for (const Rule* rule : battlefield_rules()) all.push_back(rule->id);
    found.clear();
    (void)check_map_file(crowded, {.rules_off_for = [&](const std::string& /*path*/) { return all; }}, found);
    CHECK(found.empty());
}

TEST_CASE("the cases of the game's loader and of battlefields give their listed results") {
    const auto cases = reference_path("cases");
    if (!cases) return;
    const auto lines_in = [&](const char* name, Severity least) {
        return lines_of(lint_map(contents_of(*cases + name)), least);
    };
    for (const char* name :
         {"/game/phantom-river.json", "/game/spawn-square.json", "/game/ford-ok.json", "/game/later-structures.json"}) {
        INFO(name);
        CHECK(lines_in(name, Severity::Error).empty());
    }
    CHECK(lines_in("/battlefields/victory-zone.json", Severity::Warning) ==
          Lines{"error victory-impossible /victory/undead_objectives/0"});
    CHECK(lines_in("/battlefields/army-marooned.json", Severity::Warning) == Lines{"warning troops-cut-off /spawns/0"});
    CHECK(lines_in("/battlefields/forest-plug.json", Severity::Warning) ==
          Lines{"warning spawn-blocked /spawns/0", "warning troops-cut-off /spawns/0"});
    CHECK(lines_in("/battlefields/two-bases.json", Severity::Warning) ==
          Lines{"error structures-overlap /structures/1"});
    CHECK(lines_in("/battlefields/road-in-pieces.json", Severity::Warning) ==
          Lines{"warning roads-in-pieces /roads/0"});
}
