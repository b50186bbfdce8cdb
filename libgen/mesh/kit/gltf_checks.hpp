#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libgen/io/document.hpp"
#include "libgen/mesh/kit/folder.hpp"

// What must hold before TinyGLTF is given a file. It trusts lengths, follows any path, and passes over much that is
// wrong. Each refusal is an Error that names the file, the place and the cause.
namespace deadfall {

struct CheckedGltf {
    Document document;  // the JSON
    bool is_binary = false;
    std::vector<std::string> buffer_files;  // the bytes of each buffer that is a file of its own, in order

    [[noreturn]] void fail(const std::string& pointer, const std::string& cause, std::string help = {}) const;
};

[[nodiscard]] CheckedGltf check_gltf(const std::string& path, std::string_view bytes, KitFolder& folder);

// A `uri` as a path: `stone%20wall.png` names a file with a space in its name.
[[nodiscard]] std::string percent_decoded(std::string_view uri);

}  // namespace deadfall
