#include "libgen/mesh/material.hpp"

#include <algorithm>

#include "libgen/core/portable_math.hpp"

namespace deadfall {
namespace {

struct PaintLook {
    const char* name;
    std::array<double, 3> colour;  // sRGB, as a colour picker gives it
};

// In the order of Paint.
constexpr std::array<PaintLook, paint_count> paints{{
    {"floor", {0.52, 0.50, 0.47}},        {"wall", {0.62, 0.62, 0.64}},     {"ceiling", {0.45, 0.45, 0.48}},
    {"backing", {0.2, 0.2, 0.21}},        {"duct", {0.42, 0.52, 0.58}},     {"rust", {0.58, 0.29, 0.14}},
    {"hazard", {0.95, 0.76, 0.08}},       {"hazard_dark", {0.1, 0.1, 0.1}}, {"iron", {0.24, 0.25, 0.28}},
    {"door", {0.47, 0.32, 0.18}},         {"lift", {0.25, 0.48, 0.70}},     {"furniture", {0.66, 0.52, 0.33}},
    {"chest", {0.85, 0.66, 0.20}},        {"grass", {0.42, 0.55, 0.30}},    {"hill", {0.55, 0.56, 0.34}},
    {"ramp", {0.70, 0.60, 0.40}},         {"rock", {0.52, 0.50, 0.48}},     {"water", {0.25, 0.45, 0.65}},
    {"water_surface", {0.3, 0.52, 0.72}}, {"road", {0.62, 0.54, 0.42}},     {"leaves", {0.2, 0.39, 0.23}},
    {"stone", {0.56, 0.55, 0.55}},        {"timber", {0.42, 0.28, 0.15}},   {"banner", {0.88, 0.84, 0.74}},
    {"building", {0.76, 0.66, 0.54}},
}};
static_assert(paints.back().name != nullptr);

}  // namespace

std::vector<const TextureImage*> images_of(std::span<const Material> materials) {
    std::vector<const TextureImage*> images;
    for (const Material& material : materials) {
        for (const Texture& texture : material.textures) {
            const TextureImage* image = texture.image.get();
            if (image != nullptr && std::ranges::find(images, image) == images.end()) images.push_back(image);
        }
    }
    return images;
}

Material material_for(Paint paint) {
    const PaintLook& look = paints[static_cast<std::size_t>(paint)];
    Material material{look.name, look.colour};
    for (double& part : material.colour) part = linear_from_srgb(part);
    return material;
}

double linear_from_srgb(double value) {
    return value <= 0.04045 ? value / 12.92 : portable::pow((value + 0.055) / 1.055, 2.4);
}

double srgb_from_linear(double value) {
    return value <= 0.0031308 ? value * 12.92 : 1.055 * portable::pow(value, 1 / 2.4) - 0.055;
}

}  // namespace deadfall
