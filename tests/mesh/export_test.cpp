#include <fmt/core.h>

#include "libgen/io/files.hpp"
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
