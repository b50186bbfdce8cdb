#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "libgen/sim/run.hpp"

// The parts of `simulate` that are the same for rockfalls and vents.
namespace deadfall::cli {

// --save-at and --resume. Call it once the map is read and before the run: it also refuses any -o that would be refused
// after it.
[[nodiscard]] RunOptions run_options(const Arguments& arguments);

// Writes each -o: the film (.png), the events (.jsonl) and the snapshot (.json). `film_png` is called only if a
// film is asked for.
void write_run_outputs(const Arguments& arguments, const RunResult& result,
                       const std::function<std::string()>& film_png);

// Prints the events and checks in the --format asked for. `ground` names a battlefield's ground.
ExitCode print_run(const Arguments& arguments, const RunResult& result, const Json& ground = {});

}  // namespace deadfall::cli
