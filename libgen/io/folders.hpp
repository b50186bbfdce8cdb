#pragma once

#include <string>
#include <vector>

#include "libgen/core/error.hpp"

namespace deadfall {

// Empty for a bare name.
[[nodiscard]] std::string folder_of(const std::string& path);
// Absolute, with links followed. The path need not exist.
[[nodiscard]] std::string canonical_path(const std::string& path);
// Where a write to `path` lands, even through a link to a file that does not exist yet.
[[nodiscard]] std::string link_target(const std::string& path);

// The paths of the files directly in a folder, in name order.
[[nodiscard]] std::vector<std::string> files_in(const std::string& folder);

struct FolderContents {
    std::vector<std::string> files;  // in name order
    std::vector<std::string> broken_links;
    std::vector<Error> unreadable;  // folders that cannot be searched
};

// Every file at any depth, behind links too; a folder that several links lead to is searched once. Names that start
// with a dot, and node_modules, are passed over.
[[nodiscard]] FolderContents files_under(const std::string& folder);

}  // namespace deadfall
