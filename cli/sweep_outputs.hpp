#pragma once

#include <span>
#include <vector>

#include "cli/command.hpp"
#include "cli/outputs.hpp"
#include "libgen/sweep/summary.hpp"

// What `sweep` and `merge` do with a result.
namespace deadfall::cli {

// `options`, and after them --expect, --compare and --force.
[[nodiscard]] std::vector<Option> with_yardstick_options(std::vector<Option> options);
[[nodiscard]] Yardsticks yardsticks_from(const Arguments& arguments, const SweepKind& kind);

// Whether any -o shows maps, which have to be generated again.
[[nodiscard]] bool wants_pictures(const Outputs& outputs);

// The formats of a result. `sweep` also has CSV, whose rows only it sees.
[[nodiscard]] std::vector<OutputFormat> sweep_formats();

// Writes every -o but CSV, which is streamed, and prints the summary.
[[nodiscard]] ExitCode report_sweep(const Sweep& sweep, std::span<const SweepSubject> subjects,
                                    const Yardsticks& yardsticks, Outputs& outputs);

}  // namespace deadfall::cli
