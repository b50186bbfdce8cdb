#pragma once

#include <string>
#include <string_view>

#include "libgen/io/json.hpp"

// Between Tiled's XML and the tree that its JSON has for the same map, tileset or template.
namespace deadfall::tiled {

[[nodiscard]] bool is_xml(std::string_view text);

// The root's `type` is the name of its element. Tiles that are not in base64 are text, with commas between them.
// Throws Fault.
[[nodiscard]] Json tree_of_xml(std::string_view text);

// For a map that holds only what the writer puts in one.
[[nodiscard]] std::string xml_of_map(const Json& map);

}  // namespace deadfall::tiled
