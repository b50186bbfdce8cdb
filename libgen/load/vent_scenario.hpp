#pragma once

#include "libgen/load/dungeon.hpp"
#include "libgen/sim/vent/scenario.hpp"

namespace deadfall {

struct LoadedVentScenario {
    DungeonFile map;
    VentScenario scenario;
};

// Throws Error at the first fault of the scenario or its dungeon.
[[nodiscard]] LoadedVentScenario load_vent_scenario(const Document& scenario);

}  // namespace deadfall
