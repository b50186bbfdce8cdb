#include "libgen/mesh/gltf_materials.hpp"

#include <algorithm>
#include <utility>

#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

Json factors_json(const LinearColour& colour) {
    Json factors;
    for (const double part : colour) factors.push(rounded(part, 4));
    return factors;
}

Json sampler_json(const Texture& texture) {
    constexpr int gl_nearest = 9728;
    constexpr int gl_linear = 9729;
    constexpr int gl_nearest_mipmap_linear = 9986;
    constexpr int gl_linear_mipmap_linear = 9987;
    return Json::object({{"magFilter", texture.pixelated ? gl_nearest : gl_linear},
                         {"minFilter", texture.pixelated ? gl_nearest_mipmap_linear : gl_linear_mipmap_linear},
                         {"wrapS", texture.wrap[0]},
                         {"wrapT", texture.wrap[1]}});
}

// Adds to `textures` those that are new.
Json material_json(const Material& material, std::vector<Texture>& textures) {
    const auto set_texture = [&](Json& object, std::string_view key, TextureUse use) {
        const Texture& texture = material.texture(use);
        if (!texture.image) return;
        const auto index = static_cast<std::size_t>(std::ranges::find(textures, texture) - textures.begin());
        if (index == textures.size()) textures.push_back(texture);
        object.set(key, Json::object({{"index", index}}));
    };
    Json colour = factors_json(material.colour);
    colour.push(rounded(material.opacity, 4));
    Json surface = Json::object({{"baseColorFactor", colour},
                                 {"metallicFactor", rounded(material.metallic, 4)},
                                 {"roughnessFactor", rounded(material.roughness, 4)}});
    set_texture(surface, "baseColorTexture", TextureUse::Colour);
    set_texture(surface, "metallicRoughnessTexture", TextureUse::MetalAndRoughness);
    Json json = Json::object({{"name", material.name}, {"pbrMetallicRoughness", surface}});
    set_texture(json, "normalTexture", TextureUse::Normal);
    set_texture(json, "occlusionTexture", TextureUse::Occlusion);
    set_texture(json, "emissiveTexture", TextureUse::Glow);
    if (material.glow != LinearColour{}) json.set("emissiveFactor", factors_json(material.glow));
    if (material.transparency == Transparency::Blended) json.set("alphaMode", "BLEND");
    if (material.transparency == Transparency::Masked) {
        json.set("alphaMode", "MASK");
        json.set("alphaCutoff", rounded(material.mask_cutoff, 4));
    }
    if (material.double_sided) json.set("doubleSided", true);
    return json;
}

}  // namespace

void add_gltf_materials(std::span<const Material> materials, Json& gltf) {
    std::vector<Texture> used;
    Json list;
    for (const Material& material : materials) list.push(material_json(material, used));
    gltf.set("materials", std::move(list));
    if (used.empty()) return;
    const std::vector<const TextureImage*> images = images_of(materials);
    Json textures;
    Json samplers;
    for (const Texture& texture : used) {
        const auto source = std::ranges::find(images, texture.image.get()) - images.begin();
        textures.push(Json::object({{"source", source}, {"sampler", samplers.size()}}));
        samplers.push(sampler_json(texture));
    }
    gltf.set("textures", std::move(textures));
    gltf.set("samplers", std::move(samplers));
}

}  // namespace deadfall
