#pragma once

#include <span>

#include "libgen/io/json.hpp"
#include "libgen/mesh/material.hpp"

namespace deadfall {

// Gives a glTF its `materials`, and their `textures` and `samplers`. Its images must be those of images_of().
void add_gltf_materials(std::span<const Material> materials, Json& gltf);

}  // namespace deadfall
