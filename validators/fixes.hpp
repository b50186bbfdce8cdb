#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "validators/lint.hpp"

// What `--fix` does. Rules offer fixes, and this has the last word on which are safe.
namespace deadfall {

struct FixedFile {
    std::string path;
    std::string before;
    std::string after;
    std::size_t fixes = 0;
    // For each line of `after`, the line of `before` that it still is, if no fix touched it. Both count from 0.
    std::vector<std::optional<std::size_t>> kept_lines;
};

// The files that the safe fixes would change. Nothing is written.
[[nodiscard]] std::vector<FixedFile> plan_fixes(const std::vector<std::string>& paths, const LintOptions& options = {});

// Takes away each fix that could undo what a designer meant. A file that was not `named`, but found in a folder, keeps
// none unless it is surely of its kind, since other programs' JSON can look much like a map.
void drop_unsafe_fixes(const OpenedFile& file, bool named, Diagnostics& found);

}  // namespace deadfall
