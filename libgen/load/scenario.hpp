#pragma once

#include <string>

#include "libgen/load/battlefield.hpp"
#include "libgen/sim/rockfall/scenario.hpp"

// From a scenario to its map.
namespace deadfall {

// The file that `map` names, from the scenario's folder. Throws Error, at that key, if there is none.
[[nodiscard]] std::string scenario_map_path(const Document& scenario);

struct LoadedRockfallScenario {
    LoadedBattlefield map;
    RockfallScenario scenario;
    Diagnostics warnings;  // about the scenario's document
};

// Throws Error at the first fault of the scenario or its map.
[[nodiscard]] LoadedRockfallScenario load_rockfall_scenario(const Document& scenario, const GroundOptions& options);

// For the lint: every fault of a scenario of either kind, short of playing it. A map that cannot be used is one
// fault, at `map`.
void check_scenario(const Document& scenario, const GroundOptions& options, Diagnostics& out);

}  // namespace deadfall
