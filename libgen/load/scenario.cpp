#include "libgen/load/scenario.hpp"

#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/rule_ids.hpp"
#include "libgen/load/dungeon.hpp"
#include "libgen/sim/vent/scenario.hpp"

namespace deadfall {

namespace {

Diagnostics faults_of_map_key(const Document& scenario) {
    const std::string& named = scenario.root["map"].text();
    if (!named.empty() && is_file(beside(scenario.path, named))) return {};
    return {{.rule = rule_id::invalid_value,
             .pointer = "/map",
             .message = "cannot find the map " + ticked(named),
             .help = "give `map` as a path from the scenario's own folder"}};
}

Diagnostics faults_on_its_map(const Document& scenario, const GroundOptions& options) {
    Diagnostics faults = faults_of_map_key(scenario);
    if (!faults.empty()) return faults;
    const std::string path = scenario_map_path(scenario);
    try {
        if (is_vent_scenario(scenario.root)) {
            (void)read_vent_scenario(scenario.root, load_dungeon(path).dungeon, faults);
        } else {
            (void)read_rockfall_scenario(scenario.root, load_battlefield(path, options).battlefield, faults);
        }
    } catch (const Error& error) {
        faults.push_back({.rule = rule_id::invalid_value,
                          .pointer = "/map",
                          .message = std::string("its map cannot be used: ") + error.what(),
                          .help = "`deadfall validate " + shell_quoted(path) + "` lists the map's faults"});
    }
    return faults;
}

}  // namespace

std::string scenario_map_path(const Document& scenario) {
    throw_if_errors(scenario, faults_of_map_key(scenario));
    return beside(scenario.path, scenario.root["map"].text());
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

void check_scenario(const Document& scenario, const GroundOptions& options, Diagnostics& out) {
    Diagnostics faults;
    if (is_vent_scenario(scenario.root)) {
        check_vent_scenario(scenario.root, faults);
    } else {
        check_rockfall_scenario(scenario.root, faults);
    }
    // Reading it on its map finds these faults again, and more.
    if (!has_errors(faults)) faults = faults_on_its_map(scenario, options);
    out.insert(out.end(), faults.begin(), faults.end());
}

}  // namespace deadfall
