#include <fmt/core.h>

#include "libgen/core/error.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/obj_reader.hpp"
#include "tests/mesh/read_back.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

const std::string small_asc = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 2\n1 2 3\n4 5 6\n";
const std::string rat_obj = "v 0 0 0\nv 0.4 0 0\nv 0 0.3 0.4\nf 1 2 3\n";

void check_refused(const Run& run, const std::string& naming) {
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, Catch::Contains(naming));
}

void succeed(const Scratch& scratch, const std::string& commands) {
    const Run run = scratch.shell(commands);
    INFO(commands << "\n" << run.err);
    REQUIRE(run.exit_code == 0);
}

const std::string three_points = "v 0 0 0\nv 1 0 0\nv 0 1.2 0.5\n";

}  // namespace

TEST_CASE("export writes each format that its extension names, the same every time") {
    const Scratch scratch;
    for (const std::string folder : {"one", "two"}) {
        succeed(
            scratch,
            fmt::format("deadfall export '{0}' -o {1}/a.JSON -o {1}/a.sheet -o {1}/a.png -o {1}/a.obj -o {1}/a.glb && "
                        "deadfall export '{2}' -o {1}/b.json -o {1}/b.png -o {1}/b.obj -o {1}/b.mtl -o {1}/b.glb "
                        "-o {1}/b.r16 -o {1}/b.r32 -o {1}/b.asc",
                        cold_store(), folder, write_hill_map(scratch)));
    }
    succeed(scratch, "diff -r one two");
    for (const auto& [name, start] : {std::pair("a.JSON", "{"),
                                      {"a.sheet", "dungeon sheet 1\n"},
                                      {"a.png", "\x89PNG"},
                                      {"a.glb", "glTF"},
                                      {"a.mtl", "# Materials"},
                                      {"b.png", "\x89PNG"},
                                      {"b.asc", "ncols"}}) {
        CHECK_THAT(scratch.read(std::string("one/") + name), Catch::StartsWith(start));
    }
    CHECK(scratch.read("one/b.r16").size() == std::size_t{90} * 70 * 2);
    CHECK(scratch.read("one/b.r32").size() == std::size_t{90} * 70 * 4);
    CHECK(json_line(json_of(scratch.read("one/b.json"))) == json_line(json_of(scratch.read("hill.json"))));
}

TEST_CASE("export -o - is the map's JSON, and nothing else goes to standard output with it") {
    const Scratch scratch;
    CHECK(scratch.deadfall({"export", cold_store(), "-o", "-", "-o", "a.obj"}).json()["name"] == "The cold store");
    CHECK(scratch.deadfall({"export", write_hill_map(scratch), "-o", "a.r16", "-o", "-"}).json()["name"] == "Hill");
    CHECK_THAT(scratch.deadfall({"export", "hill.json", "-o", "a.r16"}).out, Catch::Contains("--height-range"));
}

TEST_CASE("export --route changes a dungeon's picture, and a flag that changes nothing says so") {
    const Scratch scratch;
    CHECK_THAT(scratch.deadfall({"export", cold_store(), "-o", "a.png", "--godot"}).err,
               Catch::Contains("--godot changes only"));
    CHECK_THAT(scratch.deadfall({"export", cold_store(), "-o", "b.png", "--route"}).err,
               !Catch::Contains("changes only"));
    CHECK((scratch.read("a.png") != scratch.read("b.png")));
}

TEST_CASE("a format that does not suit the map is refused before anything is written") {
    const Scratch scratch;
    check_refused(scratch.deadfall({"export", cold_store(), "-o", "a.png", "-o", "a.r16"}), "a.r16");
    check_refused(scratch.deadfall({"export", write_hill_map(scratch), "-o", "a.png", "-o", "a.sheet"}), "a.sheet");
    check_refused(scratch.deadfall({"export", cold_store(), "-o", "a.png", "--heightmap", "a.asc"}), "--heightmap");
    check_refused(
        scratch.deadfall({"export", scratch.write("bad.sheet", "dungeon sheet 1\nfloor 0\n@~*\n"), "-o", "a.png"}),
        "bad.sheet:3:2");
    CHECK_FALSE(is_file(scratch.path("a.png")));
}

TEST_CASE("no output replaces a file that was read") {
    const Scratch scratch;
    scratch.write("ground.asc", small_asc);
    scratch.write("map.json",
                  R"({"grid": {"width": 3, "height": 2, "tile_size": 2}, "heightmap": {"file": "ground.asc"}})");
    scratch.write("rat.obj", rat_obj);
    scratch.write("den.sheet", "dungeon sheet 1\nfloor 0\n@.*\nmonster rat mesh=rat.obj\n");
    succeed(scratch, fmt::format("cp -r '{}' kit && ln -s map.json link.json", source_path("examples/kit")));
    const std::string before = scratch.shell("md5sum *.* kit/*").out;
    for (const auto& [input, output] : {std::pair("map.json", "./map.json"),
                                        {"map.json", "link.json"},
                                        {"map.json", "ground.asc"},
                                        {"ground.asc", "ground.asc"},
                                        {"den.sheet", "den.sheet"},
                                        {"den.sheet", "rat.obj"},
                                        {"den.sheet", "kit/crate.obj"},
                                        {"den.sheet", "kit/kit.obj"}}) {
        CAPTURE(input, output);
        check_refused(scratch.deadfall({"export", input, "--kit", "kit", "-o", "new.png", "-o", output}), "input");
    }
    CHECK(scratch.shell("md5sum *.* kit/*").out == before);
}

TEST_CASE("export says when a map is written without the ground that a flag put under it") {
    const Scratch scratch;
    scratch.write("map.json", R"({"grid": {"width": 8, "height": 6}})");
    REQUIRE(scratch.deadfall({"export", "map.json", "-o", "ground.asc"}).exit_code == 0);
    const auto warns = [&](const std::string& map, const std::string& output) {
        const Run run = scratch.deadfall({"export", map, "--heightmap", "ground.asc", "-o", output, "--force"});
        REQUIRE(run.exit_code == 0);
        return run.err.find("without ground.asc") != std::string::npos;
    };
    CHECK(warns("map.json", "copy.json"));
    CHECK_FALSE(warns("map.json", "copy.obj"));
    CHECK_FALSE(warns("ground.asc", "own.json"));
    CHECK_FALSE(warns("own.json", "copy.json"));
}

TEST_CASE("a heightmap or a mesh that a map names is still found from another folder") {
    const Scratch scratch;
    scratch.write("art/ground.asc", small_asc);
    scratch.write("art/rat.obj", rat_obj);
    scratch.write("art/den.sheet", "dungeon sheet 1\nfloor 0\n@.*\nmonster rat mesh=rat.obj\n");
    succeed(scratch,
            "deadfall export art/ground.asc -o art/map.json && deadfall export art/map.json -o out/deep/map.json && "
            "deadfall export art/den.sheet -o out/den.json -o out/deep/den.sheet");
    CHECK(json_of(scratch.read("art/map.json"))["heightmap"]["file"] == "ground.asc");
    CHECK(json_of(scratch.read("out/den.json"))["monsters"] == json_of(R"({"rat": {"mesh": "../art/rat.obj"}})"));
    CHECK_THAT(scratch.read("out/deep/den.sheet"), Catch::Contains("monster rat mesh=../../art/rat.obj\n"));
    CHECK(scratch.deadfall({"scan", "out/deep/map.json", "--format", "json"}).json()["ground"]["max_m"] == 6);
}

TEST_CASE("generate keeps an edited map or sheet unless forced, and then writes nothing at all") {
    const Scratch scratch;
    const std::string map = GENERATE("a.json", "a.sheet");
    const std::string command = "deadfall generate dungeon --seed 2 --floors 1 -o a.obj -o " + map;
    succeed(scratch, command + " && " + command + " && rm a.obj");
    const std::string made = scratch.read(map);
    scratch.write(map, made + "\n");
    check_refused(scratch.shell(command), "--force");
    CHECK(scratch.read(map) == made + "\n");
    CHECK_FALSE(is_file(scratch.path("a.obj")));
    succeed(scratch, command + " --force");
    CHECK(scratch.read(map) == made);
}

TEST_CASE("a map that would be past the limit for reading is not written") {
    const Scratch scratch;
    // Indenting adds about a hundred bytes to each of these.
    std::string items = "0";
    for (int item = 0; item < 300'000; ++item) items += ",[]";
    scratch.write("a.json", fmt::format(R"({{"grid": {{}}, "deep": {}{}{}}})", std::string(60, '['), items,
                                        std::string(60, ']')));
    check_refused(scratch.deadfall({"export", "a.json", "-o", "b.json"}), "32 MiB");
    CHECK_FALSE(is_file(scratch.path("b.json")));
}

TEST_CASE("a model's bounds are those of its faces, however the file was saved") {
    const std::string text =
        GENERATE(three_points + "v 90 90 90\nf 1 2 3\n", "\xEF\xBB\xBF" + three_points + "f -3 -2 -1",
                 std::string("# made by hand\r\no a\r\n  v\t0 0 0 \r\nv +1.0 0. 0 # a note\r\nv 0 12e-1 .5 1 0 0\r\ns "
                             "off\r\nf 1 2 3 \r\n"),
                 std::string("# C:\\models\\\rv 0 0 0\rv 1 0 0\rv 0 1.2 \\\r0.5\rf 1 \\\r  2\\\r3\r"),
                 "mtllib gone.mtl\n" + three_points + "vt 0\nvn 0 0 1\nusemtl none\nl 1 2\nf 1/1 2//1 3/1/1\n");
    const ObjModel model = parse_obj("a.obj", text);
    CHECK(model.triangles.size() == 1);
    CHECK(model.low == Vec3{});
    CHECK(model.high == Vec3{1, 1.2, 0.5});
}

TEST_CASE("a broken OBJ is refused with its file, line and cause") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {three_points + "f 1 2 4\n", "a.obj:4: a face uses vertex 4"},
        {three_points + "f 1 2 0\n", "a.obj:4: a face uses vertex 0"},
        {three_points + "f 1 2 -4\n", "a.obj:4: a face uses vertex -4"},
        {three_points + "f 1//1 2//1 3//1\n", "a.obj:4: a face uses normal 1"},
        {three_points + "f 1 2\n", "a.obj:4: a face has 2 corners"},
        {three_points + "f 1 2 x\n", "a.obj:4: `x` is not a whole number"},
        {three_points + "f 1 2 3/\n", "a.obj:4: `3/` is not a face corner"},
        {"\r\nv 0 abc 0\n", "a.obj:2: `abc` is not a number"},
        {"v 0 0,5 0\n", "a.obj:1: `0,5` is not a number"},
        {"v 0 nan 0\n", "a.obj:1: `nan` is not a number"},
        {"v 0 1e30 0\n", "a.obj:1: `1e30` is past the limit"},
        {"v 0 1\n", "a.obj:1: a vertex needs 3 numbers"},
        {three_points, "a.obj: the file has no faces"},
        {"", "a.obj: the file has no faces"},
        {std::string("\xFF\xFEv\0", 4), "a.obj: this is binary data or UTF-16"},
    }));
    CHECK_THROWS_WITH(parse_obj("a.obj", text), Catch::StartsWith(message));
}

TEST_CASE("a model past a limit is refused by that limit") {
    std::string materials;
    for (int index = 0; index <= 256; ++index) materials += fmt::format("usemtl m{}\n", index);
    CHECK_THROWS_WITH(parse_obj("a.obj", materials), "a.obj:257: the model is past the limit of 256 materials");
    std::string face = "f";
    for (int corner = 0; corner < 252; ++corner) face += " 1";
    std::string faces = three_points;
    for (int index = 0; index <= 4000; ++index) faces += face + "\n";
    CHECK_THROWS_WITH(parse_obj("a.obj", faces), "a.obj:4004: the model is past the limit of 1000000 triangles");
}

TEST_CASE("a model keeps its materials' names, and takes their colours from whatever file is there") {
    const Scratch scratch;
    const std::string face = "\nf 1 2 3\n";
    const std::string path =
        scratch.write("a.obj", "mtllib art\\a.mtl\n" + three_points + "usemtl Material #25" + face +
                                   "usemtl Material #26 # the lid" + face + "usemtl lost" + face);
    scratch.write("art/a.mtl", "newmtl Material #26\nKd 0.5\nnewmtl Material #25\n\tKd 1 0.25 0\n");
    const ObjModel model = read_obj(path);
    const auto material = [&](std::size_t at) { return model.materials.at(model.triangles.at(at).material.value()); };
    CHECK(material(0).name == "Material #25");
    CHECK((material(0).diffuse == std::array{1.0, 0.25, 0.0}));
    CHECK((material(1).diffuse == std::array{0.5, 0.5, 0.5}));
    CHECK(material(2).name == "lost");
    CHECK_FALSE(material(2).diffuse.has_value());
    scratch.write("art/a.mtl", "newmtl lost\nKd 0,5 0,5 0,5\n");
    CHECK_THROWS_WITH(read_obj(path), Catch::EndsWith("a.mtl:2: `0,5` is not a number"));
}

TEST_CASE("a kit's colour arrives in both formats as its maker set it") {
    const Scratch scratch;
    scratch.write("kit/crate.obj", "mtllib a.mtl\nusemtl pine\n" + three_points + "f 1 2 3\n");
    scratch.write("kit/a.mtl", "newmtl pine\nKd 0.2 0.4 0.8\n");
    scratch.deadfall(
        {"export", source_path("examples/dungeons/cellar.json"), "--kit", "kit", "-o", "a.glb", "-o", "a.obj"});
    CHECK_THAT(scratch.read("a.mtl"), Catch::Contains("newmtl pine\nKd 0.2 0.4 0.8\n"));
    const std::string glb = scratch.read("a.glb");
    CHECK(glb.find(R"("baseColorFactor": [0.2, 0.4, 0.8, 1])") != std::string::npos);
}

TEST_CASE("an oblong piece is turned to lie along its box") {
    const Scratch scratch;
    // A wedge that rises along its length.
    scratch.write("kit/bench.obj", "v 0 0 0\nv 0 0 1\nv 4 1 1\nv 4 1 0\nf 1 2 3 4\n");
    scratch.write("a.sheet",
                  "dungeon sheet 1\nfloor 0\n@..*\nfurniture bench at=1,0,0 size_m=2,1,0.5\n"
                  "furniture bench at=2,0,0 size_m=0.5,1,2\n");
    const Triangles all = exported(scratch, "a.sheet", {"--kit", "kit"});
    CHECK(near(normalized(named(all, "furniture_bench_0").front().facing()), normalized(Vec3{-1, 2, 0})));
    CHECK(near(normalized(named(all, "furniture_bench_1").front().facing()), normalized(Vec3{0, 2, -1})));
    CHECK(near(bounds_of(named(all, "furniture_bench_1")).size(), {0.5, 1, 2}));
}

TEST_CASE("kit pieces fill their placeholders' boxes, and the rest stay boxes") {
    const Scratch scratch;
    const Triangles plain = exported(scratch, cold_store());
    const Triangles kitted = exported(scratch, cold_store(), {"--kit", source_path("examples/kit")});
    for (const char* name : {"furniture_crate_0", "furniture_crate_1", "vent_larder_vent_grate"}) {
        CHECK(named(kitted, name).back().material == "black_iron");
        CHECK(near(bounds_of(named(kitted, name)).low, bounds_of(named(plain, name)).low));
        CHECK(near(bounds_of(named(kitted, name)).high, bounds_of(named(plain, name)).high));
    }
    CHECK(named(kitted, "furniture_shelf").size() == 10);
    CHECK_THAT(scratch.read("out.mtl"), Catch::Contains("newmtl pine\nKd 0.78 0.6 0.35\n"));
    const Triangles hill = exported(scratch, write_hill_map(scratch), {"--kit", source_path("examples/kit")});
    CHECK(named(hill, "hill_cache_1_boulder_4").front().material == "granite");
}

TEST_CASE("every fixed piece can be swapped, in any letter case") {
    const Scratch scratch;
    scratch.write("kit/my colours.mtl", "\xEF\xBB\xBFnewmtl mine\r\nKd 1 0 0\r\n");
    for (const std::string piece : {"Door", "lift", "hatch", "plate", "grate", "stripe", "rail", "rung", "crib",
                                    "banner", "bridge", "barracks"}) {
        scratch.write("kit/" + piece + ".OBJ", "mtllib my colours.mtl\n" + three_points + "usemtl mine\nf 1 2 3\n");
    }
    const Triangles store = exported(scratch, cold_store(), {"--kit", "kit"});
    for (const char* name : {"door_", "lift_", "hatch_", "vent_larder_vent_plate", "vent_larder_vent_grate",
                             "vent_larder_vent_stripe", "vent_larder_vent_rails", "vent_larder_vent_rungs"}) {
        CHECK(named(store, name).front().material == "mine");
    }
    const Triangles hill = exported(scratch, write_hill_map(scratch), {"--kit", "kit"});
    for (const char* name : {"hill_cache_1_crib", "hill_cache_1_banner", "bridge", "structure_barracks"}) {
        CHECK(named(hill, name).front().material == "mine");
    }
}

TEST_CASE("a kit that cannot be used is named, and nothing is written") {
    const Scratch scratch;
    const auto run_with = [&](const std::string& kit) {
        return scratch.deadfall({"export", cold_store(), "--kit", kit, "-o", "a.obj"});
    };
    scratch.write("broken/grate.obj", three_points + "f 1 2 9\n");
    scratch.write("bare/readme.txt", "");
    for (const auto& [kit, message] : {std::pair("broken", "broken/grate.obj:4: a face uses vertex 9"),
                                       {"bare", "bare: the kit has no .obj files"},
                                       {"gone", "gone: cannot read the kit"}}) {
        const Run run = run_with(kit);
        CHECK(run.exit_code == 2);
        CHECK_THAT(run.err, Catch::Contains(message));
    }
    CHECK(files_in(scratch.path(), ".obj").empty());
    scratch.write("slip/ladder.obj", three_points + "f 1 2 3\n");
    scratch.write("slip/rungs.obj", three_points + "f 1 2 3\n");
    CHECK_THAT(run_with("slip").err, Catch::Contains("no place in this map for ladder, rungs (did you mean rung?)"));
}

TEST_CASE("a monster's mesh decides whether it fits a crawl") {
    const Scratch scratch;
    std::string sheet = contents_of(cold_store());
    sheet.replace(sheet.find("meat_sack:2"), 9, "slug");
    scratch.write("a.sheet", sheet + "monster slug mesh=slug.obj\n");
    const auto validate_with = [&](std::string_view top) {
        scratch.write("slug.obj", fmt::format("v -0.75 0 0\nv 0.75 0 0\nv 0 {} 0.1\nf 1 2 3\n", top));
        return scratch.deadfall({"validate", "a.sheet"});
    };
    CHECK(validate_with("1.2").exit_code == 0);
    const Run too_high = validate_with("1.21");
    CHECK(too_high.exit_code == 1);
    CHECK_THAT(too_high.out, Catch::Contains("1.21 m"));
    CHECK_THAT(validate_with("tall").out, Catch::Contains("slug.obj:3: `tall` is not a number"));
}

TEST_CASE("a map keeps every key, its order and its value") {
    const Scratch scratch;
    const auto check_kept = [&](const std::string& map) {
        CAPTURE(map);
        const Run run = scratch.deadfall({"export", map, "-o", "-"});
        CHECK((json_line(run.json()) == json_line(json_of(contents_of(map)))));
    };
    check_kept(scratch.write("map.json", R"({"zebra": [1.50, 9007199254740993, null], "spawns": [],
        "grid": {"height": 9, "mine": {}, "width": 8}, "name": "Höhe"})"));
    check_kept(scratch.write("dungeon.json", R"({"goal": [2, 0, 0], "mine": 1e2, "floors": [{"a": 1, "rows": ["..."]}],
        "start": [0, 0, 0], "packs": [], "format": 1, "kind": "dungeon"})"));
}

TEST_CASE("every map of the game exports as JSON, OBJ, glTF and PNG") {
    const auto maps = reference_path("reference/maps");
    if (!maps) return;
    const Scratch scratch;
    const std::vector<std::string> files = files_in(*maps, ".json");
    CHECK(files.size() == 9);
    for (const std::string& map : files) {
        succeed(scratch, fmt::format("deadfall export '{}' -o a.json -o a.obj -o a.glb -o a.png --force", map));
        CHECK((json_line(json_of(scratch.read("a.json"))) == json_line(json_of(contents_of(map)))));
        const Json gltf = glb_json(scratch.read("a.glb"));
        CHECK(glb_node(gltf, "ground").has("mesh"));
    }
}
