#include "libgen/io/obj_reader.hpp"

#include <fmt/core.h>

#include "libgen/core/error.hpp"
#include "tests/mesh/made_kit.hpp"

using namespace deadfall;
using namespace deadfall::test;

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
    const auto find = [&](const std::string& name) { return std::optional(scratch.path(name)); };
    const ObjModel model = read_obj(path, find);
    const auto material = [&](std::size_t at) { return model.materials.at(model.triangles.at(at).material.value()); };
    CHECK(material(0).name == "Material #25");
    CHECK((material(0).diffuse == std::array{1.0, 0.25, 0.0}));
    CHECK((material(1).diffuse == std::array{0.5, 0.5, 0.5}));
    CHECK(material(2).name == "lost");
    CHECK_FALSE(material(2).diffuse.has_value());
    scratch.write("art/a.mtl", "newmtl lost\nKd 0,5 0,5 0,5\n");
    CHECK_THROWS_WITH(read_obj(path, find), Catch::EndsWith("a.mtl:2: `0,5` is not a number"));
}
