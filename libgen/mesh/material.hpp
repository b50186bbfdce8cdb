#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "libgen/core/id.hpp"

namespace deadfall {

// A PNG or a JPEG as its maker saved it. It is passed on, and never decoded.
struct TextureImage {
    std::string name;
    std::string bytes;
    bool is_jpeg = false;
};

struct Texture {
    std::shared_ptr<const TextureImage> image;  // null where a material has no such texture
    bool pixelated = false;
    std::array<int, 2> wrap{10497, 10497};  // glTF's codes for u and v; this one repeats
    bool operator==(const Texture&) const = default;
};

enum class TextureUse : std::uint8_t { Colour, MetalAndRoughness, Normal, Occlusion, Glow };
inline constexpr std::size_t texture_uses = 5;

enum class Transparency : std::uint8_t { Opaque, Masked, Blended };

// Colours are linear, from 0 to 1, as glTF has them and as Blender reads and writes an MTL.
using LinearColour = std::array<double, 3>;

// glTF's metallic-roughness material.
struct Material {
    std::string name;
    LinearColour colour{1, 1, 1};
    double opacity = 1;
    double metallic = 0;
    double roughness = 0.9;
    LinearColour glow{};
    Transparency transparency = Transparency::Opaque;
    double mask_cutoff = 0.5;
    bool double_sided = false;
    std::array<Texture, texture_uses> textures{};

    [[nodiscard]] Texture& texture(TextureUse use) { return textures[static_cast<std::size_t>(use)]; }
    [[nodiscard]] const Texture& texture(TextureUse use) const { return textures[static_cast<std::size_t>(use)]; }
    bool operator==(const Material&) const = default;
};
using MaterialId = Id<Material>;

// Each image that the materials use, once, in the order of its first use.
[[nodiscard]] std::vector<const TextureImage*> images_of(std::span<const Material> materials);

// The placeholder materials.
enum class Paint : std::uint8_t {
    Floor,
    Wall,
    Ceiling,
    Backing,
    Duct,
    Rust,
    Hazard,
    HazardDark,
    Iron,
    Door,
    Lift,
    Furniture,
    Chest,
    Grass,
    Hill,
    Ramp,
    Rock,
    Water,
    WaterSurface,
    Road,
    Leaves,
    Stone,
    Timber,
    Banner,
    Building,
};
inline constexpr std::size_t paint_count = static_cast<std::size_t>(Paint::Building) + 1;

[[nodiscard]] Material material_for(Paint paint);

[[nodiscard]] double linear_from_srgb(double value);
[[nodiscard]] double srgb_from_linear(double value);

}  // namespace deadfall
