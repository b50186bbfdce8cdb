#include "libgen/mesh/glb_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"

// Written from the glTF 2.0 specification (Khronos).
namespace deadfall {
namespace {

static_assert(std::endian::native == std::endian::little, "the scene's arrays are written as they lie in memory");

constexpr int gl_float = 5126;
constexpr int gl_unsigned_int = 5125;
constexpr int gl_array_buffer = 34962;
constexpr int gl_element_array_buffer = 34963;

template <typename T>
std::string_view bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

std::string word(std::size_t value) {
    const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(value));
    return {bytes.begin(), bytes.end()};
}

// The accessors and views, in the order in which write_arrays() lays the arrays out.
struct BufferLayout {
    Json accessors;
    Json views;
    std::size_t bytes = 0;

    Json& add(std::string_view data, std::size_t count, std::string_view type) {
        const bool indices = type == "SCALAR";
        views.push(Json::object({{"buffer", 0},
                                 {"byteOffset", bytes},
                                 {"byteLength", data.size()},
                                 {"target", indices ? gl_element_array_buffer : gl_array_buffer}}));
        bytes += data.size();
        return accessors.push(Json::object({{"bufferView", views.size() - 1},
                                            {"componentType", indices ? gl_unsigned_int : gl_float},
                                            {"count", count},
                                            {"type", type}}));
    }
};

void set_bounds(Json& accessor, const std::vector<Float3>& positions) {
    Float3 low = positions.front();
    Float3 high = low;
    for (const Float3& position : positions) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], position[axis]);
            high[axis] = std::max(high[axis], position[axis]);
        }
    }
    accessor.set("min", Json::list({double{low[0]}, double{low[1]}, double{low[2]}}));
    accessor.set("max", Json::list({double{high[0]}, double{high[1]}, double{high[2]}}));
}

Json primitive_json(const Surface& surface, BufferLayout& layout) {
    const std::size_t count = surface.positions.size();
    Json attributes = Json::object({{"POSITION", layout.accessors.size()}, {"NORMAL", layout.accessors.size() + 1}});
    set_bounds(layout.add(bytes_of(surface.positions), count, "VEC3"), surface.positions);
    layout.add(bytes_of(surface.normals), count, "VEC3");
    if (!surface.uvs.empty()) {
        attributes.set("TEXCOORD_0", layout.accessors.size());
        layout.add(bytes_of(surface.uvs), count, "VEC2");
    }
    layout.add(bytes_of(surface.indices), surface.indices.size(), "SCALAR");
    return Json::object(
        {{"attributes", attributes}, {"indices", layout.accessors.size() - 1}, {"material", surface.material.index()}});
}

void write_arrays(const Surface& surface, const ByteSink& sink) {
    sink(bytes_of(surface.positions));
    sink(bytes_of(surface.normals));
    std::vector<Float2> uvs = surface.uvs;
    for (Float2& uv : uvs) uv[1] = 1 - uv[1];  // glTF counts v from the top of a texture
    if (!uvs.empty()) sink(bytes_of(uvs));
    sink(bytes_of(surface.indices));
}

Json material_json(const Material& material) {
    Json colour;
    for (const double part : material.colour) colour.push(rounded(part, 4));
    colour.push(1);
    return Json::object(
        {{"name", material.name},
         {"pbrMetallicRoughness",
          Json::object({{"baseColorFactor", colour}, {"metallicFactor", 0}, {"roughnessFactor", 0.9}})}});
}

Json node_json(const Scene& scene, const Node& node, const GlbOptions& options) {
    const bool collider = options.godot_colliders && node.collides && !node.surfaces.empty();
    Json json = Json::object({{"name", node.name + (collider ? "-col" : "")}});
    const Vec3 offset = node.parent.valid() ? node.origin - scene.nodes[node.parent.index()].origin : node.origin;
    if (offset != Vec3{}) json.set("translation", json_point(offset, 5));
    if (!node.extras.is_null()) json.set("extras", node.extras);
    return json;
}

Json gltf_json(const Scene& scene, const GlbOptions& options, BufferLayout& layout) {
    std::vector<Json> children(scene.nodes.size());
    Json roots;
    for (std::size_t at = 0; at < scene.nodes.size(); ++at) {
        const NodeId parent = scene.nodes[at].parent;
        (parent.valid() ? children[parent.index()] : roots).push(at);
    }
    Json nodes;
    Json meshes;
    for (std::size_t at = 0; at < scene.nodes.size(); ++at) {
        const Node& node = scene.nodes[at];
        Json& json = nodes.push(node_json(scene, node, options));
        if (!children[at].is_null()) json.set("children", std::move(children[at]));
        if (node.surfaces.empty()) continue;
        json.set("mesh", meshes.size());
        Json& primitives = meshes.push(Json::object({{"name", node.name}})).set("primitives", Json::list());
        for (const Surface& surface : node.surfaces) primitives.push(primitive_json(surface, layout));
    }
    Json materials;
    for (const Material& material : scene.materials) materials.push(material_json(material));

    Json gltf =
        Json::object({{"asset", Json::object({{"version", "2.0"}, {"generator", "deadfall"}})},
                      {"scene", 0},
                      {"scenes", Json::list({Json::object({{"name", printable(scene.name)}, {"nodes", roots}})})}});
    gltf.set("nodes", std::move(nodes));
    layout.bytes += options.tail_bytes;
    // glTF forbids an empty list.
    if (layout.bytes > 0) gltf.set("buffers", Json::list({Json::object({{"byteLength", layout.bytes}})}));
    if (meshes.is_null()) return gltf;
    gltf.set("meshes", std::move(meshes));
    gltf.set("materials", std::move(materials));
    gltf.set("accessors", std::move(layout.accessors));
    gltf.set("bufferViews", std::move(layout.views));
    return gltf;
}

}  // namespace

void write_glb(const Scene& scene, const GlbOptions& options, const ByteSink& sink) {
    constexpr std::size_t file_header_bytes = 12;
    constexpr std::size_t chunk_header_bytes = 8;
    BufferLayout layout;
    std::string json = json_line(gltf_json(scene, options, layout));
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const std::size_t total = file_header_bytes + chunk_header_bytes + json.size() +
                              (layout.bytes > 0 ? chunk_header_bytes + layout.bytes : 0);
    if (total > std::numeric_limits<std::uint32_t>::max()) {
        throw Error(fmt::format("the mesh takes {} MiB, past the limit of 4096 MiB for a .glb file", total >> 20U),
                    "leave out --full, or write the ground as .r16");
    }
    sink("glTF" + word(2) + word(total) + word(json.size()) + "JSON");
    sink(json);
    if (layout.bytes == 0) return;
    sink(word(layout.bytes) + std::string("BIN\0", 4));
    for (const Node& node : scene.nodes) {
        for (const Surface& surface : node.surfaces) write_arrays(surface, sink);
    }
}

}  // namespace deadfall
