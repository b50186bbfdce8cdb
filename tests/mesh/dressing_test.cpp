#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libgen/core/rng.hpp"
#include "libgen/core/steps.hpp"
#include "libgen/core/text.hpp"
#include "libgen/load/dungeon.hpp"
#include "tests/mesh/made_kit.hpp"
#include "tests/mesh/navmesh.hpp"

using namespace deadfall;
using namespace deadfall::test;

namespace {

// Inner and outer corners, rooms that touch only at a corner, a crawl, doors of every shape, a key and a lever.
constexpr std::string_view awkward_dungeon = R"({"kind": "dungeon", "format": 2, "start": [0, 0, 0], "goal": [6, 0, 1],
  "floors": [{"rows": ["..#.#..", "..+.+..", ".##.#.#", ".#.#,+#", ".#.#,##"]}],
  "doors": [{"at": [4, 0, 1], "kind": "secret"}], "keys": [{"id": "brass", "at": [1, 0, 0]}],
  "levers": [{"id": "winch", "at": [0, 0, 3]}], "ducts": [{"id": "crawl", "path": [[0, 0, 4], [1, 0, 4], [2, 0, 4]]}]})";

struct Dressed {
    Dungeon dungeon;
    Triangles triangles;
};

Dressed dressed_in_whole_kit(const Scratch& scratch, std::string_view text, double square_m = 3, double ceiling_m = 3) {
    Json map = json_of(text);
    map.set("square_m", square_m);
    map.set("ceiling_m", ceiling_m);
    write_whole_kit(scratch);
    const std::string path = scratch.write("a.json", json_text(map));
    return {load_dungeon(path).dungeon, exported(scratch, path, {"--kit", "kit.json", "-o", "a.glb"})};
}

std::vector<Square> open_squares_of(const Dungeon& dungeon) {
    std::vector<Square> squares;
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
        for (int z = 0; z < dungeon.depth(); ++z) {
            for (int x = 0; x < dungeon.width(); ++x) {
                if (is_open(dungeon.tile({x, floor, z}))) squares.push_back({x, floor, z});
            }
        }
    }
    return squares;
}

// The first piece of a room or a corridor that stands in an open square, higher than a step and lower than the party.
std::string first_in_the_way(const Dressed& map) {
    constexpr double slack_m = 0.001;
    const Dungeon& dungeon = map.dungeon;
    for (const Triangle& triangle : map.triangles) {
        const std::string& name = triangle.object;
        if (!name.starts_with("room_") && !name.starts_with("corridors_") && !name.starts_with("light_") &&
            !name.starts_with("key_")) {
            continue;
        }
        const auto& [a, b, c] = triangle.corners;
        for (const Vec3 point : {a, b, c, (a + b + c) / 3}) {
            const int floor = static_cast<int>(std::floor(point.y / dungeon.storey_m));
            const double up_m = point.y - dungeon.floor_y_m(floor);
            const auto is_open_at = [&](Cell step) {
                return is_open(dungeon.tile(dungeon.square_at(level(point) + offset_of(step) * slack_m, floor)));
            };
            if (up_m > step_height_m && up_m < party_standing.height_m &&
                std::ranges::all_of(eight_steps, is_open_at)) {
                return fmt::format("{} of {} at {} {} {}", triangle.material, name, point.x, point.y, point.z);
            }
        }
    }
    return {};
}

std::size_t rays_that_escape(const Dungeon& dungeon, const Triangles& triangles) {
    const std::vector<Square> squares = open_squares_of(dungeon);
    Rng rng(1, "cracks");
    std::size_t escaped = 0;
    for (int ray = 0; ray < 800; ++ray) {
        const Square square = squares[rng.index(squares.size())];
        // Most cracks would be at the corners of squares, so half of the rays go close by one.
        Vec3 way = at_height(offset_of(eight_steps[1 + 2 * rng.index(4)]) * (ray % 2 * 8), 0);
        for (double Vec3::* axis : {&Vec3::x, &Vec3::y, &Vec3::z})
            way.*axis += rng.uniform(-1, 1) * (axis == &Vec3::y ? 1 + ray % 2 * 8 : 1);
        const Vec3 eye = dungeon.centre_m(square) + Vec3{0, 1.5, 0};
        Triangles towards = triangles;
        std::erase_if(towards, [&](const Triangle& it) { return dot(it.facing(), way) >= 0; });
        // A back face may be the nearest only where a front one stands back to back with it.
        const std::optional<Hit> seen = cast_ray(towards, eye, normalized(way));
        if (!seen || seen->distance_m > cast_ray(triangles, eye, normalized(way))->distance_m + 0.01) ++escaped;
    }
    return escaped;
}

// Each of a kit's walls, floors, ceilings and lights, with all that its node says.
std::map<std::string, std::string> laid_pieces(const Json& gltf) {
    std::map<std::string, std::string> pieces;
    for (Json node : gltf["nodes"].items()) {
        if (!node["name"].text().starts_with("kit_")) continue;
        node.set("mesh", gltf["meshes"].at(static_cast<std::size_t>(node["mesh"].integer()))["name"]);
        pieces[node["name"].text()] = json_line(node);
    }
    return pieces;
}

void check_reference_kit(const std::string& flags, const std::string& kit) {
    const Scratch scratch;
    REQUIRE(
        scratch.shell(fmt::format("deadfall generate dungeon {} --kit '{}' -o a.json -o a.glb -o a.obj", flags, kit))
            .exit_code == 0);
    const Json report = khronos_reports(scratch, "a.glb").at(0);
    CHECK(report["numErrors"] == 0);
    CHECK(report["numWarnings"] == 0);
    CHECK(glb_json(scratch.read("a.glb"))["images"].size() == 1);
    CHECK(scratch.read("a.glb").size() < 3'000'000);
    const Dressed map{load_dungeon(scratch.path("a.json")).dungeon,
                      without(read_triangles(scratch.path("a.obj"), Normals::MayBeSmoothed), "door_")};
    CHECK(first_in_the_way(map) == "");
    const Navmesh navmesh(map.triangles, party_standing.height_m);
    for (int floor = 0; floor < map.dungeon.floor_count(); ++floor) {
        CHECK(islands_of_rooms(navmesh, map.dungeon, floor).size() == 1);
    }
    for (const Stairs& stairs : map.dungeon.stairs) {
        CHECK(islands_of_rooms(navmesh, map.dungeon, stairs.from.floor) ==
              islands_of_rooms(navmesh, map.dungeon, stairs.to.floor));
    }
}

}  // namespace

TEST_CASE("a kit's pieces keep clear of the party, at any sizes") {
    const Scratch scratch;
    const auto [square_m, ceiling_m] = GENERATE(table<double, double>({{3, 3}, {2, 2.2}, {5, 3.9}}));
    CAPTURE(square_m);
    const Dressed map = dressed_in_whole_kit(scratch, awkward_dungeon, square_m, ceiling_m);
    CHECK(first_in_the_way(map) == "");
    const auto island = [&](const Navmesh& navmesh, Square at) {
        return navmesh.island_at(map.dungeon.centre_m(at)).value();
    };
    const Navmesh open(without(map.triangles, "door_"), party_standing.height_m);
    CHECK(island(open, {0, 0, 0}) == island(open, {6, 0, 1}));
    CHECK(island(open, {0, 0, 0}) == island(open, {4, 0, 4}));
    CHECK(island(open, {0, 0, 0}) != island(open, {2, 0, 4}));
    const Navmesh shut(map.triangles, party_crouched.height_m);
    CHECK(island(shut, {0, 0, 0}) == island(shut, {2, 0, 4}));
    CHECK(island(shut, {0, 0, 0}) != island(shut, {3, 0, 0}));
    CHECK(island(shut, {3, 0, 0}) != island(shut, {6, 0, 1}));
    CHECK(island(shut, {6, 0, 1}) != island(shut, {4, 0, 4}));
    const Json report = khronos_reports(scratch, "a.glb").at(0);
    CHECK(report["numErrors"] == 0);
    CHECK(report["numWarnings"] == 0);
}

TEST_CASE("walls, floors and ceilings come from the kit, and face the player") {
    const Scratch scratch;
    const Dressed map = dressed_in_whole_kit(scratch, awkward_dungeon);
    const auto seen = [&](Vec3 from, Vec3 way) { return cast_ray(map.triangles, from, way).value(); };
    for (const Square square : open_squares_of(map.dungeon)) {
        if (map.dungeon.tile(square) == Tile::Door) continue;
        const Vec3 middle = map.dungeon.centre_m(square);
        CHECK(seen(middle + Vec3{0.5, 1, -1.3}, {0, -1, 0}).distance_m == Approx(1).margin(1e-3));
        CHECK(seen(middle + Vec3{0.6, 1, 0.5}, {0, 1, 0}).triangle.material == "slab");
        for (const Cell step : four_steps) {
            if (is_open(map.dungeon.tile(square + step))) continue;
            const Vec3 way = at_height(offset_of(step), 0);
            const Hit wall = seen(middle + Vec3{0.01, 1.4, 0.01}, way);
            CHECK((wall.triangle.material == "masonry" || wall.triangle.material == "fence"));
            CHECK(wall.distance_m == Approx(1.65).margin(0.011));
            // The masonry has a cornice on its front alone.
            if (wall.triangle.material != "masonry") continue;
            CHECK(seen(middle + Vec3{0.01, 2.9, 0.01}, way).distance_m == Approx(1.5).margin(0.011));
        }
    }
    CHECK(seen({10.5, 1.4, 4.4}, {1, 0, 0}).distance_m == Approx(1.65).margin(0.001));
    for (const auto& [object, material] : {std::pair("door_2_0_1", "leaf"),
                                           {"frame_2_0_1", "jambs"},
                                           {"key_brass", "brass"},
                                           {"lever_winch", "winch"},
                                           {"light_", "sconce"}}) {
        CHECK(named(map.triangles, object).front().material == material);
    }
    CHECK(std::ranges::count(map.triangles, "column", &Triangle::material) > 0);
}

TEST_CASE("a dressed dungeon has no cracks, whatever holes its pieces have") {
    const Scratch scratch;
    const Dressed map = dressed_in_whole_kit(scratch, GENERATE(awkward_dungeon, dungeon_with_every_shaft));
    // With the pieces gone, what is left must be closed by itself.
    Triangles bare = without(without(map.triangles, "door_"), "frame_");
    std::erase_if(bare, [](const Triangle& it) {
        return std::ranges::count(split("masonry fence slab grille column flight sconce brass winch", ' '),
                                  it.material) > 0;
    });
    CHECK(rays_that_escape(map.dungeon, bare) == 0);
    std::erase_if(bare, [](const Triangle& it) { return it.material == "backing" && it.facing().x > 0; });
    CHECK(rays_that_escape(map.dungeon, bare) > 0);
}

TEST_CASE("a kit's stairs are repeated until their steps can be climbed") {
    const Scratch scratch;
    const Dressed map = dressed_in_whole_kit(scratch, dungeon_with_every_shaft);
    CHECK(named(map.triangles, "stairs_main").front().material == "flight");
    const Navmesh whole(map.triangles, party_standing.height_m);
    CHECK(whole.island_at({4.5, 0, 4.5}).value() == whole.island_at({13.5, 4, 4.5}).value());
}

TEST_CASE("pieces are drawn by place, and each is stored once") {
    const Scratch scratch;
    write_whole_kit(scratch);
    const auto gltf_of = [&](std::string_view rows) {
        scratch.write("a.sheet", fmt::format("dungeon sheet 1\nfloor 0\n{}", rows));
        REQUIRE(scratch.deadfall({"export", "a.sheet", "--kit", "kit.json", "-o", "a.glb"}).exit_code == 0);
        return glb_json(scratch.read("a.glb"));
    };
    const Json before = gltf_of("####@......\n####.......\n####......*\n");
    const std::map<std::string, std::string> after = laid_pieces(gltf_of("..##@......\n.###.......\n####......*\n"));
    for (const auto& [name, node] : laid_pieces(before)) CHECK(after.at(name) == node);
    std::vector<std::string> meshes;
    for (const Json& mesh : before["meshes"].items()) meshes.push_back(mesh["name"].text());
    std::ranges::sort(meshes);
    CHECK(joined(meshes, " ") == "fence grille masonry room_4_0_0 sconce slab");
}

TEST_CASE("furniture keeps its proportions within its box, and looks the way that the map says") {
    const Scratch scratch;
    const auto [front, nose] = GENERATE(table<std::string, Bounds>(
        {{"+z", {{1, 0, 3}, {3, 1, 4}}}, {"-z", {{1, 0, -1}, {3, 1, 0}}}, {"+x", {{4, 0, 1}, {5, 1, 2}}}}));
    CAPTURE(front);
    scratch.write("chest.obj", obj_boxes("body", {{{}, {4, 2, 3}}}) + obj_boxes("nose", {nose}));
    scratch.write("kit.json",
                  fmt::format(R"({{"kind": "kit", "format": 1, "front": "{}", "pieces": {{"chest": "chest.obj",
        "safe": {{"file": "chest.obj", "stretch": true}}}}}})",
                              front));
    scratch.write("a.json", R"({"kind": "dungeon", "format": 2, "start": [0, 0, 0], "goal": [1, 0, 0],
        "floors": [{"rows": ["......", "......", "......"]}], "furniture": [
        {"kind": "chest", "at": [1, 0, 1], "size_m": [1, 2, 1], "facing": "+x"},
        {"kind": "chest", "at": [2, 0, 1], "size_m": [1, 2, 1], "facing": "+z"},
        {"kind": "chest", "at": [3, 0, 1], "size_m": [1, 2, 1], "facing": "-x"},
        {"kind": "chest", "at": [4, 0, 1], "size_m": [1, 2, 1], "facing": "-z"},
        {"kind": "chest", "at": [3, 0, 2], "size_m": [1, 2, 1], "offset_m": [0, 1]},
        {"kind": "safe", "at": [3, 0, 0], "size_m": [1, 2, 1]}]})");
    const Triangles all = exported(scratch, "a.json", {"--kit", "kit.json", "-o", "a.glb"});
    for (std::size_t index = 0; index < 5; ++index) {
        Triangles chest = named(all, fmt::format("furniture_chest_{}", index));
        const Bounds whole = bounds_of(chest);
        CHECK(std::max(whole.size().x, whole.size().z) == Approx(1).margin(3e-3));
        CHECK(whole.size().y == Approx(front == "+x" ? 0.4 : 0.5).margin(1e-3));
        CHECK(whole.low.y == 0);
        std::erase_if(chest, [](const Triangle& it) { return it.material != "nose"; });
        // The last has no facing, and turns its back on the wall.
        const Vec2 facing = offset_of(four_steps[std::min<std::size_t>(index, 3)]);
        CHECK(dot(level(bounds_of(chest).middle() - whole.middle()), facing) > 0.3);
    }
    CHECK(near(bounds_of(named(all, "furniture_safe")).size(), {1, 2, 1}));
    CHECK(glb_node(glb_json(scratch.read("a.glb")), "furniture_chest_0").has("mesh"));
}

TEST_CASE("the glTF places each piece where the OBJ has it") {
    const Scratch scratch;
    write_whole_kit(scratch);
    // Its faces are on top, so as a ceiling it is turned over.
    scratch.write("art/slab.obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nv 2 1 3\nf 1 2 3 4\nf 1 2 5\n");
    const Triangles ours =
        exported(scratch, scratch.write("a.json", awkward_dungeon), {"--kit", "kit.json", "-o", "a.glb"});
    REQUIRE(scratch.shell("assimp export a.glb theirs.obj -ptv").exit_code == 0);
    const auto moments = [](const Triangles& triangles) {
        Vec3 sum;
        for (const Triangle& it : triangles) {
            const Vec3 middle = it.corners[0] + it.corners[1] + it.corners[2];
            sum = sum + Vec3{middle.x * middle.x, middle.y * middle.z, middle.z * middle.z} * length(it.facing());
        }
        return sum;
    };
    const Triangles theirs = read_triangles(scratch.path("theirs.obj"), Normals::MayBeSmoothed);
    CHECK(distance(moments(theirs), moments(ours)) < length(moments(ours)) * 1e-4);
}

TEST_CASE("a dungeon in the reference kit passes the Khronos validator and Recast") {
    const auto kit = reference_path("reference/kit");
    if (!kit) return;
    check_reference_kit("--seed 7 --size 24x24 --floors 1", *kit);
}

TEST_CASE("the default dungeon in the reference kit passes the Khronos validator and Recast", "[.long]") {
    const auto kit = reference_path("reference/kit");
    if (!kit) return;
    check_reference_kit("--seed 7", *kit);
}

TEST_CASE("a default floor in the reference kit is under 3 MB, from its glTF files or its OBJ files") {
    const auto kit = reference_path("reference/kit");
    if (!kit) return;
    const Scratch scratch;
    for (const std::string form : {"/gltf", "/obj"}) {
        const Run run = scratch.deadfall(
            {"generate", "dungeon", "--seed", "1", "--floors", "1", "--kit", *kit + form, "-o", "a.glb"});
        REQUIRE(run.exit_code == 0);
        CHECK(scratch.read("a.glb").size() < 3'000'000);
        const Json gltf = glb_json(scratch.read("a.glb"));
        CHECK(gltf["images"].size() == 1);
        CHECK(std::ranges::none_of(gltf["meshes"].items(), [](const Json& mesh) { return mesh["name"] == "plate"; }));
        CHECK(laid_pieces(gltf).size() > 1000);
    }
}
