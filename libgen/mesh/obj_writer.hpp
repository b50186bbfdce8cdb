#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/io/byte_sink.hpp"
#include "libgen/mesh/scene.hpp"

namespace deadfall {

// One object for each node with surfaces or pieces, in world positions. Markers become comments.
// `mtl_name` is the name of the material file that will stand beside it.
void write_obj(const Scene& scene, std::string_view mtl_name, const ByteSink& sink);

struct TextureFile {
    std::string name;
    std::shared_ptr<const TextureImage> image;
};

// The files that must stand beside the material file. Their names start with its `stem`.
[[nodiscard]] std::vector<TextureFile> mtl_textures(const Scene& scene, std::string_view stem);
[[nodiscard]] std::string mtl_text(const Scene& scene, std::string_view stem);

}  // namespace deadfall
