#include <fmt/core.h>

#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/ground_options.hpp"
#include "cli/outputs.hpp"
#include "cli/run_report.hpp"
#include "cli/simulate_dungeon.hpp"
#include "cli/simulate_traps.hpp"
#include "libgen/core/text.hpp"
#include "libgen/draw/film.hpp"
#include "libgen/load/file_kind.hpp"
#include "libgen/load/scenario.hpp"
#include "libgen/sim/rockfall/film.hpp"
#include "libgen/sim/rockfall/play.hpp"

namespace deadfall::cli {
namespace {

void refuse_ground_options(const Arguments& arguments) {
    for (const Option& option : with_ground_options({})) {
        if (!arguments.has(option.name)) continue;
        throw Error(option.name + " is for a battlefield's ground, and this run is in a dungeon", "leave it out");
    }
}

ExitCode simulate_rockfall_scenario(const Arguments& arguments, const Document& file) {
    const LoadedRockfallScenario loaded = load_rockfall_scenario(file, ground_options_from(arguments));
    tell_of_ground(loaded.map);
    warn_of_misread_map(loaded.map);
    warn_of(file, loaded.warnings);
    const RunOptions options = run_options(arguments);

    const Battlefield& battlefield = loaded.map.battlefield;
    const Playfield field(battlefield);
    const RunResult result = play(field, loaded.scenario, options);
    write_run_outputs(arguments, result,
                      [&] { return png_of(film_of(battlefield, record_film(field, loaded.scenario))); });
    return print_run(arguments, result, ground_json(battlefield.ground));
}

ExitCode run_simulate(const Arguments& arguments) {
    const std::string& path = arguments.required("INPUT");
    OpenedFile file = open_input(path, ground_options_from(arguments));
    if (file.kind == FileKind::Battlefield || file.kind == FileKind::Heightmap) {
        return simulate_map(arguments, std::move(file));
    }
    throw_if_errors(file.document);
    if (file.kind == FileKind::Mission) return simulate_mission(arguments, std::move(file.document));
    if (file.kind != FileKind::Scenario && file.kind != FileKind::Dungeon) {
        throw Error(fmt::format("{}: this is {}", printable(path), name_of(file.kind)),
                    file.kind == FileKind::Snapshot
                        ? "name the scenario or map that it was saved from, and add --resume " + shell_quoted(path)
                        : "give a battlefield map, a heightmap, a mission, a dungeon or a scenario");
    }
    if (arguments.has("--trap")) {
        throw Error(fmt::format("--trap is for a battlefield map or a mission, and {} is {}", printable(path),
                                name_of(file.kind)),
                    "leave --trap out");
    }
    if (file.kind == FileKind::Scenario && !is_vent_scenario(file.document.root)) {
        return simulate_rockfall_scenario(arguments, file.document);
    }
    refuse_ground_options(arguments);
    if (file.kind == FileKind::Dungeon) return simulate_dungeon(arguments, std::move(file.document));
    return simulate_vent_scenario(arguments, file.document);
}

}  // namespace

Command simulate_command() {
    return {
        .name = "simulate",
        .summary = "Play the traps of a map, a mission or a dungeon, or play a scenario",
        .options = with_ground_options({
            {.name = "INPUT",
             .help = "A battlefield map, a heightmap, a mission, a dungeon or a scenario",
             .required = true},
            {.name = "--trap", .value = "ID", .help = "Try only this trap or hill cache of a map or mission"},
            format_option(),
            {.name = "-o",
             .value = "FILE",
             .help = "Write a film of twelve frames (.png), the event log (.jsonl) or the snapshot (.json)",
             .repeats = true},
            {.name = "--save-at", .value = "SECONDS", .help = "Take a snapshot at this game time, for -o FILE.json"},
            {.name = "--resume", .value = "FILE", .help = "Carry on from a snapshot of the same run"},
            force_option(),
        }),
        .examples = {"deadfall simulate map.json", "deadfall simulate map.json --trap hill_cache_1 -o film.png",
                     "deadfall simulate scenario.json --save-at 12 -o saved.json -o events.jsonl",
                     "deadfall simulate scenario.json --resume saved.json"},
        .run = run_simulate};
}

}  // namespace deadfall::cli
