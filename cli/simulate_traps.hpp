#pragma once

#include <string>

#include "cli/command.hpp"
#include "libgen/io/document.hpp"

// `simulate` on a battlefield with no scenario: a column is marched past each trap.
namespace deadfall::cli {

ExitCode simulate_map(const Arguments& arguments, const std::string& path);
ExitCode simulate_mission(const Arguments& arguments, Document file);

}  // namespace deadfall::cli
