#include <algorithm>
#include <clocale>
#include <cstdlib>

#include "deadfall/battlefield.hpp"
#include "deadfall/dungeon_simulator.hpp"
#include "deadfall/generator.hpp"
#include "deadfall/rockfall_simulator.hpp"
#include "tests/support/test.hpp"

namespace api = deadfall::api;
using namespace deadfall::test;
using Catch::Contains;
using Kind = api::Map::Kind;

namespace {

template <typename Simulator>
std::vector<api::Event> play(Simulator& simulator, double seconds) {
    for (const double end_s = simulator.time_s() + seconds; simulator.time_s() < end_s;) simulator.step();
    return simulator.take_events();
}

}  // namespace

TEST_CASE("the library makes and exports the same bytes as the program") {
    const auto [kind, name] =
        GENERATE(table<Kind, std::string>({{Kind::Dungeon, "dungeon"}, {Kind::Battlefield, "battlefield"}}));
    const Scratch scratch;
    scratch.deadfall({"generate", name, "--seed", "7", "--size", "96x96", "-o", "a.json", "-o", "a.png", "-o", "a.glb",
                      "-o", "a.obj"});
    const api::Map map = api::Map::generate(kind, 7, {.settings = {"size=96x96"}});
    CHECK(map.kind() == kind);
    CHECK((map.json() == scratch.read("a.json")));
    CHECK((map.png() == scratch.read("a.png")));
    CHECK((map.glb() == scratch.read("a.glb")));
    CHECK((map.obj("a.mtl").obj == scratch.read("a.obj")));
    CHECK((api::Map::load(scratch.path("a.json")).json() == map.json()));
    for (const api::Finding& finding : map.lint()) CHECK(finding.severity == api::Severity::Note);
}

TEST_CASE("every export format gives the program's bytes, with a kit and from memory too") {
    const std::string path = source_path(GENERATE("examples/dungeons/cold-store.sheet", "examples/maps/gorge.json"));
    const std::string kit = source_path("examples/kit");
    const Scratch scratch;
    const api::Map map = api::Map::from_bytes(contents_of(path), path);
    const api::ExportOptions options{.godot = true, .kit = api::Kit::load(kit)};
    std::vector<std::string> arguments{"export", path, "--godot", "--kit", kit};
    for (const std::string& suffix : map.export_formats()) arguments.insert(arguments.end(), {"-o", "a" + suffix});
    REQUIRE(scratch.deadfall(arguments).exit_code == 0);
    REQUIRE(map.export_formats().size() > 5);
    for (const std::string& suffix : map.export_formats()) {
        CAPTURE(suffix);
        CHECK((map.exported(scratch.path("a" + suffix), options).bytes == scratch.read("a" + suffix)));
    }
    CHECK_THROWS_AS(map.exported("a.docx"), api::Error);
}

TEST_CASE("the library loads a Tiled map, and its findings name the layer and the object") {
    const api::Map sheet = api::Map::load(source_path("examples/dungeons/faults/wrong-door.sheet"));
    const api::Map tiled = api::Map::from_bytes(sheet.exported("a.tmx").bytes, "a.tmx");
    CHECK((tiled.json() == sheet.json()));
    REQUIRE(tiled.lint().size() == sheet.lint().size());
    const auto names_the_lock = [](const api::Finding& finding) {
        return finding.message.starts_with("layer `floor 0/objects`, object 7: a play strands the party");
    };
    CHECK(std::ranges::any_of(tiled.lint(), names_the_lock));
}

TEST_CASE("a kit's textures are those that the program writes beside an OBJ") {
    const Scratch scratch;
    const std::string kit = source_path("examples/kit");
    const std::string path = scratch.write("a.sheet", "dungeon sheet 1\nfloor 0\n@.*\nfurniture barrel at=1,0,0\n");
    REQUIRE(scratch.deadfall({"export", path, "--kit", kit, "-o", "a.obj"}).exit_code == 0);
    const std::vector<api::TextureFile> textures = api::Map::load(path).textures("a.mtl", api::Kit::load(kit));
    REQUIRE(textures.size() == 1);
    CHECK((textures[0].bytes == scratch.read(textures[0].name)));
}

TEST_CASE("a generator that is made once rerolls, and finds the seed that the program finds") {
    const Scratch scratch;
    scratch.deadfall({"generate", "dungeon", "--reroll", "packs=2", "--where", "ambushes>=2", "-o", "a.json"});
    const api::Generator generator(Kind::Dungeon, {}, {.rerolls = {"packs=2"}});
    const auto seed = generator.find_seed({"ambushes>=2"}, 0, 1000);
    REQUIRE(seed);
    CHECK((generator.generate(*seed).json() == scratch.read("a.json")));
    CHECK_FALSE(generator.find_seed({"ambushes>=999"}, 0, 3));
    CHECK_THROWS_AS(generator.find_seed({"ambushs>=2"}, 0, 3), api::Error);
    CHECK_THROWS_AS(api::Generator(Kind::Dungeon, {}, {.rerolls = {"pakcs"}}), api::Error);
}

TEST_CASE("a heightmap from memory is scanned with its options, as the program scans its file") {
    const std::string path = source_path("examples/heightmaps/terraces.png");
    const api::LoadOptions options{.heightmap = {.height_range = {{0, 32}}, .cell_size_m = 1.5}};
    const api::Scan found = api::scan(api::Map::from_bytes(contents_of(path), "nowhere.png", options));
    const auto printed =
        Scratch().deadfall({"scan", path, "--height-range", "0..32", "--cell-size", "1.5", "--format", "json"}).json();
    REQUIRE(found.ramps.size() == printed["ramps"].size());
    REQUIRE(found.caches.size() == printed["caches"].size());
    CHECK(found.ramps.at(0).climb_m == Approx(printed["ramps"].at(0)["climb_m"].number()).margin(0.01));
    CHECK(found.caches.at(0).id == printed["caches"].at(0)["id"].text());
    CHECK_THROWS_AS(api::Map::load(path, {.heightmap = {.cell_size_m = -1}}), api::Error);
    CHECK_THROWS_AS(api::scan(api::Map::load(source_path("examples/dungeons/cellar.json"))), api::Error);
}

TEST_CASE("the library aims the trap that the program aims") {
    const std::string path = source_path("examples/maps/gorge.json");
    const api::Map map = api::Map::load(path);
    const api::AimAnswer answer = api::aim(map, {.target = {{63, 44}}, .owner = 2});
    const auto printed =
        Scratch().deadfall({"aim", path, "--target", "63,44", "--owner", "2", "--format", "json"}).json();
    CHECK(json_of(answer.trap_json) == printed["trap"]);
    CHECK(answer.sites.at(0).release.z == printed["trap"]["release"].at(1).number());
    CHECK_THROWS_AS(api::aim(map, {.target = {{63, 44}}, .trigger = "zoen"}), api::Error);
    CHECK_THROWS_AS(api::aim(map, {.target = {{63, 44}}, .boulders = 0}), api::Error);
}

TEST_CASE("a host program's locale changes nothing") {
    const Scratch scratch;
    REQUIRE(scratch.shell("localedef -i de_DE -f ISO-8859-1 ./de_DE").exit_code == 0);
    const auto made = [] {
        const api::Map map = api::Map::generate(Kind::Dungeon, 7, {.settings = {"ducts.vent_chance=0.75", "floors=1"}});
        return map.json() + map.exported("a.obj", {.kit = api::Kit::load(source_path("examples/kit"))}).bytes +
               api::Map::load(source_path("examples/dungeons/cold-store.sheet")).json() +
               api::Map::load(source_path("examples/maps/gorge.json")).exported("a.asc").bytes;
    };
    const std::string plain = made();
    setenv("LOCPATH", scratch.path().c_str(), 1);
    REQUIRE(std::setlocale(LC_ALL, "de_DE") != nullptr);
    REQUIRE(std::string(std::localeconv()->decimal_point) == ",");
    const std::string german = made();
    std::setlocale(LC_ALL, "C");
    CHECK((german == plain));
}

TEST_CASE("a loaded map's findings have their place in its file") {
    const std::string path = source_path("examples/dungeons/faults/narrow-gap.json");
    const api::Finding found = api::Map::load(path).lint().at(0);
    const api::Finding listed = api::lint({path}).at(0);
    CHECK(found.severity == api::Severity::Error);
    CHECK(found.line > 1);
    CHECK(std::tie(found.file, found.line, found.rule) == std::tie(listed.file, listed.line, listed.rule));
}

TEST_CASE("every failure is the installed Error") {
    CHECK_THROWS_AS(api::Map::load("absent.json"), api::Error);
    CHECK_THROWS_AS(api::lint({"absent.json"}), api::Error);
    CHECK_THROWS_AS(api::Map::generate(Kind::Dungeon, 1, {.settings = {"flors=2"}}), api::Error);
    CHECK_THROWS_AS(api::Map::generate(Kind::Dungeon, std::uint64_t{1} << 53U), api::Error);
    const api::Map dungeon = api::Map::generate(Kind::Dungeon, 1);
    CHECK_THROWS_AS(api::RockfallSimulator(dungeon, {}), api::Error);
    CHECK_THROWS_AS(api::DungeonSimulator(dungeon).restore("{"), api::Error);
    CHECK_THROWS_AS(api::DungeonSimulator(dungeon).crawl("absent"), api::Error);
}

TEST_CASE("a game walks its party into an ambush, and a load finds it sprung") {
    const api::Map map =
        api::Map::generate(Kind::Dungeon, 7, {.settings = {"ducts.vent_chance=1", "ducts.ambush_chance=1"}});
    api::DungeonSimulator simulator(map);
    REQUIRE_FALSE(simulator.vents().at(0).ambush.at(0).in_world);
    simulator.walk_to(simulator.vents()[0].foot);
    while (simulator.party().busy) simulator.step();
    const auto events = play(simulator, 3);
    CHECK(std::any_of(events.begin(), events.end(), [&](const api::Event& event) {
        return event.type == "grate_falls" &&
               std::get<std::string>(event.fields.at("duct")) == simulator.vents()[0].duct;
    }));

    api::DungeonSimulator loaded(map);
    loaded.restore(simulator.save());
    CHECK(loaded.vents()[0].grate == api::Vent::Grate::OnFloor);
    CHECK(loaded.vents()[0].ambush[0].in_world);
}

TEST_CASE("a game drops a trap on a troop, and a run resumed in mid-fall goes the same way") {
    const api::Map map = api::Map::load(source_path("examples/maps/gorge.json"));
    const std::vector<api::TroopSetup> troops{{.id = "guards", .start = {16.5, 0, -5}}};
    api::RockfallSimulator simulator(map, troops);
    CHECK_FALSE(simulator.roll_stones("guards"));
    CHECK_THROWS_WITH(simulator.stop("absent"), Contains("absent"));
    CHECK(simulator.trigger("east_slide"));
    play(simulator, 0.5);
    CHECK_FALSE(simulator.boulders().empty());

    api::RockfallSimulator resumed(map, troops);
    resumed.restore(simulator.save());
    CHECK((play(resumed, 10) == play(simulator, 10)));
    CHECK(simulator.troops()[0].health < 1000);
    CHECK(simulator.traps().at(2).spent);
}
