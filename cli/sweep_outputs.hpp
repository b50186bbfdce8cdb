#pragma once

#include <span>
#include <vector>

#include "cli/command.hpp"
#include "libgen/sweep/summary.hpp"

// What `sweep` and `merge` do with a result.
namespace deadfall::cli {

// `options`, and after them --expect and --compare.
[[nodiscard]] std::vector<Option> with_yardstick_options(std::vector<Option> options);
[[nodiscard]] Yardsticks yardsticks_from(const Arguments& arguments, const SweepKind& kind);

// Whether any -o shows maps, which have to be generated again.
[[nodiscard]] bool wants_pictures(const Arguments& arguments);

// Writes every -o but CSV, which is streamed, and prints the summary.
[[nodiscard]] ExitCode report_sweep(const Sweep& sweep, std::span<const SweepSubject> subjects,
                                    const Yardsticks& yardsticks, const Arguments& arguments);

}  // namespace deadfall::cli
