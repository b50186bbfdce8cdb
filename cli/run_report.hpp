#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "libgen/sim/run.hpp"

// The parts of `simulate` that are the same for rockfalls and vents.
namespace deadfall::cli {

// Call before any work is done: refuses an -o that `simulate` cannot write, or that would replace one of `inputs`
// or the snapshot being resumed.
void check_run_outputs(const Arguments& arguments, std::vector<std::string> inputs);

// --save-at and --resume.
[[nodiscard]] RunOptions run_options(const Arguments& arguments);

// Writes each -o: the film (.png), the events (.jsonl) and the snapshot (.json). `film_png` is called only if a
// film is asked for.
void write_run_outputs(const Arguments& arguments, const RunResult& result,
                       const std::function<std::string()>& film_png);

// Prints the events and checks in the --format asked for. `ground` names a battlefield's ground.
ExitCode print_run(const Arguments& arguments, const RunResult& result, const Json& ground = {});

}  // namespace deadfall::cli
