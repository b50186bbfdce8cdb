// The game's names and figures, and what a project's settings add to them.
#include "libgen/load/game.hpp"

#include "libgen/core/embedded.hpp"
#include "libgen/io/files.hpp"
#include "tests/map_lint/lint.hpp"
#include "validators/battlefield/examples.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

constexpr std::string_view map_with_new_names = R"({"grid": {"width": 64, "height": 64}, "skirmish_hidden": true,
    "tides": 2, "biome": {"moss": 1},
    "structures": [{"type": "Aqueduct", "x": 10, "z": 10}],
    "world_props": [{"type": "obelisk", "x": 40, "z": 10}],
    "spawns": [{"type": "chariot", "x": 30, "z": 30, "nation": "parthia"}]})";

}  // namespace

TEST_CASE("the built-in game fits its own table and schema") {
    Diagnostics faults;
    check_shape(built_in_game()->data(), game_shape(), Dialect::Settings, faults);
    CHECK(faults.empty());
    const Scratch scratch;
    scratch.check_schema("game", scratch.write("game.json", embedded_game().front().bytes));
}

TEST_CASE("settings add to the game and override it, and leave the rest alone") {
    Diagnostics faults;
    const auto game = game_with(json_of(R"({"nations": ["parthia", "carthage"], "boulders": {"gravity_m_s2": 9.81},
        "units": {"archer": {"health": 500, "by_nation": {"parthia": {"soldiers": 9}}}},
        "structures": {"home": {"footprint_m": [8, 6]}, "barracks": {"aliases": ["fort"]}}})"),
                                "", faults);
    REQUIRE(faults.empty());
    CHECK(game->nation_names.choices.size() == built_in_game()->nation_names.choices.size() + 1);
    CHECK(game->boulders.gravity_m_s2 == 9.81);
    CHECK(game->boulders.top_speed_m_s == 24);
    CHECK(built_in_game()->boulders.gravity_m_s2 == 14);
    const TroopFigures parthian = game->unit("archer")->figures_for("parthia").value_or(TroopFigures{});
    CHECK(parthian.soldiers == 9);
    CHECK(parthian.health == 500);
    CHECK(game->unit("archer")->enters_forests);
    CHECK(game->structure("home")->blocked_m == Vec2{10, 8});
    CHECK(game->structure("fort") == game->structure("village"));
}

TEST_CASE("each finding on an unknown name gives the very settings that declare it") {
    const Scratch scratch;
    scratch.write("maps/map.json", map_with_new_names);
    const auto findings = [&] {
        return scratch.deadfall({"validate", "maps", "--notes", "--format", "json"}).json()["findings"];
    };
    const Json before = findings();
    REQUIRE(before.size() == 6);
    for (const Json& finding : before.items()) {
        const std::string& help = finding["help"].text();
        INFO(help);
        REQUIRE_THAT(help, Contains(".deadfall.json: "));
        scratch.write(".deadfall.json", "{" + help.substr(help.find("\"game\"")) + "}");
        CHECK(findings().size() == 5);
    }
}

TEST_CASE("an unknown structure stops validate and no other command") {
    const Scratch scratch;
    scratch.write("map.json",
                  with_keys(example::plain.text, R"("structures": [{"type": "aqueduct", "x": 10, "z": 10}])"));
    CHECK(scratch.deadfall({"validate", "map.json"}).exit_code == 1);
    const Run drawn = scratch.deadfall({"export", "map.json", "-o", "map.png"});
    CHECK(drawn.exit_code == 0);
    CHECK_THAT(drawn.err, Contains("1 structure of unknown type") && Contains("declare it"));

    scratch.write("team.json", R"({"format": 2, "game": {"structures": {"aqueduct": {}}}})");
    CHECK(scratch.deadfall({"validate", "map.json", "--config", "team.json"}).exit_code == 0);
    scratch.write(".deadfall.json", scratch.read("team.json"));
    CHECK_THAT(scratch.deadfall({"scan", "map.json"}).err, !Contains("unknown"));
}

TEST_CASE("a fault in the game's settings is named by every command, with its place") {
    const Scratch scratch;
    scratch.write("map.json", example::plain.text);
    for (const auto& [settings, says] : std::vector<std::pair<std::string, std::string>>{
             {R"({"game": {"boulders": {"gravity": 9.81}}})", "gravity"},
             {R"({"game": {"boulders": {"gravity_m_s2": 0}}})", "from 0.1 to 100"},
             {R"({"game": {"boulders": {"least_push_m_s": 9}}})", "most_push_m_s"},
             {R"({"game": {"units": {"Chariot": {}}}})", "lower case"},
             {R"({"game": {"units": {"chariot": {"health": 9}}}})", "only some"},
             {R"({"game": {"keys": {"map": {"/spawns/0": ["tag"]}}}})", "no numbers"},
             {R"({"game": []})", "an object"},
             {R"({"format": 3})", "format 3"},
         }) {
        scratch.write(".deadfall.json", settings);
        for (const char* command : {"validate", "scan"}) {
            const Run run = scratch.deadfall({command, "map.json"});
            CHECK(run.exit_code == 2);
            CHECK_THAT(run.err, Contains(".deadfall.json:1:") && Contains(says));
        }
    }
}

TEST_CASE("settings of version 1 still open") {
    const Scratch scratch;
    scratch.write("map.json", with_keys(example::plain.text, R"("time_of_day": "dusk")"));
    scratch.write(".deadfall.json", R"({"format": 1, "rules": {"unknown-value": "error"}, "ignore": ["drafts/"]})");
    CHECK(scratch.deadfall({"validate", "map.json"}).exit_code == 1);
    CHECK(game_for(scratch.path("map.json")) == built_in_game());
}

TEST_CASE("nothing in the game's own files is called unknown or missing") {
    const auto shared = reference_path("reference");
    if (!shared) return;
    const Scratch scratch;
    const Json findings = scratch
                              .deadfall({"validate", "--notes", "--format", "json", *shared + "/maps",
                                         *shared + "/missions", *shared + "/fd1c5d08/later"})
                              .json()["findings"];
    REQUIRE(findings.size() > 0);
    for (const Json& finding : findings.items()) {
        INFO(json_line(finding));
        CHECK_THAT(finding["rule"].text(), !Contains("unknown-") && !Contains("misspelt-") &&
                                               !Contains("missing-key") && !Contains("wrong-type") &&
                                               !Contains("invalid-") && !Contains("dropped-"));
    }
}
