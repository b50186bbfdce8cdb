#pragma once

#include <string>
#include <vector>

namespace deadfall {

// Absolute, with links followed. The path need not exist.
[[nodiscard]] std::string canonical_path(const std::string& path);

// Every file at any depth, in name order. Names that start with a dot, node_modules and links to folders are
// passed over.
[[nodiscard]] std::vector<std::string> files_under(const std::string& folder);

}  // namespace deadfall
