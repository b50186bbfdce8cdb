#pragma once

#include "cli/command.hpp"
#include "libgen/load/battlefield.hpp"

// `simulate` on a battlefield with no scenario: a column is marched past each trap.
namespace deadfall::cli {

ExitCode simulate_map(const Arguments& arguments, OpenedFile file);
ExitCode simulate_mission(const Arguments& arguments, Document file);

// One line that points to `validate`, if the map has misspelt or mistyped values that the game drops or replaces.
void warn_of_misread_map(const LoadedBattlefield& loaded);

}  // namespace deadfall::cli
