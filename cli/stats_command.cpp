#include <fmt/core.h>

#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/ground_options.hpp"
#include "libgen/core/text.hpp"
#include "libgen/load/dungeon.hpp"
#include "libgen/load/mission.hpp"
#include "libgen/measure/seats.hpp"
#include "libgen/measure/stats.hpp"
#include "libgen/sweep/subject.hpp"

namespace deadfall::cli {
namespace {

Json stats_of_file(const Arguments& arguments) {
    OpenedFile file = open_input(arguments.required("MAP"), ground_options_from(arguments));
    require_kind(file, {FileKind::Dungeon, FileKind::Battlefield, FileKind::Heightmap, FileKind::Mission});
    if (file.kind == FileKind::Dungeon) return stats_json(load_dungeon(std::move(file.document)).dungeon);
    if (file.kind != FileKind::Mission) return stats_json(open_battlefield(std::move(file), arguments).battlefield);
    const MissionFile mission = load_mission(std::move(file.document));
    return stats_json(open_battlefield(require_mission_map(mission), arguments).battlefield, &mission.mission);
}

void print_seat_table(const Json& stats) {
    std::vector<std::vector<std::string>> rows{{"metres"}};
    for (const Json& seat : stats["seats"].items())
        rows.front().push_back(fmt::format("player {}", seat["player_id"].integer()));
    rows.front().emplace_back("gap");
    for (const SeatFigureName& name : seat_figure_names()) {
        std::vector<std::string>& row = rows.emplace_back(1, std::string(name.heading));
        for (const Json& seat : stats["seats"].items())
            row.push_back(seat[name.key].is_number() ? decimal(seat[name.key].number(), 0) : "-");
        const Json& gap = stats["gaps_percent"][name.key];
        row.push_back(gap.is_number() ? fmt::format("{}%", gap.integer()) : "-");
    }
    print_table(rows);
}

void print_stats(const Json& stats) {
    std::vector<std::vector<std::string>> rows{{"metric", "value", "meaning"}};
    for (const MetricName& metric : sweep_kind(stats.has("seats") ? "battlefield" : "dungeon").metrics) {
        rows.push_back({std::string(metric.name), std::to_string(stats["metrics"][metric.name].integer()),
                        std::string(metric.description)});
    }
    print_table(rows);
    if (stats["seats"].size() == 0) return;
    print_line("");
    print_seat_table(stats);
}

ExitCode run_stats(const Arguments& arguments) {
    const Json stats = stats_of_file(arguments);
    if (format_from(arguments) == "json") {
        print(json_text(stats));
    } else {
        print_stats(stats);
    }
    return ExitCode::Done;
}

}  // namespace

Command stats_command() {
    return {.name = "stats",
            .summary = "Measure a map as a sweep would, and compare the seats of a battlefield",
            .options = with_ground_options({
                {.name = "MAP",
                 .help = "A dungeon (JSON, sheet or Tiled map), a battlefield map, a heightmap or a mission",
                 .required = true},
                format_option(),
            }),
            .examples = {"deadfall stats examples/maps/gorge.json",
                         "deadfall stats examples/dungeons/cellar.json --format json"},
            .run = run_stats};
}

}  // namespace deadfall::cli
