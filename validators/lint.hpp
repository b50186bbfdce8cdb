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
    std::size_t skipped = 0;         // JSON files in folders that are not ours
    std::size_t ignored = 0;         // files that .deadfall.json leaves out
    std::size_t baselined = 0;       // findings that a baseline has taken out
    std::size_t hidden_notes = 0;

    [[nodiscard]] std::size_t count(Severity severity) const;
    void hide_notes();
};

// Throws Error only for a faulty .deadfall.json.
[[nodiscard]] LintReport lint(const std::vector<std::string>& paths, const LintOptions& options = {});

struct FixedFile {
    std::string path;
    std::string before;
    std::string after;
    std::size_t fixes = 0;
};

// The files that the safe fixes would change. Nothing is written.
[[nodiscard]] std::vector<FixedFile> plan_fixes(const std::vector<std::string>& paths, const LintOptions& options = {});

}  // namespace deadfall
