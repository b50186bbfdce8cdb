#include "libgen/trial/aim.hpp"

#include "libgen/core/text.hpp"
#include "tests/map_lint/lint.hpp"
#include "validators/battlefield/examples.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

std::string gorge() { return contents_of(source_path("examples/maps/gorge.json")); }

Json simulated(const Scratch& scratch, const std::string& id) {
    return scratch.deadfall({"simulate", "map.json", "--trap", id, "--format", "json"}).json()["traps"].at(0);
}

AimReport ranked_on(const Battlefield& battlefield, int sites) {
    return aim({battlefield, Document{}}, {.sites = sites});
}

// Whether `after` is `before` with one run of bytes put in.
bool only_grew(std::string_view before, std::string_view after) {
    const auto same = std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first - before.begin();
    return after.size() > before.size() && after.ends_with(before.substr(static_cast<std::size_t>(same)));
}

}  // namespace

TEST_CASE("aim adds a trap that simulates as it said, and leaves every other byte alone") {
    const Scratch scratch;
    scratch.write("map.json", gorge());
    const Run run = scratch.deadfall({"aim", "map.json", "--target", "63,44", "--trigger", "ai", "--owner", "2", "--id",
                                      "défilé", "--write", "--format", "json", "-o", "heat.png"});
    REQUIRE(run.exit_code == 0);
    scratch.check_schema("aim-output", scratch.write("aim.json", run.out));
    const Json aimed = run.json();
    CHECK(aimed["trap"]["target"] == Json::list({63, 44}));
    CHECK(aimed["trap"]["trigger"].text() == "ai");
    CHECK(aimed["reach_share"].number() > 0.9);
    CHECK(aimed["column_loss"].number() > 0.05);
    CHECK(scratch.read("heat.png").starts_with("\x89PNG"));

    const std::string written = scratch.read("map.json");
    CHECK(only_grew(gorge(), written));
    CHECK(json_of(written)["rockfall_traps"].items().back() == aimed["trap"]);
    CHECK(lines_of(lint_map(written)).empty());
    const Json trial = simulated(scratch, "défilé");
    CHECK(trial["reach_share"] == aimed["reach_share"]);
    CHECK(trial["column_loss"] == aimed["column_loss"]);
}

TEST_CASE("aim starts the list of traps in a map that has none, with the file's own line endings") {
    const Scratch scratch;
    const std::string map =
        "\xEF\xBB\xBF{\r\n\t\"coord_system\": \"world\",\r\n\t\"grid\": {\"width\": 64, \"height\": 64},\r\n"
        "\t\"terrain\": [{\"type\": \"mountain\", \"x\": 0, \"z\": -12, \"width\": 60, \"depth\": 34, \"height\": "
        "12}]\r\n}";
    scratch.write("map.json", map);
    REQUIRE(scratch.deadfall({"aim", "map.json", "--target", "-3,6", "--owner", "1", "--write"}).exit_code == 0);
    const std::string written = scratch.read("map.json");
    CHECK(only_grew(map, written));
    CHECK(std::count(written.begin(), written.end(), '\r') == std::count(written.begin(), written.end(), '\n'));
    CHECK(json_of(written)["rockfall_traps"].at(0)["target"] == Json::list({-3, 6}));
    CHECK(simulated(scratch, "rockfall_1")["verdict"].text() == "hits");
}

TEST_CASE("aiming a trap again changes its release point, in the form that it was written in") {
    const Scratch scratch;
    const auto map_with = [](const std::string& release) {
        return R"({"grid": {"width": 64, "height": 64},
 "terrain": [{"type": "mountain", "x": 32, "z": 20, "width": 60, "depth": 34, "height": 12}],
 "rockfall_traps": [{"id": "scree",  "release": )" +
               release + R"(, "target": [32.125, 38.0], "spread": 3.0, "note": 1e1}]})";
    };
    const auto aimed_from = [&](const std::string& release) {
        scratch.write("map.json", map_with(release));
        const Run run =
            scratch.deadfall({"aim", "map.json", "--trap", "scree", "--spread", "3", "--write", "--format", "json"});
        REQUIRE(run.exit_code == 0);
        return run.json()["trap"]["release"];
    };
    const Json pair = aimed_from("[ 30,14 ]");
    const std::string x = json_line(pair.at(0));
    const std::string z = json_line(pair.at(1));
    CHECK(scratch.read("map.json") == map_with("[ " + x + "," + z + " ]"));
    CHECK(simulated(scratch, "scree")["verdict"].text() == "hits");
    aimed_from("[30, 7.50, 14]");
    CHECK(scratch.read("map.json") == map_with("[" + x + ", 7.50, " + z + "]"));
    aimed_from(R"({"z": 14, "x": 30})");
    CHECK(scratch.read("map.json") == map_with(R"({"z": )" + z + R"(, "x": )" + x + "}"));
}

TEST_CASE("where no slope can deliver, aim says so, exits 1 and writes nothing") {
    const Scratch scratch;
    scratch.write("flat.json", example::plain.text);
    const Run run = scratch.deadfall({"aim", "flat.json", "--target", "30,30", "--owner", "2", "--write"});
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, Contains("no slope can deliver boulders to (30, 30)"));
    CHECK(scratch.read("flat.json") == example::plain.text);

    const Run unranked = scratch.deadfall({"aim", "flat.json", "--format", "json"});
    CHECK(unranked.exit_code == 1);
    CHECK(unranked.json()["trap"].is_null());
    CHECK_THAT(unranked.json()["reason"].text(), Contains("no roads"));
    scratch.check_schema("aim-output", scratch.write("aim.json", unranked.out));
}

TEST_CASE("aim refuses what it cannot do before it touches the map") {
    const Scratch scratch;
    scratch.write("map.json", gorge());
    const std::vector<std::pair<std::string, std::string>> refusals{
        {"--target 63,44 --write", "crushes the defenders"},
        {"--target 63,44 --write --trigger ai --owner=-1", "never fires"},
        {"--target 63,44 --write --owner 2 --id north_scree", "already has"},
        {"--target 63,44 --write --owner 2 --id hill_cache_9", "hill caches"},
        {"--target 630,44", "(125, 89)"},
        {"--target 63", "--target"},
        {"--from 5,45", "both --from and --to"},
        {"--from 5,45 --to 500,45", "--to (500, 45) is off the map"},
        {"--from 5,45 --to 120,45 --target 63,44", "leave out --target"},
        {"--loss 20", "--loss"},
        {"--target 63,44 --sites 3", "--sites"},
        {"--target 63,44 -o heat.jpg", ".png"},
        {"--trap north_scre", "did you mean `north_scree`"},
        {"--trap hill_cache_1", "places hill caches itself"},
    };
    for (const auto& [flags, cause] : refusals) {
        INFO(flags);
        const Run run = scratch.shell("deadfall aim map.json " + flags);
        CHECK(run.exit_code == 2);
        CHECK_THAT(run.err, Contains(cause));
    }
    CHECK(scratch.read("map.json") == gorge());
}

TEST_CASE("a claim trap needs no owner, and is staged where a troop can claim it") {
    const Scratch scratch;
    scratch.write("map.json", gorge());
    const Run on_cliffs =
        scratch.deadfall({"aim", "map.json", "--target", "63,44", "--radius", "2", "--trigger", "claim"});
    CHECK(on_cliffs.exit_code == 1);
    CHECK_THAT(on_cliffs.out, Contains("where a troop can stand"));
    REQUIRE(scratch.deadfall({"aim", "map.json", "--target", "19,34", "--trigger", "claim", "--write"}).exit_code == 0);
    CHECK(lines_of(lint_map(scratch.read("map.json"))).empty());
}

TEST_CASE("with no target, aim ranks sites along the map's ways that are apart and hit") {
    const Scratch scratch;
    scratch.write("map.json", gorge());
    const Run run = scratch.deadfall({"aim", "map.json", "--sites", "2", "--format", "json", "-o", "sites.png"});
    REQUIRE(run.exit_code == 0);
    scratch.check_schema("aim-output", scratch.write("aim.json", run.out));
    const Json sites = run.json()["sites"];
    REQUIRE(sites.size() == 2);
    CHECK(sites.at(0)["trap"] == run.json()["trap"]);
    const auto target = [&](std::size_t site) {
        const Json& pair = sites.at(site)["trap"]["target"];
        return Vec2{pair.at(0).number(), pair.at(1).number()};
    };
    CHECK(distance(target(0), target(1)) >= ambush_site_spacing_m);
    CHECK(sites.at(1)["reach_share"].number() >= least_hitting_share);
}

TEST_CASE("no site is ranked where a road runs into a mountain, or where the column is unhurt") {
    const auto sites_on = [](std::string_view road) {
        Diagnostics refusals;
        const Json map = json_of(with_keys(example::ridge.text, R"("roads": [)" + std::string(road) + "]"));
        return ranked_on(build_battlefield(read_map(map, refusals)), 5).sites;
    };
    CHECK_FALSE(sites_on(R"({"start": [0, 42], "end": [63, 42]})").empty());
    CHECK(sites_on(R"({"start": [32, 50], "end": [32, 20]})").empty());
    const Battlefield battlefield = load_battlefield(source_path("examples/maps/gorge.json"), {}).battlefield;
    const AimReport report = ranked_on(battlefield, 5);
    REQUIRE(report.sites.size() >= 2);
    CHECK(report.sites.back().aim.best->loss.mean > 0.01);
}

TEST_CASE("aim warns before it stages a second trap on top of the first") {
    const Scratch scratch;
    scratch.write("map.json", gorge());
    const std::vector<std::string> add{"aim", "map.json", "--target", "63,44", "--owner", "2", "--write"};
    CHECK_THAT(scratch.deadfall(add).err, !Contains("warning"));
    CHECK_THAT(scratch.deadfall({"aim", "map.json", "--trap", "rockfall_4"}).err, !Contains("warning"));
    CHECK_THAT(scratch.deadfall(add).err, Contains("`rockfall_4` stands at the same place"));
}

TEST_CASE("aim stages a trap that was written with no release point") {
    const Scratch scratch;
    for (const std::string release : {"", R"("release": null, )", R"("release": [], )"}) {
        scratch.write("map.json", with_keys(gorge(), R"("rockfall_traps": [{"id": "new", )" + release +
                                                         R"("target": [63, 44], "owner_id": 2}])"));
        REQUIRE(scratch.deadfall({"aim", "map.json", "--trap", "new", "--write"}).exit_code == 0);
        CHECK(json_of(scratch.read("map.json"))["rockfall_traps"].size() == 1);
        CHECK(lines_of(lint_map(scratch.read("map.json"))).empty());
    }
}

TEST_CASE("aim warns of a trap that would never fire, or would hardly hurt") {
    const Scratch scratch;
    scratch.write("map.json", gorge());
    CHECK_THAT(scratch.deadfall({"aim", "map.json", "--target", "63,44", "--trigger", "ai"}).err,
               Contains("never fires"));
    scratch.write("map.json", with_keys(gorge(), R"("rockfall_traps": [
        {"release": [63, 29], "target": [63, 44], "damage": 1, "boulders": 1, "casualty_fraction": 0.005}])"));
    CHECK_THAT(scratch.deadfall({"aim", "map.json", "--trap", "rockfall_1"}).err, Contains("under 1% of its health"));
}

TEST_CASE("an aimed trap still hits when it is moved by a metre") {
    const Battlefield battlefield = load_battlefield(source_path("examples/maps/gorge.json"), {}).battlefield;
    for (const double x : {48, 63, 78}) {
        const Aim aim = aim_trap(Playfield(battlefield), {.target = battlefield.map.frame.to_world({x, 44})});
        REQUIRE(aim.best);
        for (const Cell step : four_steps) {
            Trap moved = aim.best->trap;
            moved.release = moved.release + Vec2{1.0 * step.x, 1.0 * step.z};
            CHECK(reach_of(battlefield.ground, moved).share > 0.8);
        }
    }
}

TEST_CASE("aim mends the trap on the far side of the gorge") {
    const auto cases = reference_path("cases");
    if (!cases) return;
    const Scratch scratch;
    scratch.write("map.json", contents_of(*cases + "/gorge-grid.json"));
    REQUIRE(scratch.deadfall({"aim", "map.json", "--trap", "far_side", "--write"}).exit_code == 0);
    CHECK(scratch.deadfall({"validate", "--strict", "map.json"}).exit_code == 0);
    CHECK(simulated(scratch, "far_side")["reach_share"].number() > 0.9);
}

TEST_CASE("aim writes no trap whose zone no troop can enter, and says what is there") {
    const Scratch scratch;
    scratch.write("map.json", gorge());
    const Run run = scratch.shell("deadfall aim map.json --target 63,33 --radius 1 --owner 2 --write");
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, Contains("no troop can enter the kill zone at (63, 33)") && Contains("a mountain"));
    CHECK(scratch.read("map.json") == gorge());
}

TEST_CASE("aim adds no key beside a misspelling of it") {
    const Scratch scratch;
    const std::string trap = R"({"id": "scree", "release": [32, 14], "target": [32, 38], "sprad": 2})";
    const auto [key, flags] = GENERATE(table<std::string, std::string>({
        {"rockfall_trap", "--target 32,38 --owner 2"},
        {"traps", "--target 32,38 --owner 2"},
        {"rockfall_traps", "--trap scree --spread 3"},
    }));
    const std::string map = with_keys(example::ridge.text, '"' + key + R"(": [)" + trap + "]");
    scratch.write("map.json", map);
    const Run run = scratch.shell("deadfall aim map.json --write " + flags);
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, Contains("map.json:") && Contains("seems meant for"));
    CHECK(scratch.read("map.json") == map);
}

TEST_CASE("aim writes no ai trap that a mission of the map could never fire") {
    const Scratch scratch;
    scratch.write("maps/gorge.json", gorge());
    scratch.write("missions/ambush.json", contents_of(source_path("examples/missions/gorge-ambush.json")));
    const std::string add = "deadfall aim maps/gorge.json --target 63,44 --trigger ai --write --owner ";
    CHECK_THAT(scratch.shell(add + "1").err, Contains("never fires in the mission"));
    CHECK(scratch.read("maps/gorge.json") == gorge());
    CHECK(scratch.shell(add + "2").exit_code == 0);
}

TEST_CASE("by default aim wipes out no troop, and says so when it is told to") {
    const Scratch scratch;
    scratch.write("map.json", gorge());
    const Json report = scratch.shell("deadfall aim map.json --sites 3 --format json").json();
    REQUIRE(report["sites"].size() >= 2);
    for (const Json& site : report["sites"].items()) CHECK(site["worst_troop_loss"].number() < 1);
    CHECK_THAT(scratch.shell("deadfall aim map.json --target 63,44 --loss 0.6").err, Contains("can wipe out a troop"));
}

TEST_CASE("aim --loss tunes the volley, and the trap in the file then costs that much") {
    const Scratch scratch;
    scratch.write("map.json", gorge());
    const double loss = GENERATE(0.05, 0.2, 0.45);
    REQUIRE(scratch.shell("deadfall aim map.json --target 63,44 --owner 2 --id tuned --write --loss " + decimal(loss))
                .exit_code == 0);
    CHECK(simulated(scratch, "tuned")["column_loss"].number() == Approx(loss).margin(0.01));
    CHECK(lines_of(lint_map(scratch.read("map.json"))).empty());
}

TEST_CASE("a loss that no volley can cause is a failure that gives the nearest") {
    const Scratch scratch;
    scratch.write("map.json", gorge());
    const Run run = scratch.shell("deadfall aim map.json --target 63,44 --boulders 1 --loss 0.5");
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, Contains("no volley at (63, 44) costs a column 50%: the nearest is"));
}

TEST_CASE("aim --from and --to give a march on ground that has no roads or bases") {
    const Scratch scratch;
    scratch.write("map.json", example::ridge.text);
    const Json report = scratch.shell("deadfall aim map.json --from 2,38 --to 61,38 --sites 1 --format json").json();
    CHECK(report["trap"]["target"].at(1).number() == Approx(38).margin(3));
    CHECK_THAT(report["sites"].at(0)["way"].text(), Contains("(2, 38) to (61, 38)"));

    scratch.write("river.json", example::river.text);
    const Run cut = scratch.shell("deadfall aim river.json --from 5,30 --to 60,30");
    CHECK(cut.exit_code == 2);
    CHECK_THAT(cut.err, Contains("a river at"));
}

TEST_CASE("in a mission, sites lie only where the trap's enemies must march") {
    const Scratch scratch;
    // The player and owner 2 face each other along the south foot of a ridge, and owner 3 and the road lie north of it.
    scratch.write("map.json", R"({"grid": {"width": 100, "height": 100},
        "terrain": [{"type": "mountain", "x": 50, "z": 50, "width": 60, "depth": 34, "height": 12}],
        "roads": [{"start": [2, 32], "end": [97, 32]}],
        "structures": [{"type": "barracks", "x": 6, "z": 68, "player_id": 1},
                       {"type": "barracks", "x": 93, "z": 68, "player_id": 2}]})");
    scratch.write("mission.json", R"({"map_path": "map.json", "player_setup": {}, "ai_setups": [{"team_id": 1},
        {"team_id": 1, "waves": [{"entry_point": {"x": 80, "z": 30}, "composition": [{"type": "archer"}]}]}]})");
    const auto ways_for = [&](const std::string& flags) {
        std::string ways;
        const Json report = scratch.shell("deadfall aim mission.json --format json" + flags).json();
        for (const Json& site : report["sites"].items()) ways += site["way"].text() + "\n";
        return std::pair(ways, report["trap"]["owner_id"].integer());
    };
    const auto [defended, owner] = ways_for("");
    CHECK(owner == 2);
    CHECK_THAT(defended,
               Contains("the player's start to player 2's barracks") && !Contains("wave") && !Contains("road"));
    CHECK_THAT(ways_for(" --owner 1").first,
               Contains("the wave at /ai_setups/1/waves/0") && !Contains("from the player"));
}
