#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "libgen/core/geometry.hpp"
#include "libgen/core/id.hpp"
#include "libgen/io/json.hpp"
#include "libgen/mesh/material.hpp"

// The one scene that both the OBJ and the glTF writer take. Metres, y up, faces anticlockwise from the front.
namespace deadfall {

using Float3 = std::array<float, 3>;
using Float2 = std::array<float, 2>;

[[nodiscard]] constexpr Float3 to_floats(Vec3 point) {
    // Adding zero turns a negative zero into a plain one.
    return {static_cast<float>(point.x) + 0.0F, static_cast<float>(point.y) + 0.0F, static_cast<float>(point.z) + 0.0F};
}
[[nodiscard]] constexpr Vec3 from_floats(Float3 point) { return {point[0], point[1], point[2]}; }

// Texture coordinates in metres, for a point of a flat face. They run on from one face to the next in its plane, and v
// runs up a wall.
[[nodiscard]] inline Float2 uv_in_metres(Vec3 point, Vec3 normal) {
    const Vec3 right = at_height(normalized(Vec2{normal.z, -normal.x}), 0);
    return {static_cast<float>(dot(point, right)), static_cast<float>(dot(point, cross(normal, right)))};
}

// Triangles of one material. A surface is never empty.
struct Surface {
    MaterialId material;
    std::vector<Float3> positions;  // from its node's origin
    std::vector<Float3> normals;    // one for each position
    std::vector<Float2> uvs;        // one for each position, with v upwards
    std::vector<Float3> colours;    // linear; one for each position, or none at all
    std::vector<std::uint32_t> indices;
    bool welded = false;  // no two positions are equal, so a writer need not look for repeats
};

// A model that is stored once, and placed any number of times.
struct SharedMesh {
    std::string name;
    std::vector<Surface> surfaces;
};

// Takes a model into the world: it is scaled, then rolled over if it is to be upside down, then turned, then moved.
struct Placement {
    Vec3 origin;
    Vec3 scale{1, 1, 1};
    Vec2 along{1, 0};  // where its +x points
    bool upside_down = false;

    [[nodiscard]] Vec3 point(Vec3 at) const { return origin + turn({at.x * scale.x, at.y * scale.y, at.z * scale.z}); }
    [[nodiscard]] Vec3 normal(Vec3 of) const {
        return normalized(turn({of.x / scale.x, of.y / scale.y, of.z / scale.z}));
    }

private:
    [[nodiscard]] Vec3 turn(Vec3 local) const {
        const double roll = upside_down ? -1 : 1;
        return at_height(along * local.x + perpendicular(along) * (local.z * roll), local.y * roll);
    }
};

// The `along` of something whose front, which is its own +z, looks that way.
[[nodiscard]] constexpr Vec2 along_for_front(Vec2 front) { return -perpendicular(front); }

struct Instance {
    std::string name;  // unique among instances and nodes
    Id<SharedMesh> mesh;
    Placement placement;
};

struct Node;
using NodeId = Id<Node>;

// A node with no surfaces and no instances is a group or a marker.
struct Node {
    std::string name;  // unique, and safe in any format
    NodeId parent;     // stands before it in the list; names nothing for a node at the top
    Vec3 origin;       // in the world
    std::vector<Surface> surfaces;
    std::vector<Instance> instances;
    bool collides = false;
    Json extras;
    std::vector<JsonMember> own_fields;  // the designer's, which join the extras
};

struct Scene {
    std::string name;
    std::vector<Material> materials;
    std::vector<SharedMesh> meshes;
    std::vector<Node> nodes;
    std::vector<JsonMember> own_fields;
    std::vector<std::string> notes;  // for the user, such as that the ground was thinned
    std::string starter_kit_file;    // for the user too, if the kit was a bare folder
};

}  // namespace deadfall
