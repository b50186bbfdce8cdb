#include "libgen/io/document.hpp"
#include "libgen/load/battlefield.hpp"
#include "libgen/terrain/heightmap_writer.hpp"
#include "tests/support/test.hpp"
#include "tests/terrain/landforms.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

using Words = std::vector<std::string>;

const std::string example = source_path("examples/heightmaps/terraces.png");
const std::string one_hill = R"("grid": {"width": 64, "height": 64, "tile_size": 1},
  "terrain": [{"type": "hill", "x": 32, "z": 32, "radius": 12, "height": 3, "entrances": [{"x": 20, "z": 32}]}])";

Json scanned(const Scratch& scratch, Words arguments) {
    arguments.insert(arguments.begin(), {"scan", "--format", "json"});
    const Run run = scratch.deadfall(arguments);
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
    return run.json();
}

void check_refused(const Scratch& scratch, const Words& arguments, const std::string& cause) {
    const Run run = scratch.deadfall(arguments);
    CHECK(run.exit_code == 2);
    CHECK(run.out.empty());
    CHECK_THAT(run.err, Contains(cause));
}

std::string level_floats(int side, double height_m) {
    return encode_heightmap(sampled({side, side, 1}, [=](Vec2) { return height_m; }), ".r32").bytes;
}

std::string level_dump(int side, double height_m, char walkable) {
    const Json planes = Json::list({"f32:height", "u8:walkable"});
    return json_line(Json::object({{"width", side}, {"height", side}, {"tile_size", 1}, {"planes", planes}})) + "\n" +
           level_floats(side, height_m) + std::string(side * side, walkable);
}

}  // namespace

TEST_CASE("scan says how it read a heightmap, and lists its ramps as the schema says") {
    const Scratch scratch;
    const Run run = scratch.deadfall({"scan", example, "--height-range", "0..16"});
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.err, Contains("PNG, 129 x 129, unsigned 16-bit grey") && Contains("range 0..16 m"));
    CHECK_THAT(run.out, Contains("4 ramps, 3 caches") && Contains("none: it climbs under 1.5 m"));

    const Json scan = scanned(scratch, {example, "--height-range", "0..16", "--world-size", "192"});
    scratch.check_schema("scan-output", scratch.write("scan.json", json_text(scan)));
    CHECK(scan["ground"]["source"].text() == "terraces.png");
    CHECK(scan["ground"]["cell_m"].number() == 1.5);
    const Json& cache = scan["caches"].at(0);
    CHECK(scan["ramps"].at(0)["cache"] == cache["id"]);
    CHECK(cache["at"].at(0).number() == Approx(cache["x"].number() / 1.5 + 64).margin(0.002));
    CHECK(scan["ramps"].at(3)["cache"].is_null());
}

TEST_CASE("scan refuses what it cannot read, and never writes over its input") {
    const Scratch scratch;
    scratch.write("ground.png", contents_of(example));
    check_refused(scratch, {"scan", "ground.png"}, "--height-range");
    check_refused(scratch, {"scan", "ground.png", "--height-range", "16"}, "--height-range");
    check_refused(scratch, {"scan", "ground.png", "--height-range", "0..16", "--cell-size", "0"}, "--cell-size");
    check_refused(scratch, {"scan", "ground.png", "--height-range", "0..16", "-o", "ground.png"}, "ground.png");
    check_refused(scratch, {"scan", "absent.r16"}, "absent.r16");
    check_refused(scratch, {"scan", source_path("examples/dungeons/cellar.json")}, "this is a dungeon");
    check_refused(scratch, {"scan", source_path("examples/dungeons/cold-store.sheet")}, "this is a dungeon");
    check_refused(scratch, {"scan", scratch.write("package.json", R"({"name": "a"})")}, "give a battlefield map");
    CHECK(scratch.read("ground.png") == contents_of(example));
}

TEST_CASE("a map started on a heightmap has the same ground and ramps, wherever it is put") {
    const Scratch scratch;
    const HeightField field = field_of({Mesa{.headings_deg = {70}}}, 0.5);
    scratch.write("art/terrain.raw", encode_heightmap(field, ".r16").bytes);
    const std::string size = std::to_string(field.width()) + "x" + std::to_string(field.height());
    Words reading{"art/terrain.raw", "--height-range", "-2..3", "--cell-size", "0.5", "--raw-size", size,
                  "--flip-rows"};
    const Json bare = scanned(scratch, reading);
    REQUIRE(bare["caches"].size() == 1);
    CHECK(bare["caches"].at(0)["z"].number() < 0);

    reading.insert(reading.begin(), {"export", "-o", "levels/map.json"});
    REQUIRE(scratch.deadfall(reading).exit_code == 0);
    CHECK(json_of(scratch.read("levels/map.json"))["heightmap"]["file"].text() == "../art/terrain.raw");
    CHECK(scanned(scratch, {"levels/map.json"}) == bare);
    CHECK(scratch.deadfall({"validate", "levels/map.json"}).exit_code == 0);
    REQUIRE(scratch.deadfall({"export", "levels/map.json", "-o", "moved.json"}).exit_code == 0);
    CHECK(scanned(scratch, {"moved.json"}) == bare);
}

TEST_CASE("the flags that export prints read its ground back") {
    const Scratch scratch;
    scratch.write("map.json", "{" + one_hill + "}");
    const Json modelled = scanned(scratch, {"map.json"});
    const std::string advice = scratch.deadfall({"export", "map.json", "-o", "ground.r16"}).out;
    const std::size_t flags = advice.find(" --height-range");
    REQUIRE(flags != std::string::npos);
    const Json read = scratch.shell("deadfall scan ground.r16 --format json" + advice.substr(flags)).json();
    CHECK(read["ground"]["mean_m"].number() == Approx(modelled["ground"]["mean_m"].number()).margin(0.001));
    REQUIRE(read["caches"].size() == 1);
    CHECK(read["caches"].at(0)["x"].number() == Approx(modelled["caches"].at(0)["x"].number()).margin(2));
}

TEST_CASE("ground comes from --heightmap, then --ground-dir, then the map's key, then its features") {
    const Scratch scratch;
    scratch.write("keyed.json", "{" + one_hill + R"(, "heightmap": {"file": "own.r32"}})");
    scratch.write("plain.json", "{" + one_hill + "}");
    scratch.write("own.r32", level_floats(64, 5));
    scratch.write("given.r32", level_floats(64, 6));
    scratch.write("dumps/keyed.bin", level_dump(64, 7, 1));
    const auto mean_m = [&](const Words& arguments) {
        return scanned(scratch, arguments)["ground"]["mean_m"].number();
    };
    CHECK(mean_m({"keyed.json", "--ground-dir", "dumps", "--heightmap", "given.r32"}) == 6);
    CHECK(mean_m({"keyed.json", "--ground-dir", "dumps"}) == 7);
    CHECK(mean_m({"keyed.json"}) == 5);
    const Run unpaired = scratch.deadfall({"scan", "plain.json", "--ground-dir", "dumps"});
    CHECK_THAT(unpaired.out, Contains("our model"));
    CHECK_THAT(unpaired.err, Contains("there is no dumps/plain.bin"));

    // The ramp is the entrance's, measured on the file's level ground.
    const Json ramps = scanned(scratch, {"keyed.json"})["ramps"];
    REQUIRE(ramps.size() == 1);
    CHECK(ramps.at(0)["climb_m"].number() == 0);

    scratch.write("small.asc", "ncols 2 nrows 1 cellsize 1 4 5");
    check_refused(scratch, {"scan", "plain.json", "--heightmap", "small.asc"}, "2 x 1 cells");
    scratch.write("halved.json", "{" + one_hill + R"(, "heightmap": {"file": "own.r32", "min": 0}})");
    check_refused(scratch, {"scan", "halved.json"}, "only one of `min` and `max`");
}

TEST_CASE("what is walkable comes from a dump, else from features, else from slope") {
    const Scratch scratch;
    const std::string plain = scratch.write("plain.json", R"({"grid": {"width": 64, "height": 64}})");
    const std::string hill = scratch.write("hill.json", "{" + one_hill + "}");
    const std::string dump = scratch.write("blocked.bin", level_dump(64, 0, 0));
    HeightField slope = sampled({64, 64, 1}, [](Vec2 at) { return at.x; });
    slope.heights_m[{5, 5}] = hole;
    const std::string steep = scratch.write("steep.r32", encode_heightmap(slope, ".r32").bytes);
    const auto walkable = [](const std::string& map, const HeightmapOptions& heightmap, Cell cell) {
        return load_battlefield(map, {.heightmap = heightmap}).battlefield.ground.walkable(cell);
    };
    CHECK_FALSE(walkable(hill, {.file = dump}, {2, 2}));
    CHECK(walkable(hill, {.file = steep}, {2, 2}));
    CHECK_FALSE(walkable(hill, {.file = steep}, {5, 5}));
    CHECK_FALSE(walkable(plain, {.file = steep}, {2, 2}));
    CHECK(walkable(plain, {.file = steep, .max_slope_deg = 46}, {2, 2}));
    CHECK_FALSE(walkable(plain, {.file = steep, .max_slope_deg = 46}, {5, 5}));
}

TEST_CASE("hill_rockfall_caches false keeps the ramps and drops the caches") {
    const Scratch scratch;
    scratch.write("map.json", "{" + one_hill + R"(, "hill_rockfall_caches": false})");
    const Json scan = scanned(scratch, {"map.json"});
    CHECK(scan["ramps"].size() == 1);
    CHECK(scan["caches"].size() == 0);
}

TEST_CASE("a dump of the game's ground gives the game's cache") {
    const auto dump = reference_path("cases/round_r20_h6.bin");
    const auto truth = reference_path("reference/truth/round_r20_h6.json");
    if (!dump || !truth) return;
    const Json ours = scanned(Scratch(), {*dump})["caches"];
    const Json theirs = read_json_file(*truth).root["caches"];
    const auto place = [](const Json& cache) { return Vec2{cache["x"].number(), cache["z"].number()}; };
    REQUIRE(ours.size() == 1);
    CHECK(distance(place(ours.at(0)), place(theirs.at(0))) < 2);
}
