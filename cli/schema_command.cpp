#include "cli/command.hpp"
#include "cli/console.hpp"
#include "libgen/battlefield/game/game.hpp"
#include "libgen/battlefield/map.hpp"
#include "libgen/battlefield/mission.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/generate/battlefield/generate.hpp"
#include "libgen/generate/dungeon/generate.hpp"
#include "libgen/io/shape.hpp"
#include "libgen/load/scan_report.hpp"
#include "libgen/measure/stats.hpp"
#include "libgen/mesh/kit.hpp"
#include "libgen/sim/rockfall/scenario.hpp"
#include "libgen/sim/rockfall/snapshot.hpp"
#include "libgen/sim/vent/scenario.hpp"
#include "libgen/sweep/sweep_json.hpp"
#include "libgen/trial/aim.hpp"
#include "libgen/trial/assessment_json.hpp"
#include "validators/baseline.hpp"
#include "validators/config.hpp"
#include "validators/formats/formats.hpp"
#include "validators/map_diff.hpp"

namespace deadfall::cli {
namespace {

struct Schema {
    std::string_view name;
    std::string_view title;
    const Shape& (*shape)();
    Dialect dialect = Dialect::Ours;
};

constexpr Schema schemas[] = {
    {"lint-settings", "A .deadfall.json", lint_config_shape, Dialect::Settings},
    {"baseline", "The findings that a team has accepted", baseline_shape},
    {"validate-output", "What `validate --format json` prints", findings_shape},
    {"sweep", "The result of a sweep, or one shard of it", sweep_shape},

    {"dungeon", "A dungeon", dungeon_shape},
    {"dungeon-recipe", "A recipe for dungeons", dungeon_recipe_shape, Dialect::Settings},
    {"kit", "A kit file, which says which model stands for what", kit_shape, Dialect::Settings},

    {"battlefield", "A battlefield map of Standard of Iron", map_shape, Dialect::Game},
    {"battlefield-recipe", "A recipe for battlefields", battlefield_recipe_shape, Dialect::Settings},
    {"game", "The names and figures of a game: the `game` key of a .deadfall.json", game_shape, Dialect::Settings},
    {"mission", "A mission of Standard of Iron", mission_shape, Dialect::Game},

    {"rockfall-scenario", "A scenario on a battlefield", rockfall_scenario_shape, Dialect::Settings},
    {"rockfall-snapshot", "A snapshot of a run on a battlefield", rockfall_snapshot_shape},
    {"vent-scenario", "A scenario in a dungeon", vent_scenario_shape, Dialect::Settings},
    {"vent-snapshot", "A snapshot of a run in a dungeon", vent_snapshot_shape},
    {"simulate-output", "What `simulate --format json` prints", simulate_output_shape},
    {"aim-output", "What `aim --format json` prints", aim_output_shape},
    {"stats-output", "What `stats --format json` prints", stats_output_shape},
    {"diff-output", "What `diff --format json` prints", diff_output_shape},
    {"scan-output", "What `scan --format json` prints", scan_shape},
};

ExitCode run_schema(const Arguments& arguments) {
    std::vector<std::vector<std::string>> rows;
    for (const Schema& schema : schemas) {
        if (arguments.text("NAME") == schema.name) {
            print(json_text(json_schema(schema.shape(), schema.dialect, schema.title)));
        }
        rows.push_back({std::string(schema.name), std::string(schema.title)});
    }
    if (!arguments.has("NAME")) print_table(rows);
    return ExitCode::Done;
}

}  // namespace

Command schema_command() {
    Option name{.name = "NAME", .help = "The format, or none to list them"};
    for (const Schema& schema : schemas) name.choices.emplace_back(schema.name);
    return {.name = "schema",
            .summary = "Print the JSON Schema of a file or an output, for editors and scripts",
            .options = {name},
            .examples = {"deadfall schema", "deadfall schema dungeon > dungeon.schema.json"},
            .run = run_schema};
}

}  // namespace deadfall::cli
