#pragma once

#include "cli/command.hpp"
#include "libgen/load/file_kind.hpp"

// `simulate` on a battlefield with no scenario: a column is marched past each trap.
namespace deadfall::cli {

ExitCode simulate_map(const Arguments& arguments, OpenedFile file);
ExitCode simulate_mission(const Arguments& arguments, Document file);

}  // namespace deadfall::cli
