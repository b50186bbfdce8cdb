#pragma once

#include <string>
#include <utility>
#include <vector>

#include "cli/command.hpp"

// Options that several commands share, each beside the function that reads it.
namespace deadfall::cli {

inline Option format_option(std::vector<std::string> formats = {"text", "json"}) {
    return {.name = "--format", .value = "FORMAT", .help = "How to print the results", .choices = std::move(formats)};
}

inline std::string format_from(const Arguments& arguments) { return arguments.text("--format").value_or("text"); }

inline Option config_option() {
    return {.name = "--config", .value = "FILE", .help = "Use this in place of the nearest .deadfall.json"};
}

// Empty if it is not given.
inline std::string config_from(const Arguments& arguments) { return arguments.text("--config").value_or(""); }

inline Option jobs_option() {
    return {.name = "--jobs", .value = "N", .help = "How many threads to use; by default one for each core"};
}

// For with_jobs().
inline int jobs_from(const Arguments& arguments) {
    constexpr int most_jobs = 1024;
    return static_cast<int>(arguments.integer("--jobs", 1, most_jobs).value_or(0));
}

}  // namespace deadfall::cli
