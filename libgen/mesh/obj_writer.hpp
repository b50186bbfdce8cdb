#pragma once

#include <string>
#include <string_view>

#include "libgen/io/byte_sink.hpp"
#include "libgen/mesh/scene.hpp"

namespace deadfall {

// One object for each node with surfaces, in world positions. Markers become comments.
// `mtl_name` is the name of the material file that will stand beside it.
void write_obj(const Scene& scene, std::string_view mtl_name, const ByteSink& sink);
[[nodiscard]] std::string mtl_text(const Scene& scene);

}  // namespace deadfall
