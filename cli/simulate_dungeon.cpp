#include "cli/simulate_dungeon.hpp"

#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/run_report.hpp"
#include "libgen/core/text.hpp"
#include "libgen/draw/film.hpp"
#include "libgen/load/vent_scenario.hpp"
#include "libgen/sim/vent/film.hpp"
#include "libgen/sim/vent/play.hpp"

namespace deadfall::cli {
namespace {

ExitCode play_and_tell(const Arguments& arguments, const DungeonFile& file, const VentScenario& scenario) {
    warn_of(file.document, file.diagnostics);
    if (std::ranges::count(file.diagnostics, Severity::Warning, &Diagnostic::severity) > 0) {
        warn(
            fmt::format("what was not understood is played with its default, so this may not be the dungeon that you "
                        "meant; `deadfall validate {}` shows where",
                        printable(shell_quoted(file.document.path))));
    }
    const RunOptions options = run_options(arguments);
    const RunResult result = play(file.dungeon, scenario, options);
    write_run_outputs(arguments, result,
                      [&] { return png_of(film_of(file.dungeon, record_film(file.dungeon, scenario, options))); });
    return print_run(arguments, result);
}

}  // namespace

ExitCode simulate_dungeon(const Arguments& arguments, Document dungeon) {
    const DungeonFile file = load_dungeon(std::move(dungeon));
    return play_and_tell(arguments, file, tour_of(file.dungeon));
}

ExitCode simulate_vent_scenario(const Arguments& arguments, const Document& scenario) {
    const LoadedVentScenario loaded = load_vent_scenario(scenario);
    return play_and_tell(arguments, loaded.map, loaded.scenario);
}

}  // namespace deadfall::cli
