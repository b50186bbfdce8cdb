#include "libgen/load/scenario.hpp"

#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"

namespace deadfall {

std::string scenario_map_path(const Document& scenario) {
    const std::string& named = scenario.root["map"].text();
    std::string path = beside(scenario.path, named);
    if (named.empty() || !is_file(path)) {
        const Diagnostic missing{.pointer = "/map", .message = "cannot find the map " + ticked(named)};
        throw Error(located_message(scenario, missing), "give `map` as a path from the scenario's own folder");
    }
    return path;
}

LoadedRockfallScenario load_rockfall_scenario(const Document& scenario, const GroundOptions& options) {
    // A slip in the scenario is told before any time goes on building its ground.
    Diagnostics faults;
    check_rockfall_scenario(scenario.root, faults);
    throw_if_errors(scenario, faults);

    LoadedRockfallScenario loaded{.map = load_battlefield(scenario_map_path(scenario), options)};
    loaded.scenario = read_rockfall_scenario(scenario.root, loaded.map.battlefield, loaded.warnings);
    throw_if_errors(scenario, loaded.warnings);
    return loaded;
}

}  // namespace deadfall
