#pragma once

#include "cli/command.hpp"
#include "libgen/io/document.hpp"

// `simulate` in a dungeon: its tour, or a scenario with a party.
namespace deadfall::cli {

ExitCode simulate_dungeon(const Arguments& arguments, Document dungeon);
ExitCode simulate_vent_scenario(const Arguments& arguments, const Document& scenario);

}  // namespace deadfall::cli
