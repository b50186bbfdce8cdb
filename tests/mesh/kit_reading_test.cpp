#include <fmt/core.h>

#include "libgen/io/encodings.hpp"
#include "libgen/io/files.hpp"
#include "libgen/mesh/kit.hpp"
#include "libgen/mesh/kit/model_files.hpp"
#include "tests/mesh/made_kit.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

const std::string one_crate = "dungeon sheet 1\nfloor 0\n@.*\nfurniture crate at=1,0,0 size_m=1,1,1\n";

Model model_at(const Scratch& scratch, const std::string& name) {
    KitFolder folder(scratch.path("kit"));
    return read_model(scratch.path("kit/" + name), folder);
}

Run dress_one_crate(const Scratch& scratch, const std::string& kit = "kit") {
    scratch.write("a.sheet", one_crate);
    return scratch.deadfall({"export", "a.sheet", "--kit", kit, "-o", "out/a.glb", "-o", "out/a.obj"});
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    REQUIRE(text.find(from) != std::string::npos);
    return text.replace(text.find(from), from.size(), to);
}

}  // namespace

TEST_CASE("a glTF piece arrives with its texture, colours and coordinates, however it was saved") {
    const Scratch scratch;
    scratch.write("kit/props/maps/stone wall+1.png", tiny_png());
    const std::string form = GENERATE("separate", "embedded", "binary");
    CAPTURE(form);
    if (form == "separate") {
        scratch.write("kit/props/crate.gltf", "\xEF\xBB\xBF" + json_text(triangle_gltf("my%20data+.bin")));
        scratch.write("kit/props/my data+.bin", triangle_buffer() + "padding");
    } else if (form == "embedded") {
        Json gltf = triangle_gltf("data:application/octet-stream;base64," + base64(triangle_buffer()));
        gltf.set("images", Json::list({Json::object({{"uri", "data:image/png;base64," + base64(tiny_png())}})}));
        scratch.write("kit/props/crate.gltf", json_text(gltf));
    } else {
        scratch.write("kit/props/Crate.gltf.GLB", glb_of(triangle_gltf(""), triangle_buffer()));
    }
    scratch.write("kit/crate.obj", three_points + "f 1 2 3\n");
    const Run run = dress_one_crate(scratch);
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
    const std::string glb = scratch.read("out/a.glb");
    const Json gltf = glb_json(glb);
    CHECK(glb.find(tiny_png()) != std::string::npos);
    CHECK(gltf["samplers"].at(0)["magFilter"] == 9728);
    CHECK(gltf["meshes"].at(0)["primitives"].at(0)["attributes"].has("COLOR_0"));
    CHECK(khronos_reports(scratch, "out/a.glb").at(0)["numErrors"] == 0);
    const std::vector<std::string> textures = files_in(scratch.path("out"), ".png");
    REQUIRE(textures.size() == 1);
    CHECK((contents_of(textures[0]) == tiny_png()));
    CHECK_THAT(scratch.read("out/a.mtl"), Catch::Contains("map_Kd " + file_name_of(textures[0]) + "\n"));
    CHECK_THAT(scratch.read("out/a.obj"), Catch::Contains("vt 0 0.75\n") && Catch::Contains(" 1 0 0\nv "));
    CHECK(dress_one_crate(scratch).exit_code == 0);
}

TEST_CASE("a glTF's nodes move, turn, scale and mirror their meshes") {
    const Scratch scratch;
    Json gltf = triangle_gltf("");
    gltf.set("nodes", json_of(R"([{"children": [1, 2], "scale": [2, 2, 2]},
        {"mesh": 0, "translation": [5, 0, 0], "rotation": [0, 0.70710678, 0, 0.70710678]},
        {"mesh": 0, "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1]}, {"mesh": 0, "scale": [99, 99, 99]}])"));
    scratch.write("kit/a.glb", glb_of(gltf, triangle_buffer()));
    const Model model = model_at(scratch, "a.glb");
    REQUIRE(model.faces.size() == 2);
    CHECK(near(model.size, {12, 6, 2}));
    CHECK(near(normalized(model.faces[0].facing()), {1, 0, 0}));
    CHECK(near(normalized(model.faces[1].facing()), {0, 0, 1}));
}

TEST_CASE("a broken glTF is refused with its file, place and cause") {
    const Scratch scratch;
    const auto [from, to, message] = GENERATE(table<std::string, std::string, std::string>({
        {R"("count": 3)", R"("count": 4)", "/accessors/0: the accessor is empty, or runs past"},
        {R"("byteLength": 72)", R"("byteLength": 720)", "/bufferViews/0: the view runs past"},
        {R"({"mesh": 0})", R"({"mesh": 7})", "/nodes/0/mesh: there is no mesh 7"},
        {R"("POSITION": 0)", R"("POSITION": 9)", "POSITION: there is no accessor 9"},
        {R"({"mesh": 0})", R"({"mesh": 0, "children": [0]})", "/nodes/0: the node is its own descendant"},
        {R"({"mesh": 0})", R"({"mesh": 0, "translation": [1]})", "/nodes/0/translation: "},
        {R"("scene": 0)", R"("extensionsRequired": ["KHR_draco_mesh_compression"])", "needs `KHR_draco_mesh"},
        {R"("bufferView": 1, )", R"("bufferView": 0, "byteOffset": 20, )", "uses vertex 255, and there are 3"},
        {R"("type": "VEC3")", R"("type": "SCALAR")", "/accessors/0: its type does not suit"},
        {R"("version": "2.0")", R"("version": "1.0")", "this is not glTF 2"},
        {R"("source": 0)", R"("source": 3)", "/textures/0: there is no image 3"},
    }));
    CAPTURE(to);
    const std::string text = replaced(json_line(triangle_gltf("")), from, to);
    scratch.write("kit/a.glb", glb_of(json_of(text), triangle_buffer()));
    CHECK_THROWS_WITH(model_at(scratch, "a.glb"), Catch::Contains("a.glb: ") && Catch::Contains(message));
}

TEST_CASE("a GLB that is cut short anywhere is refused") {
    const Scratch scratch;
    const std::string whole = glb_of(triangle_gltf(""), triangle_buffer());
    KitFolder folder(scratch.path());
    for (std::size_t size = 0; size < whole.size(); ++size) {
        CHECK_THROWS_AS(parse_gltf("a.glb", std::string_view(whole).substr(0, size), folder), Error);
    }
}

TEST_CASE("a kit reads no file outside its folder") {
    const Scratch scratch;
    scratch.write("secret.png", tiny_png());
    scratch.write("secret.bin", triangle_buffer());
    scratch.write("secret.mtl", "newmtl wood\nKd 0.123 0 0\n");
    scratch.write("secret.obj", three_points + "f 1 2 3\n");
    scratch.write("kit/readme.txt", "");
    REQUIRE(scratch
                .shell("ln -s ../secret.png kit/link.png && ln -s ../secret.bin kit/link.bin && "
                       "ln -s ../secret.mtl kit/link.mtl && ln -s ../secret.obj kit/link.obj && ln -s .. kit/up")
                .exit_code == 0);
    for (const std::string& stem :
         std::vector<std::string>{"../secret", scratch.path("secret"), "link", "up/secret", "secret", "..\\secret"}) {
        CAPTURE(stem);
        scratch.write("kit/a.mtl", fmt::format("newmtl moss\nmap_Kd {}.png\n", stem));
        scratch.write(
            "kit/crate.obj",
            fmt::format("mtllib a.mtl {}.mtl\n{}usemtl wood\nf 1 2 3\nusemtl moss\nf 1 3 2\n", stem, three_points));
        const Run run = dress_one_crate(scratch);
        CHECK(run.exit_code == 0);
        CHECK_THAT(run.err, Catch::Contains("is not in the kit's folder"));
        CHECK(scratch.read("out/a.glb").find("PNG") == std::string::npos);
        CHECK_THAT(scratch.read("out/a.mtl"), !Catch::Contains("0.123"));

        scratch.write("kit/other.gltf", json_text(triangle_gltf(stem + ".bin")));
        CHECK_THROWS_WITH(model_at(scratch, "other.gltf"), Catch::Contains("is not in the kit's folder"));
        scratch.write("kit.json",
                      fmt::format(R"({{"kind": "kit", "format": 1, "folder": "kit", "pieces": {{"crate": {}}}}})",
                                  json_line(Json(stem + ".obj"))));
        CHECK(dress_one_crate(scratch, "kit.json").exit_code == 2);
    }
    CHECK_FALSE(read_kit(scratch.path("kit")).pieces.contains("link"));
}

TEST_CASE("an OBJ that was saved on Windows finds its texture") {
    const Scratch scratch;
    const std::string path = GENERATE("..\\Textures\\Old Wood.png", "-s 1 1 1 -clamp on ..\\textures\\old wood.PNG",
                                      R"(C:\\Users\\kim\\Old Wood.png)");
    scratch.write("kit/Textures/Old Wood.png", tiny_png());
    scratch.write("kit/Models/crate.MTL", "newmtl wood\r\n\tKd 0 0 0\r\n\tmap_Kd " + path + "\r\n");
    scratch.write("kit/Models/crate.obj", "mtllib .\\Crate.mtl\r\n" + three_points + "usemtl wood\r\nf 1 2 3\r\n");
    REQUIRE(dress_one_crate(scratch).exit_code == 0);
    CHECK((scratch.read("out/a_old_wood.png") == tiny_png()));
    CHECK_THAT(scratch.read("out/a.mtl"), Catch::Contains("newmtl wood\nKd 1 1 1\n"));
    CHECK(khronos_reports(scratch, "out/a.glb").at(0)["numErrors"] == 0);
    scratch.write("out/a_old_wood.png", "repainted");
    CHECK(dress_one_crate(scratch).exit_code == 2);
    CHECK(scratch.read("out/a_old_wood.png") == "repainted");
}

TEST_CASE("a fault in a kit file is named with its line") {
    const Scratch scratch;
    scratch.write("art/crate.obj", three_points + "f 1 2 3\n");
    const auto [fields, message] = GENERATE(table<std::string, std::string>({
        {R"("format": 2, "pieces": 7)", "format 2"},
        {R"("format": 1, "peices": {})", "pieces"},
        {R"("format": 1, "front": "up", "pieces": {"crate": "crate.obj"})", "+z"},
        {R"("format": 1, "pieces": {"crate": []})", "`crate`"},
        {R"("format": 1, "pieces": {"crate": "crate.obj"})", "did you mean `art/crate.obj`?"},
        {R"("format": 1, "folder": "gone", "pieces": {"crate": "crate.obj"})", "there is no folder"},
    }));
    CAPTURE(fields);
    scratch.write("kit.json", "{\"kind\": \"kit\", " + fields + "}");
    const Run run = dress_one_crate(scratch, "kit.json");
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, Catch::Contains("kit.json:1:"));
    CHECK_THAT(run.err, Catch::Contains(message));
}

TEST_CASE("validate checks a kit file, and names every piece that cannot be used") {
    const Scratch scratch;
    scratch.write("art/barrel.gltf", contents_of(source_path("examples/kit/barrel.gltf")));
    scratch.write("art/cut.glb", "glTF");
    const std::string head = R"({"kind": "kit", "format": 1, "folder": "art", "pieces": {"barrel": "barrel.gltf")";
    scratch.write("kit.json", head + "}}");
    CHECK(scratch.deadfall({"validate", "kit.json", "--strict"}).exit_code == 0);
    scratch.write("kit.json", head + ",\n\"urn\": \"barel.gltf\",\n\"crate\": \"cut.glb\"}}");
    const Run run = scratch.deadfall({"validate", "."});
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, Catch::Contains("kit.json:2:") && Catch::Contains("did you mean `barrel.gltf`?") &&
                            Catch::Contains("kit.json:3:") && Catch::Contains("2 errors"));
}

TEST_CASE("a bare folder gives a starter file, and only its sure guesses are used") {
    const Scratch scratch;
    const auto write = [&](const std::string& name, Vec3 size) {
        scratch.write("kit/OBJ/QX_" + name + ".obj", obj_boxes(name, {{{}, size}}));
    };
    write("Wall01", {0.2, 2, 2});
    write("WallCracked", {0.2, 2, 2});
    write("WallCorner", {2, 2, 2});
    write("WallHalf", {1, 2, 0.2});
    write("FloorTile", {2, 0.1, 2});
    write("FloorLamp", {0.3, 2, 0.3});
    write("BoxLarge", {1, 1, 1});
    write("BarrelStack", {1, 1, 1});
    scratch.write("kit/plate.obj", obj_boxes("dinner", {{{}, {0.3, 0.02, 0.3}}}));
    scratch.write("kit/QX_Bottle.glb", "not a model");
    const Run run = scratch.deadfall({"export", cold_store(), "--kit", "kit", "-o", "a.obj"});
    REQUIRE(run.exit_code == 0);
    const Json pieces = run.json()["pieces"];
    CHECK(pieces["wall"] == json_of(R"([{"file": "OBJ/QX_Wall01.obj", "weight": 7},
                                        {"file": "OBJ/QX_WallCracked.obj", "weight": 1}])"));
    CHECK(pieces["floor"] == "OBJ/QX_FloorTile.obj");
    CHECK(pieces["crate"] == "OBJ/QX_BoxLarge.obj");
    CHECK(pieces["barrel"] == "OBJ/QX_BarrelStack.obj");
    CHECK_FALSE(pieces.has("plate"));
    CHECK_THAT(run.err, Catch::Contains("qx_barrelstack for barrel") && Catch::Contains("QX_Bottle.glb"));
    CHECK_FALSE(read_kit(scratch.path("kit")).pieces.contains("barrel"));
    CHECK_THAT(scratch.read("a.mtl"),
               Catch::Contains("Wall01") && Catch::Contains("BoxLarge") && !Catch::Contains("dinner"));
    scratch.check_schema("kit", scratch.write("kit.json", run.out));
    const Run again = scratch.deadfall({"export", cold_store(), "--kit", "kit.json", "-o", "a.obj"});
    CHECK(again.exit_code == 0);
    CHECK(again.out == "");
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

TEST_CASE("the example's pieces take the place of their boxes, and the rest stay boxes") {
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
                                       {"bare", "bare: the kit has no .obj, .gltf or .glb files"},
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
