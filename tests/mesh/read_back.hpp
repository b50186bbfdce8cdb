#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/test.hpp"

// Exported files as another program sees them. None of this uses the code that wrote them.
namespace deadfall::test {

struct Triangle {
    std::array<Vec3, 3> corners;
    std::string object;
    std::string material;

    [[nodiscard]] Vec3 facing() const { return cross(corners[1] - corners[0], corners[2] - corners[0]); }
};

using Triangles = std::vector<Triangle>;

struct Bounds {
    Vec3 low;
    Vec3 high;

    [[nodiscard]] Vec3 size() const { return high - low; }
    [[nodiscard]] Vec3 middle() const { return lerp(low, high, 0.5); }
};

struct Hit {
    double distance_m = 0;
    Triangle triangle;
    bool from_front = false;
};

enum class Normals : bool { AgreeWithWinding, MayBeSmoothed };

// Through tinyobjloader, which must have no complaint.
Triangles read_triangles(const std::string& obj_path, Normals normals = Normals::AgreeWithWinding);
// Runs `deadfall export INPUT -o out.obj FLAGS` and reads the result.
Triangles exported(const Scratch& scratch, const std::string& input, const std::vector<std::string>& flags = {});
// Fails the test if no object's name starts so.
Triangles named(const Triangles& all, std::string_view start);
Triangles without(Triangles all, std::string_view start);
Bounds bounds_of(const Triangles& triangles);
std::optional<Hit> cast_ray(const Triangles& triangles, Vec3 from, Vec3 direction);
bool near(Vec3 a, Vec3 b);

// The Khronos validator's report on each of the files, which have spaces between their names.
Json khronos_reports(const Scratch& scratch, const std::string& files);
Json glb_json(const std::string& bytes);
// Fails the test if there is none.
const Json& glb_node(const Json& gltf, std::string_view name);

// A dungeon with two floors, a lift, a lock, a level crawl and a vent with an ambush.
std::string cold_store();
// A map with one hill and its cache, an authored trap, a river, a bridge and a barracks.
std::string write_hill_map(const Scratch& scratch);

// The first two faces, of any objects and facing either way, that share some area of one plane.
std::string coplanar_overlap(const Triangles& triangles);

// Stairs with rooms on every side of them, a drop, and a lift that passes floor 1 in the wall of a room.
inline constexpr std::string_view dungeon_with_every_shaft = R"({"kind": "dungeon", "format": 2,
  "floors": [{"rows": ["########", "#.##...#", "#......#", "#.######", "#L######", "########"]},
             {"rows": ["########", "#.##...#", "#......#", "##.#####", "##.#####", "########"]},
             {"rows": ["########", "########", "########", "#..#####", "#L.#####", "########"]}],
  "start": [1, 0, 1], "goal": [2, 1, 4],
  "stairs": [{"id": "main", "from": [1, 0, 1], "to": [4, 1, 1]}],
  "drops": [{"id": "pit", "at": [6, 1, 2]}]})";

}  // namespace deadfall::test
