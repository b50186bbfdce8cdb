#pragma once

#include "cli/command.hpp"

namespace deadfall::cli {

inline Option jobs_option() {
    return {.name = "--jobs", .value = "N", .help = "How many threads to use; by default one for each core"};
}

// For with_jobs().
inline int jobs_from(const Arguments& arguments) {
    constexpr int most_jobs = 1024;
    return static_cast<int>(arguments.integer("--jobs", 1, most_jobs).value_or(0));
}

}  // namespace deadfall::cli
