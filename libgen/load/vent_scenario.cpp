#include "libgen/load/vent_scenario.hpp"

#include "libgen/load/scenario.hpp"

namespace deadfall {

LoadedVentScenario load_vent_scenario(const Document& scenario) {
    Diagnostics faults;
    check_vent_scenario(scenario.root, faults);
    throw_if_errors(scenario, faults);

    LoadedVentScenario loaded{load_dungeon(scenario_map_path(scenario))};
    loaded.scenario = read_vent_scenario(scenario.root, loaded.map.dungeon, faults);
    throw_if_errors(scenario, faults);
    return loaded;
}

}  // namespace deadfall
