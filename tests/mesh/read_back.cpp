#include "tests/mesh/read_back.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <cstring>
#include <map>

namespace deadfall::test {
namespace {

Vec3 vector_at(const std::vector<float>& values, int index) {
    const std::size_t first = static_cast<std::size_t>(index) * 3;
    return {values.at(first), values.at(first + 1), values.at(first + 2)};
}

}  // namespace

Triangles read_triangles(const std::string& obj_path, Normals normals) {
    tinyobj::ObjReader reader;
    REQUIRE(reader.ParseFromFile(obj_path));
    CHECK(reader.Warning() == "");
    Triangles triangles;
    std::size_t against_their_normals = 0;
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        for (std::size_t face = 0; face < shape.mesh.material_ids.size(); ++face) {
            Triangle triangle{.object = shape.name,
                              .material = reader.GetMaterials().at(shape.mesh.material_ids[face]).name};
            Vec3 normal;
            for (std::size_t at = 0; at < 3; ++at) {
                const tinyobj::index_t index = shape.mesh.indices[face * 3 + at];
                triangle.corners[at] = vector_at(reader.GetAttrib().vertices, index.vertex_index);
                normal = normal + vector_at(reader.GetAttrib().normals, index.normal_index);
            }
            if (dot(normal, triangle.facing()) <= 0) ++against_their_normals;
            triangles.push_back(triangle);
        }
    }
    if (normals == Normals::AgreeWithWinding) CHECK(against_their_normals == 0);
    return triangles;
}

Triangles exported(const Scratch& scratch, const std::string& input, const std::vector<std::string>& flags) {
    std::vector<std::string> arguments{"export", input, "-o", "out.obj"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    const Run run = scratch.deadfall(arguments);
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
    return read_triangles(scratch.path("out.obj"));
}

Triangles named(const Triangles& all, std::string_view start) {
    Triangles found = all;
    std::erase_if(found, [&](const Triangle& triangle) { return !triangle.object.starts_with(start); });
    INFO(start);
    REQUIRE_FALSE(found.empty());
    return found;
}

Triangles without(Triangles all, std::string_view start) {
    std::erase_if(all, [&](const Triangle& triangle) { return triangle.object.starts_with(start); });
    return all;
}

Bounds bounds_of(const Triangles& triangles) {
    Bounds box{triangles.at(0).corners[0], triangles.at(0).corners[0]};
    for (const Triangle& triangle : triangles) {
        for (const Vec3 at : triangle.corners) {
            box.low = {std::min(box.low.x, at.x), std::min(box.low.y, at.y), std::min(box.low.z, at.z)};
            box.high = {std::max(box.high.x, at.x), std::max(box.high.y, at.y), std::max(box.high.z, at.z)};
        }
    }
    return box;
}

std::optional<Hit> cast_ray(const Triangles& triangles, Vec3 from, Vec3 direction) {
    std::optional<Hit> nearest;
    for (const Triangle& triangle : triangles) {
        const Vec3 facing = triangle.facing();
        const double approach = dot(facing, direction);
        if (approach == 0) continue;
        const double distance_m = dot(facing, triangle.corners[0] - from) / approach;
        if (distance_m <= 0 || (nearest && distance_m >= nearest->distance_m)) continue;
        const Vec3 point = from + direction * distance_m;
        const auto inside = [&](std::size_t edge) {
            const Vec3 start = triangle.corners[edge];
            return dot(cross(triangle.corners[(edge + 1) % 3] - start, point - start), facing) >= -1e-12;
        };
        if (inside(0) && inside(1) && inside(2)) nearest = Hit{distance_m, triangle, approach < 0};
    }
    return nearest;
}

bool near(Vec3 a, Vec3 b) {
    UNSCOPED_INFO(json_line(json_point(a)) << " and " << json_line(json_point(b)));
    return distance(a, b) < 1e-3;
}

Json khronos_reports(const Scratch& scratch, const std::string& files) {
    scratch.write("judge.js", R"(
        const judge = file => require("gltf-validator").validateBytes(new Uint8Array(require("fs").readFileSync(file)));
        Promise.all(process.argv.slice(2).map(judge)).then(all => console.log(JSON.stringify(all.map(one => one.issues))));)");
    const Run run = scratch.shell("node judge.js " + files);
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
    return run.json();
}

Json glb_json(const std::string& bytes) {
    REQUIRE(bytes.starts_with("glTF"));
    std::uint32_t length = 0;
    std::memcpy(&length, &bytes.at(12), sizeof length);
    return json_of(bytes.substr(20, length));
}

const Json& glb_node(const Json& gltf, std::string_view name) {
    const auto nodes = gltf["nodes"].items();
    const auto found =
        std::find_if(nodes.begin(), nodes.end(), [&](const Json& node) { return node["name"].text() == name; });
    INFO(name);
    REQUIRE((found != nodes.end()));
    return *found;
}

std::string cold_store() { return source_path("examples/dungeons/cold-store.sheet"); }

std::string write_hill_map(const Scratch& scratch) {
    return scratch.write("hill.json", R"({"name": "Hill", "coord_system": "world", "grid": {"width": 90, "height": 70},
        "terrain": [{"type": "hill", "x": 10, "z": 0, "radius": 16, "height": 6, "entrances": [{"x": -6, "z": 0}]}],
        "rivers": [{"start": [-44, 28], "end": [44, 28], "width": 4}], "bridges": [{"start": [0, 23], "end": [0, 33]}],
        "structures": [{"type": "barracks", "x": -30, "z": -20, "player_id": 1}],
        "spawns": [{"type": "archer", "x": -25, "z": -20, "player_id": 1}],
        "rockfall_traps": [{"id": "north", "release": [10, -12], "target": [10, -22], "boulders": 3}]})");
}

namespace {

bool lies_outside_an_edge(const Triangle& of, const Triangle& other) {
    const Vec3 facing = of.facing();
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const Vec3 start = of.corners[edge];
        const Vec3 inwards = normalized(cross(facing, of.corners[(edge + 1) % 3] - start));
        const auto outside = [&](Vec3 corner) { return dot(corner - start, inwards) < 2e-4; };
        if (std::all_of(other.corners.begin(), other.corners.end(), outside)) return true;
    }
    return false;
}

}  // namespace

std::string coplanar_overlap(const Triangles& triangles) {
    std::map<std::array<long, 4>, std::vector<std::pair<Bounds, const Triangle*>>> planes;
    for (const Triangle& triangle : triangles) {
        Vec3 normal = normalized(triangle.facing());
        if (dot(normal, {1, 3, 9}) < 0) normal = normal * -1;
        const auto whole = [](double value) { return std::lround(value * 1000); };
        planes[{whole(normal.x), whole(normal.y), whole(normal.z), whole(dot(normal, triangle.corners[0]))}]
            .emplace_back(bounds_of({triangle}), &triangle);
    }
    for (auto& [plane, faces] : planes) {
        std::sort(faces.begin(), faces.end(),
                  [](const auto& a, const auto& b) { return a.first.low.x < b.first.low.x; });
        for (auto a = faces.begin(); a != faces.end(); ++a) {
            for (auto b = a + 1; b != faces.end() && b->first.low.x <= a->first.high.x; ++b) {
                if (b->first.low.z > a->first.high.z || a->first.low.z > b->first.high.z) continue;
                if (lies_outside_an_edge(*a->second, *b->second) || lies_outside_an_edge(*b->second, *a->second))
                    continue;
                return a->second->object + " and " + b->second->object;
            }
        }
    }
    return {};
}

}  // namespace deadfall::test
