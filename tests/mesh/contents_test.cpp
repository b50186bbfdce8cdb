// What the scene holds with no kit.
#include <tiny_obj_loader.h>

#include <algorithm>

#include "libgen/dungeon/rooms.hpp"
#include "libgen/load/dungeon.hpp"
#include "tests/mesh/read_back.hpp"

using namespace deadfall;
using namespace deadfall::test;

TEST_CASE("every edge is as long in texture coordinates as it is in metres") {
    const Scratch scratch;
    const bool is_dungeon = GENERATE(true, false);
    (void)exported(scratch, is_dungeon ? cold_store() : write_hill_map(scratch));
    tinyobj::ObjReader reader;
    REQUIRE(reader.ParseFromFile(scratch.path("out.obj")));
    const tinyobj::attrib_t& lists = reader.GetAttrib();
    double worst_m = 0;
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        const auto corner = [&](std::size_t at) {
            const tinyobj::index_t index = shape.mesh.indices[at];
            const float* point = &lists.vertices.at(std::size_t{3} * index.vertex_index);
            const float* uv = &lists.texcoords.at(std::size_t{2} * index.texcoord_index);
            // The ground is mapped from above.
            const bool is_ground = shape.name == "ground" || shape.name == "water";
            return std::pair(Vec3{point[0], is_ground ? 0 : point[1], point[2]}, Vec2{uv[0], uv[1]});
        };
        for (std::size_t at = 0; at < shape.mesh.indices.size(); ++at) {
            const auto [from, from_uv] = corner(at);
            const auto [to, to_uv] = corner(at / 3 * 3 + (at + 1) % 3);
            worst_m = std::max(worst_m, std::abs(distance(from, to) - distance(from_uv, to_uv)));
        }
    }
    CHECK(worst_m < 0.001);
}

TEST_CASE("every room has a light, which is in it") {
    const Scratch scratch;
    REQUIRE(scratch.shell("deadfall generate dungeon --recipe prison --seed 3 -o a.json -o a.glb").exit_code == 0);
    const Dungeon dungeon = load_dungeon(scratch.path("a.json")).dungeon;
    const Rooms rooms = find_rooms(dungeon);
    std::vector<int> lights(rooms.list.size());
    const Json gltf = glb_json(scratch.read("a.glb"));
    for (const Json& node : gltf["nodes"].items()) {
        if (node["extras"]["marker"] != "light") continue;
        const Json& at = node["translation"];
        const int floor = static_cast<int>(at.at(1).number() / dungeon.storey_m);
        const Square square = dungeon.square_at({at.at(0).number(), at.at(2).number()}, floor);
        CHECK(is_open(dungeon.tile(square)));
        CHECK(at.at(1).number() < dungeon.floor_y_m(floor) + dungeon.ceiling_m);
        if (rooms.at(square).valid()) ++lights[rooms.at(square).index()];
    }
    CHECK(std::ranges::count(lights, 0) == 0);
}

TEST_CASE("a designer's own fields arrive in the extras, and change none of ours") {
    const Scratch scratch;
    scratch.write("a.json", R"({"kind": "dungeon", "format": 2, "start": [0, 0, 0], "goal": [4, 0, 0], "music": "drums",
        "floors": [{"rows": ["..+..", ".###."], "fog": 0.5}], "rooms": [{"id": "hall", "at": [0, 0, 0], "music": "harp"}],
        "keys": [{"id": "brass", "at": [1, 0, 0], "shine": true, "marker": "mine"}],
        "locks": [{"door": [2, 0, 0], "key": "brass", "sound": "creak"}],
        "furniture": [{"kind": "chest", "at": [3, 0, 0], "trap": {"damage": 3}}],
        "monsters": {"imp": {"width_m": 0.5, "height_m": 0.5, "health": 7}},
        "packs": [{"id": "imps", "at": [4, 0, 1], "members": ["imp"], "patrol": [[4, 0, 0], [3, 0, 0]]}],
        "ducts": [{"id": "flue", "path": [[0, 0, 1], [1, 0, 1], [2, 0, 1], [3, 0, 1], [4, 0, 1]], "smell": "soot"}]})");
    (void)exported(scratch, "a.json", {"-o", "a.glb"});
    const Json gltf = glb_json(scratch.read("a.glb"));
    CHECK(gltf["scenes"].at(0)["extras"] == json_of(R"({"music": "drums"})"));
    for (const auto& [node, key, value] : {std::tuple("floor_0", "fog", "0.5"),
                                           {"room_hall", "music", R"("harp")"},
                                           {"key_brass", "shine", "true"},
                                           {"key_brass", "marker", R"("key")"},
                                           {"door_2_0_0", "sound", R"("creak")"},
                                           {"furniture_chest_0", "trap", R"({"damage": 3})"},
                                           {"pack_imps", "patrol", "[[4, 0, 0], [3, 0, 0]]"},
                                           {"pack_imps_home_0", "health", "7"},
                                           {"duct_flue", "smell", R"("soot")"}}) {
        CAPTURE(node, key);
        CHECK(glb_node(gltf, node)["extras"][key] == json_of(value));
    }
}

TEST_CASE("a battlefield's water, roads, forests and props are in the scene") {
    const Scratch scratch;
    scratch.write("a.json", R"({"grid": {"width": 64, "height": 64}, "coord_system": "world", "music": "horns",
        "rivers": [{"start": [0, -32], "end": [0, 32], "width": 4}],
        "roads": [{"start": [-30, 20], "end": [-8, 20], "width": 3, "toll": 5}],
        "forests": [{"x": 18, "z": 0, "radius": 10}],
        "world_props": [{"type": "tent", "x": -15, "z": -10, "loot": "bread"}]})");
    const Triangles all = exported(scratch, "a.json", {"-o", "a.glb"});
    const auto from_above = [&](const Triangles& triangles, double x, double z) {
        return cast_ray(triangles, {x, 50, z}, {0, -1, 0}).value();
    };
    CHECK(from_above(all, 0.1, 3.2).triangle.object == "water");
    for (double x = -29.3; x < -8; x += 1) {
        CHECK(from_above(all, x, 20.4).triangle.object == "road");
        CHECK(from_above(named(all, "ground"), x, 20.4).distance_m - from_above(all, x, 20.4).distance_m < 0.12);
    }
    CHECK(from_above(all, -15.1, -10).triangle.object == "prop_tent");
    const Bounds forest = bounds_of(named(all, "forest"));
    CHECK(distance(level(forest.middle()), {18, 0}) < 3);
    CHECK(forest.size().x == Approx(20).margin(4));
    const Json gltf = glb_json(scratch.read("a.glb"));
    CHECK(glb_node(gltf, "forest")["children"].size() > 15);
    CHECK(glb_node(gltf, "road")["extras"]["toll"] == 5);
    CHECK(glb_node(gltf, "prop_tent")["extras"]["loot"] == "bread");
    CHECK(gltf["scenes"].at(0)["extras"] == json_of(R"({"music": "horns"})"));
    CHECK(khronos_reports(scratch, "a.glb").at(0)["numErrors"] == 0);
}
