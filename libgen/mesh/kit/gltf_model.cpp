// Reads glTF 2.0 through TinyGLTF, which checks no index and no range. So each is checked here, where it is used.
#include <fmt/core.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <span>
#include <utility>

#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/obj_reader.hpp"
#include "libgen/mesh/kit/gltf_checks.hpp"
#include "libgen/mesh/kit/model_files.hpp"

namespace deadfall {
namespace {

// TinyGLTF opens no file. It is handed the buffers that check_gltf() read, which it asks for first and in order.
tinygltf::FsCallbacks handing_over(std::span<const std::string>& files) {
    using Files = std::span<const std::string>;
    return {[](const std::string& /*path*/, void* left) { return !static_cast<Files*>(left)->empty(); },
            [](const std::string& path, void* /*left*/) { return path; },
            [](std::vector<unsigned char>* out, std::string* /*error*/, const std::string& /*path*/, void* left) {
                Files& rest = *static_cast<Files*>(left);
                out->assign(rest.front().begin(), rest.front().end());
                rest = rest.subspan(1);
                return true;
            },
            nullptr, &files};
}

// Keeps an image that came in a data URI. For one in a buffer, `bytes` has not been checked and is not touched.
bool keep_image_bytes(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                      int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
    if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
    return true;
}

tinygltf::Model load_gltf(const CheckedGltf& checked, std::string_view bytes) {
    std::span<const std::string> files = checked.buffer_files;
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(handing_over(files));
    loader.SetImageLoader(keep_image_bytes, nullptr);
    tinygltf::Model gltf;
    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(bytes.size());
    const bool loaded = checked.is_binary
                            ? loader.LoadBinaryFromMemory(&gltf, &error, &warning,
                                                          reinterpret_cast<const unsigned char*>(bytes.data()), size)
                            : loader.LoadASCIIFromString(&gltf, &error, &warning, bytes.data(), size, "");
    if (loaded) return gltf;
    constexpr std::size_t longest_cause = 200;
    throw Error(fmt::format("{}: {}", printable(checked.document.path),
                            printable(error.substr(0, std::min(error.find('\n'), longest_cause)))),
                "export the model again as glTF 2.0");
}

struct Affine {
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Vec3 origin;

    [[nodiscard]] Vec3 direction(Vec3 of) const { return axes[0] * of.x + axes[1] * of.y + axes[2] * of.z; }
    [[nodiscard]] bool mirrors() const { return dot(cross(axes[0], axes[1]), axes[2]) < 0; }
    [[nodiscard]] Vec3 normal(Vec3 of) const {
        const Affine cofactors{{cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])}};
        return of == Vec3{} ? of : normalized(cofactors.direction(of)) * (mirrors() ? -1 : 1);
    }
    [[nodiscard]] Affine after(const Affine& inner) const {
        return {{direction(inner.axes[0]), direction(inner.axes[1]), direction(inner.axes[2])},
                origin + direction(inner.origin)};
    }
};

Affine transform_of(const tinygltf::Node& node) {
    const auto triple = [](const std::vector<double>& numbers, std::size_t first = 0) {
        return Vec3{numbers[first], numbers[first + 1], numbers[first + 2]};
    };
    if (const auto& matrix = node.matrix; matrix.size() == 16) {
        return {{triple(matrix), triple(matrix, 4), triple(matrix, 8)}, triple(matrix, 12)};
    }
    Affine transform;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        Vec3& column = transform.axes[axis];
        if (node.scale.size() == 3) column = column * node.scale[axis];
        if (node.rotation.size() != 4) continue;
        const Vec3 twice = cross(triple(node.rotation), column) * 2;
        column = column + twice * node.rotation[3] + cross(triple(node.rotation), twice);
    }
    if (node.translation.size() == 3) transform.origin = triple(node.translation);
    return transform;
}

// An accessor whose every element has been found to lie within its buffer.
struct Elements {
    std::string_view bytes;
    std::size_t count = 0;
    std::size_t stride = 0;
    int type = 0;
    bool is_normalised = false;

    [[nodiscard]] double at(std::size_t element, std::size_t component = 0) const {
        const auto read = [&](auto value, double largest) {
            std::memcpy(&value, bytes.data() + element * stride + component * sizeof value, sizeof value);
            return is_normalised ? std::max(value / largest, -1.0) : static_cast<double>(value);
        };
        switch (type) {
            case TINYGLTF_COMPONENT_TYPE_BYTE:
                return read(std::int8_t{}, 127);
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
                return read(std::uint8_t{}, 255);
            case TINYGLTF_COMPONENT_TYPE_SHORT:
                return read(std::int16_t{}, 32767);
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
                return read(std::uint16_t{}, 65535);
            case TINYGLTF_COMPONENT_TYPE_FLOAT:
                return read(float{}, 1);
            default:
                return read(std::uint32_t{}, 1);
        }
    }
    [[nodiscard]] Vec3 triple(std::size_t element) const { return {at(element), at(element, 1), at(element, 2)}; }
};

// KHR_texture_transform, which is worked into the coordinates, and then glTF's v turned to count upwards.
Float2 uv_from_gltf(Vec2 uv, const Json& transform) {
    const auto pair = [&](std::string_view key, double otherwise) {
        const Json& value = transform[key];
        return value.size() == 2 ? Vec2{value.at(0).number(), value.at(1).number()} : Vec2{otherwise, otherwise};
    };
    const Vec2 turn = portable::heading(-std::clamp(transform["rotation"].number(), -1e3, 1e3));
    const Vec2 scale = pair("scale", 1);
    const Vec2 moved = pair("offset", 0) + turn * (uv.x * scale.x) + perpendicular(turn) * (uv.z * scale.z);
    const auto held = [](double value) {
        return std::abs(value) <= obj_limit_coordinate_m ? static_cast<float>(value) : 0.0F;
    };
    return {held(moved.x), held(1 - moved.z)};
}

class GltfModel {
public:
    GltfModel(const std::string& path, std::string_view bytes, KitFolder& folder)
        : folder_(folder), checked_(check_gltf(path, bytes, folder)), gltf_(load_gltf(checked_, bytes)) {}

    Model read() {
        struct Waiting {
            int node;
            std::string named_by;
            Affine parent;
        };
        std::vector<Waiting> waiting;
        for (const int root : roots()) waiting.push_back({root, "/scenes"});
        std::size_t parts = 0;
        std::vector<bool> visited(gltf_.nodes.size());
        for (std::size_t next = 0; next < waiting.size(); ++next) {
            const Waiting step = waiting[next];
            const tinygltf::Node& node = item(gltf_.nodes, step.node, step.named_by, "node");
            const auto index = static_cast<std::size_t>(step.node);
            const std::string pointer = child_pointer("/nodes", index);
            if (visited[index]) checked_.fail(pointer, "the node is its own descendant, or has two parents");
            visited[index] = true;
            const Affine transform = step.parent.after(transform_of(node));
            for (const int child : node.children) waiting.push_back({child, pointer + "/children", transform});
            if (node.mesh < 0) continue;
            const tinygltf::Mesh& mesh = item(gltf_.meshes, node.mesh, pointer + "/mesh", "mesh");
            for (std::size_t at = 0; at < mesh.primitives.size(); ++at) {
                // A skinned mesh stands as it was bound, wherever its node is.
                add_primitive(mesh.primitives[at], fmt::format("/meshes/{}/primitives/{}", node.mesh, at),
                              node.skin >= 0 ? Affine{} : transform, parts++);
            }
        }
        return std::move(model_);
    }

private:
    template <typename Item>
    [[nodiscard]] const Item& item(const std::vector<Item>& items, int index, const std::string& pointer,
                                   std::string_view what) const {
        if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
            checked_.fail(pointer, fmt::format("there is no {} {}: the file has {}", what, index, items.size()));
        }
        return items[static_cast<std::size_t>(index)];
    }

    // Of the default scene, or else every node that has no parent.
    [[nodiscard]] std::vector<int> roots() const {
        if (!gltf_.scenes.empty()) return item(gltf_.scenes, std::max(gltf_.defaultScene, 0), "/scene", "scene").nodes;
        std::vector<int> children;
        for (const tinygltf::Node& node : gltf_.nodes) {
            children.insert(children.end(), node.children.begin(), node.children.end());
        }
        std::ranges::sort(children);
        std::vector<int> nodes;
        for (int node = 0; node < static_cast<int>(gltf_.nodes.size()); ++node) {
            if (!std::ranges::binary_search(children, node)) nodes.push_back(node);
        }
        return nodes;
    }

    [[nodiscard]] std::string_view view_bytes(int index, const std::string& named_by) const {
        const tinygltf::BufferView& view = item(gltf_.bufferViews, index, named_by, "buffer view");
        const std::string pointer = fmt::format("/bufferViews/{}", index);
        const std::vector<unsigned char>& data = item(gltf_.buffers, view.buffer, pointer, "buffer").data;
        if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset) {
            checked_.fail(pointer, "the view runs past the end of its buffer");
        }
        return {reinterpret_cast<const char*>(data.data()) + view.byteOffset, view.byteLength};
    }

    [[nodiscard]] Elements elements(int index, const std::string& named_by, int least_components) const {
        const tinygltf::Accessor& accessor = item(gltf_.accessors, index, named_by, "accessor");
        const std::string pointer = fmt::format("/accessors/{}", index);
        if (accessor.sparse.isSparse) checked_.fail(pointer, "a sparse accessor cannot be read");
        const int components = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type));
        const int size = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(accessor.componentType));
        if (components < least_components || size < 1 || size > 4)
            checked_.fail(pointer, "its type does not suit its use");
        const std::string_view bytes = view_bytes(accessor.bufferView, pointer);
        const std::size_t element_bytes = static_cast<std::size_t>(components) * static_cast<std::size_t>(size);
        const std::size_t stride =
            std::max(gltf_.bufferViews[static_cast<std::size_t>(accessor.bufferView)].byteStride, element_bytes);
        if (accessor.count == 0 || accessor.byteOffset + (accessor.count - 1) * stride + element_bytes > bytes.size()) {
            checked_.fail(pointer, "the accessor is empty, or runs past the end of its buffer view");
        }
        return {bytes.substr(accessor.byteOffset), accessor.count, stride, accessor.componentType, accessor.normalized};
    }

    [[nodiscard]] std::shared_ptr<const TextureImage> image_of(int index, const std::string& named_by) {
        if (const auto known = images_.find(index); known != images_.end()) return known->second;
        const tinygltf::Image& image = item(gltf_.images, index, named_by, "image");
        const std::string& path = checked_.document.path;
        if (!image.uri.empty()) return images_[index] = folder_.image_file(path, percent_decoded(image.uri));
        std::string bytes(image.image.begin(), image.image.end());
        if (image.bufferView >= 0) bytes = view_bytes(image.bufferView, fmt::format("/images/{}", index));
        return images_[index] = folder_.image(path, image.name.empty() ? "texture" : image.name, std::move(bytes));
    }

    [[nodiscard]] Texture texture_of(int index, const std::string& named_by) {
        if (index < 0) return {};
        const tinygltf::Texture& read = item(gltf_.textures, index, named_by, "texture");
        if (read.source < 0) return {};
        const std::string pointer = fmt::format("/textures/{}", index);
        Texture texture{image_of(read.source, pointer)};
        if (read.sampler < 0) return texture;
        const tinygltf::Sampler& sampler = item(gltf_.samplers, read.sampler, pointer, "sampler");
        const auto wrap = [](int code) {
            const bool known =
                code == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE || code == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT;
            return known ? code : TINYGLTF_TEXTURE_WRAP_REPEAT;
        };
        texture.pixelated = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
        texture.wrap = {wrap(sampler.wrapS), wrap(sampler.wrapT)};
        return texture;
    }

    MaterialId material_of(int index, const std::string& named_by) {
        if (index < 0) return {};
        if (const auto known = materials_.find(index); known != materials_.end()) return known->second;
        const tinygltf::Material& read = item(gltf_.materials, index, named_by, "material");
        const tinygltf::PbrMetallicRoughness& pbr = read.pbrMetallicRoughness;
        const auto factor = [](const std::vector<double>& factors, std::size_t at, double otherwise) {
            return at < factors.size() ? clamp01(factors[at]) : otherwise;
        };
        Material material{.name = read.name.empty() ? "material" : read.name,
                          .opacity = factor(pbr.baseColorFactor, 3, 1),
                          .metallic = clamp01(pbr.metallicFactor),
                          .roughness = clamp01(pbr.roughnessFactor),
                          .mask_cutoff = clamp01(read.alphaCutoff),
                          .double_sided = read.doubleSided};
        for (std::size_t channel = 0; channel < 3; ++channel) {
            material.colour[channel] = factor(pbr.baseColorFactor, channel, 1);
            material.glow[channel] = factor(read.emissiveFactor, channel, 0);
        }
        if (read.alphaMode == "MASK") material.transparency = Transparency::Masked;
        if (read.alphaMode == "BLEND") material.transparency = Transparency::Blended;
        // A vertex keeps one set of coordinates, that of the colour's texture, so textures on another are left out.
        const auto take = [&](TextureUse use, const auto& info) {
            if (info.texCoord != pbr.baseColorTexture.texCoord) return;
            material.texture(use) = texture_of(info.index, fmt::format("/materials/{}", index));
        };
        take(TextureUse::Colour, pbr.baseColorTexture);
        take(TextureUse::MetalAndRoughness, pbr.metallicRoughnessTexture);
        take(TextureUse::Normal, read.normalTexture);
        take(TextureUse::Occlusion, read.occlusionTexture);
        take(TextureUse::Glow, read.emissiveTexture);
        model_.materials.push_back({std::move(material)});
        return materials_[index] = MaterialId(model_.materials.size() - 1);
    }

    // The places in a primitive's list of vertices at which a triangle's corners stand.
    static std::array<std::size_t, 3> corners_of(int mode, std::size_t triangle) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) return {triangle + 1, triangle + 2, 0};
        if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
            return {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
        }
        return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
    }

    void add_primitive(const tinygltf::Primitive& primitive, const std::string& pointer, const Affine& transform,
                       std::size_t part) {
        // Each counts against the limit, so that many nodes with a mesh of many empty primitives cannot take for ever.
        spend(1, pointer);
        const auto attribute = [&](const std::string& name, int components) -> std::optional<Elements> {
            const auto found = primitive.attributes.find(name);
            if (found == primitive.attributes.end()) return std::nullopt;
            return elements(found->second, pointer + "/attributes/" + name, components);
        };
        const std::optional<Elements> positions = attribute("POSITION", 3);
        if (!positions || primitive.mode < TINYGLTF_MODE_TRIANGLES) return;
        const MaterialId material = material_of(primitive.material, pointer + "/material");
        const Json& colour_map = checked_.document.root["materials"].at(
            static_cast<std::size_t>(primitive.material))["pbrMetallicRoughness"]["baseColorTexture"];
        const Json& uv_transform = colour_map["extensions"]["KHR_texture_transform"];
        const std::optional<Elements> normals = attribute("NORMAL", 3);
        const std::optional<Elements> uvs = attribute(fmt::format("TEXCOORD_{}", colour_map["texCoord"].integer()), 2);
        const std::optional<Elements> colours = attribute("COLOR_0", 3);
        std::size_t vertices = positions->count;
        for (const auto& other : {normals, uvs, colours})
            vertices = other ? std::min(vertices, other->count) : vertices;
        const std::optional<Elements> indices =
            primitive.indices < 0 ? std::nullopt : std::optional(elements(primitive.indices, pointer + "/indices", 1));

        const auto vertex_at = [&](std::size_t place) {
            const double number = indices ? indices->at(place) : static_cast<double>(place);
            if (!(number >= 0 && number < static_cast<double>(vertices))) {
                checked_.fail(pointer, fmt::format("a triangle uses vertex {}, and there are {}", number, vertices));
            }
            const auto index = static_cast<std::size_t>(number);
            ModelVertex vertex{transform.origin + transform.direction(positions->triple(index))};
            if (!(length(vertex.position) <= obj_limit_coordinate_m)) {
                checked_.fail(pointer, fmt::format("vertex {} is not a number, or is past the limit of {} m", index,
                                                   decimal(obj_limit_coordinate_m)));
            }
            if (normals && std::isfinite(length(normals->triple(index)))) {
                vertex.normal = transform.normal(normals->triple(index));
            }
            if (uvs) vertex.uv = uv_from_gltf({uvs->at(index), uvs->at(index, 1)}, uv_transform);
            for (std::size_t channel = 0; colours && channel < 3; ++channel) {
                const double value = colours->at(index, channel);
                vertex.colour[channel] = std::isnan(value) ? 1 : static_cast<float>(clamp01(value));
            }
            return vertex;
        };
        const std::size_t listed = indices ? indices->count : positions->count;
        const std::size_t triangles =
            primitive.mode == TINYGLTF_MODE_TRIANGLES ? listed / 3 : std::max<std::size_t>(listed, 2) - 2;
        spend(triangles, pointer);
        for (std::size_t triangle = 0; triangle < triangles; ++triangle) {
            const auto [a, b, c] = corners_of(primitive.mode, triangle);
            ModelFace face{{vertex_at(a), vertex_at(b), vertex_at(c)}, material, part};
            if (transform.mirrors()) std::swap(face.corners[1], face.corners[2]);
            model_.faces.push_back(face);
        }
    }

    void spend(std::size_t triangles, const std::string& pointer) {
        triangles_ += triangles;
        if (triangles_ <= model_limit_triangles) return;
        checked_.fail(pointer, fmt::format("the model is past the limit of {} triangles", model_limit_triangles),
                      "use a simpler model");
    }

    KitFolder& folder_;
    CheckedGltf checked_;
    tinygltf::Model gltf_;
    Model model_;
    std::map<int, MaterialId> materials_;
    std::map<int, std::shared_ptr<const TextureImage>> images_;
    std::size_t triangles_ = 0;
};

}  // namespace

Model parse_gltf(const std::string& path, std::string_view bytes, KitFolder& folder) {
    return GltfModel(path, bytes, folder).read();
}

}  // namespace deadfall
