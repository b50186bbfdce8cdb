#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "validators/check_file.hpp"
#include "validators/config.hpp"
#include "validators/lint.hpp"

// From the paths that were given to the files that the lint opens.
namespace deadfall {

// Reads each .deadfall.json once. Several threads may ask at once.
class LintConfigs {
public:
    // `chosen` is one file for every path, or empty for the nearest to each.
    explicit LintConfigs(std::string chosen) : chosen_(std::move(chosen)) {}

    [[nodiscard]] const LintConfig& of(const std::string& file);

private:
    std::string chosen_;
    std::mutex mutex_;
    std::map<std::string, LintConfig> by_path_;
};

// The result points into `configs`.
[[nodiscard]] LintRun run_of(const LintOptions& options, LintConfigs& configs);

struct LintTarget {
    std::string path;
    bool named = false;  // on the command line, rather than found in a folder
    const LintConfig* config = nullptr;
};

struct LintTargets {
    std::vector<LintTarget> files;  // each once, however many paths lead to it
    // The canonical paths of the candidates in each folder that was named, ignored ones included.
    std::map<std::string, std::vector<std::string>> by_folder;
    std::vector<std::string> ignored;  // canonical paths
    std::vector<std::string> broken_links;
    std::vector<Error> unreadable;
};

// The result points into `configs`.
[[nodiscard]] LintTargets find_targets(const std::vector<std::string>& paths, LintConfigs& configs);

}  // namespace deadfall
