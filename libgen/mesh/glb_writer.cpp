#include "libgen/mesh/glb_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/mesh/gltf_materials.hpp"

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

std::size_t in_whole_words(std::size_t bytes) { return (bytes + 3) / 4 * 4; }

// The accessors and views, in the order in which write_glb() lays the arrays and then the images out.
struct BufferLayout {
    Json accessors;
    Json views;
    std::size_t bytes = 0;

    Json& add_view(std::size_t size) {
        Json& view = views.push(Json::object({{"buffer", 0}, {"byteOffset", bytes}, {"byteLength", size}}));
        bytes += in_whole_words(size);
        return view;
    }

    Json& add(std::string_view data, std::size_t count, std::string_view type) {
        const bool indices = type == "SCALAR";
        add_view(data.size()).set("target", indices ? gl_element_array_buffer : gl_array_buffer);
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
    attributes.set("TEXCOORD_0", layout.accessors.size());
    layout.add(bytes_of(surface.uvs), count, "VEC2");
    if (!surface.colours.empty()) {
        attributes.set("COLOR_0", layout.accessors.size());
        layout.add(bytes_of(surface.colours), count, "VEC3");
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
    sink(bytes_of(uvs));
    if (!surface.colours.empty()) sink(bytes_of(surface.colours));
    sink(bytes_of(surface.indices));
}

// Ours come first, and keep their meaning where the designer has a field of the same name.
Json with_own_fields(Json extras, const std::vector<JsonMember>& fields, const GlbOptions& options) {
    if (!options.own_fields || fields.empty()) return extras;
    std::set<std::string> keys;
    for (const JsonMember& member : extras.members()) keys.insert(member.key);
    for (const JsonMember& field : fields) {
        if (keys.insert(field.key).second) extras.append(field);
    }
    return extras;
}

void set_placement(Json& node, const Placement& placement, Vec3 parent_origin) {
    if (placement.origin != parent_origin) node.set("translation", json_point(placement.origin - parent_origin, 5));
    // The half angle of the turn about y, which takes +x towards -z.
    const double cosine = rounded(std::sqrt(clamp01((1 + placement.along.x) / 2)), 7);
    const double sine = rounded(std::sqrt(clamp01((1 - placement.along.x) / 2)) * (placement.along.z > 0 ? -1 : 1), 7);
    if (placement.upside_down) {
        node.set("rotation", Json::list({cosine, 0, 0 - sine, 0}));
    } else if (sine != 0) {
        node.set("rotation", Json::list({0, sine, 0, cosine}));
    }
    if (placement.scale != Vec3{1, 1, 1}) node.set("scale", json_point(placement.scale, 9));
}

// A node that is nothing but one piece, such as a chest, is that piece and needs no child for it.
bool is_its_instance(const Node& node, bool has_children) {
    return !has_children && node.surfaces.empty() && node.instances.size() == 1 && !node.extras.has("marker") &&
           node.instances.front().placement.origin == node.origin;
}

// The scene's nodes in order, and then their instances. The shared meshes come before those of the nodes.
Json nodes_json(const Scene& scene, const GlbOptions& options) {
    std::vector<Json> children(scene.nodes.size());
    for (std::size_t at = 0; at < scene.nodes.size(); ++at) {
        if (const NodeId parent = scene.nodes[at].parent; parent.valid()) children[parent.index()].push(at);
    }
    Json nodes;
    std::vector<Json> instances;
    std::size_t meshes = scene.meshes.size();
    for (std::size_t at = 0; at < scene.nodes.size(); ++at) {
        const Node& node = scene.nodes[at];
        const char* if_solid = options.godot_colliders && node.collides ? "-col" : "";
        const auto json_of_instance = [&](const std::string& name, const Instance& instance, Vec3 parent_origin) {
            Json json = Json::object({{"name", name + if_solid}, {"mesh", instance.mesh.index()}});
            set_placement(json, instance.placement, parent_origin);
            return json;
        };
        const Vec3 parent_origin = node.parent.valid() ? scene.nodes[node.parent.index()].origin : Vec3{};
        Json json;
        if (is_its_instance(node, !children[at].is_null())) {
            json = json_of_instance(node.name, node.instances.front(), parent_origin);
        } else {
            json.set("name", node.name + (node.surfaces.empty() ? "" : if_solid));
            set_placement(json, {node.origin}, parent_origin);
            if (!node.surfaces.empty()) json.set("mesh", meshes++);
            for (const Instance& instance : node.instances) {
                children[at].push(scene.nodes.size() + instances.size());
                instances.push_back(json_of_instance(instance.name, instance, node.origin));
            }
        }
        Json extras = with_own_fields(node.extras, node.own_fields, options);
        if (!extras.is_null()) json.set("extras", std::move(extras));
        if (!children[at].is_null()) json.set("children", std::move(children[at]));
        nodes.push(std::move(json));
    }
    for (Json& instance : instances) nodes.push(std::move(instance));
    return nodes;
}

// Calls `visit` with the name and the surfaces of each mesh, in the file's order.
template <typename Visit>
void each_mesh(const Scene& scene, const Visit& visit) {
    for (const SharedMesh& mesh : scene.meshes) visit(mesh.name, mesh.surfaces);
    for (const Node& node : scene.nodes) {
        if (!node.surfaces.empty()) visit(node.name, node.surfaces);
    }
}

Json gltf_json(const Scene& scene, const GlbOptions& options, BufferLayout& layout) {
    Json roots;
    for (std::size_t at = 0; at < scene.nodes.size(); ++at) {
        if (!scene.nodes[at].parent.valid()) roots.push(at);
    }
    Json whole = Json::object({{"name", printable(scene.name)}, {"nodes", roots}});
    if (Json extras = with_own_fields({}, scene.own_fields, options); !extras.is_null()) whole.set("extras", extras);
    Json gltf = Json::object({{"asset", Json::object({{"version", "2.0"}, {"generator", "deadfall"}})},
                              {"scene", 0},
                              {"scenes", Json::list({whole})}});
    gltf.set("nodes", nodes_json(scene, options));
    Json meshes;
    each_mesh(scene, [&](const std::string& name, const std::vector<Surface>& surfaces) {
        Json& mesh = meshes.push(Json::object({{"name", name}}));
        if (meshes.size() <= scene.meshes.size()) mesh.set("extras", Json::object({{"instanced", true}}));
        Json& primitives = mesh.set("primitives", Json::list());
        for (const Surface& surface : surfaces) primitives.push(primitive_json(surface, layout));
    });
    Json images;
    for (const TextureImage* image : images_of(scene.materials)) {
        images.push(Json::object({{"name", printable(image->name)},
                                  {"mimeType", image->is_jpeg ? "image/jpeg" : "image/png"},
                                  {"bufferView", layout.views.size()}}));
        layout.add_view(image->bytes.size());
    }
    layout.bytes += options.tail_bytes;
    // glTF forbids an empty list.
    if (layout.bytes > 0) gltf.set("buffers", Json::list({Json::object({{"byteLength", layout.bytes}})}));
    if (meshes.is_null()) return gltf;
    gltf.set("meshes", std::move(meshes));
    add_gltf_materials(scene.materials, gltf);
    if (!images.is_null()) gltf.set("images", std::move(images));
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
    json.resize(in_whole_words(json.size()), ' ');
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
    each_mesh(scene, [&](const std::string& /*name*/, const std::vector<Surface>& surfaces) {
        for (const Surface& surface : surfaces) write_arrays(surface, sink);
    });
    for (const TextureImage* image : images_of(scene.materials)) {
        sink(image->bytes);
        sink(std::string(in_whole_words(image->bytes.size()) - image->bytes.size(), '\0'));
    }
}

}  // namespace deadfall
