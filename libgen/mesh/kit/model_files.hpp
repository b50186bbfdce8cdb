#pragma once

#include <string>
#include <string_view>

#include "libgen/mesh/kit/folder.hpp"
#include "libgen/mesh/kit/model.hpp"

// Each reader throws an Error that names the file, the place and the cause.
namespace deadfall {

[[nodiscard]] bool is_model_file(const std::string& path);
// Its file's name in lower case, without the extensions of model formats: `wall` for `art/Wall.gltf.glb`.
[[nodiscard]] std::string model_name_of(const std::string& path);

// In the format that its extension names. It is centred, and has at least one face.
[[nodiscard]] Model read_model(const std::string& path, KitFolder& folder);

// The default scene of a .gltf or a .glb, with its nodes' transforms applied. It may have no face.
[[nodiscard]] Model parse_gltf(const std::string& path, std::string_view bytes, KitFolder& folder);

}  // namespace deadfall
