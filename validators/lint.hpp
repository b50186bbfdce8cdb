#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "libgen/core/error.hpp"
#include "libgen/load/battlefield.hpp"
#include "validators/finding.hpp"

// Runs every rule over files and folders.
namespace deadfall {

struct LintOptions {
    GroundOptions ground;
    std::string config;  // one .deadfall.json for every file, in place of the nearest to each
};

struct LintReport {
    std::vector<std::string> files;  // those checked, in name order
    std::vector<Finding> findings;   // by file, then by place
    std::vector<Error> unreadable;   // paths that could not be checked at all
    std::size_t skipped = 0;         // JSON files and Tiled maps in folders that are not ours
    std::size_t ignored = 0;         // files that .deadfall.json leaves out
    std::size_t baselined = 0;       // findings that a baseline has taken out
    std::size_t hidden_notes = 0;

    [[nodiscard]] std::size_t count(Severity severity) const;
    // `files`, and the folders and links that findings say were not checked, in name order.
    [[nodiscard]] std::vector<std::string> paths() const;
    void hide_notes();
};

// Throws Error only for a faulty .deadfall.json.
[[nodiscard]] LintReport lint(const std::vector<std::string>& paths, const LintOptions& options = {});

// Throws Error if no file was checked, since a pass would then prove nothing.
void require_something_checked(const LintReport& report);

}  // namespace deadfall
