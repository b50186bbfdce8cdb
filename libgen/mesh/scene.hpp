#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "libgen/core/geometry.hpp"
#include "libgen/core/id.hpp"
#include "libgen/io/json.hpp"

// The one scene that both the OBJ and the glTF writer take. Metres, y up, faces anticlockwise from the front.
namespace deadfall {

struct Material {
    std::string name;
    std::array<double, 3> colour{};  // linear, 0..1, as glTF has it and as Blender reads and writes an MTL
};
using MaterialId = Id<Material>;

using Float3 = std::array<float, 3>;
using Float2 = std::array<float, 2>;

[[nodiscard]] constexpr Float3 to_floats(Vec3 point) {
    // Adding zero turns a negative zero into a plain one.
    return {static_cast<float>(point.x) + 0.0F, static_cast<float>(point.y) + 0.0F, static_cast<float>(point.z) + 0.0F};
}
[[nodiscard]] constexpr Vec3 from_floats(Float3 point) { return {point[0], point[1], point[2]}; }

// Triangles of one material. A surface is never empty.
struct Surface {
    MaterialId material;
    std::vector<Float3> positions;  // from its node's origin
    std::vector<Float3> normals;    // one for each position
    std::vector<Float2> uvs;        // one for each position, with v upwards, or none at all
    std::vector<std::uint32_t> indices;
    bool welded = false;  // no two positions are equal, so a writer need not look for repeats
};

struct Node;
using NodeId = Id<Node>;

// A node with no surfaces is a group or a marker.
struct Node {
    std::string name;  // unique, and safe in any format
    NodeId parent;     // stands before it in the list; names nothing for a node at the top
    Vec3 origin;       // in the world
    std::vector<Surface> surfaces;
    bool collides = false;
    Json extras;
};

struct Scene {
    std::string name;
    std::vector<Material> materials;
    std::vector<Node> nodes;
    std::vector<std::string> notes;  // for the user, such as that the ground was thinned
};

}  // namespace deadfall
