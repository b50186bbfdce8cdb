#include <fmt/core.h>

#include "cli/common_options.hpp"
#include "cli/console.hpp"
#include "cli/ground_options.hpp"
#include "cli/map_outputs.hpp"
#include "cli/outputs.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/load/scan_report.hpp"

namespace deadfall::cli {
namespace {

std::string place_of(Vec2 point, const MapFrame& frame) {
    const MapPoint at = frame.to_map(point);
    return fmt::format("({}, {})", decimal(at.x, 1), decimal(at.z, 1));
}

std::string cache_words(const Ramp& ramp, const Battlefield& battlefield) {
    if (!ramp.cache.valid()) {
        return battlefield.map.hill_caches ? fmt::format("none: it climbs under {} m", cache_min_climb_m) : "none";
    }
    const StoneCache& cache = battlefield.ground.caches[ramp.cache.index()];
    if (ramp.covered) return fmt::format("{} at {}", cache.id, place_of(cache.at, battlefield.map.frame));
    return fmt::format("shares {}, which rolls down ramp {}", cache.id, cache.ramp.index() + 1);
}

void print_ramps(const Battlefield& battlefield) {
    const MapFrame& frame = battlefield.map.frame;
    std::vector<std::vector<std::string>> rows{{"ramp", "foot", "crest", "climb", "cache"}};
    for (const Ramp& ramp : battlefield.ground.ramps) {
        rows.push_back({std::to_string(rows.size()), place_of(ramp.foot, frame), place_of(ramp.crest, frame),
                        decimal(ramp.climb_m) + " m", cache_words(ramp, battlefield)});
    }
    print_table(rows);
}

void print_scan(const Battlefield& battlefield) {
    const Ground& ground = battlefield.ground;
    print_line("ground: " + ground_summary(ground));
    std::string totals = counted(ground.ramps.size(), "ramp") + ", " + counted(ground.caches.size(), "cache");
    if (!battlefield.map.hill_caches) totals += " (hill_rockfall_caches is false)";
    if (!ground.ramps.empty()) {
        print_ramps(battlefield);
        totals += fmt::format("; positions are in {} coordinates", name_of(battlefield.map.frame.system));
    }
    print_line(totals);
}

ExitCode run_scan(const Arguments& arguments) {
    MapOutputs outputs{.paths = arguments.texts("-o"), .force = force_from(arguments)};
    if (const auto side = arguments.integer("--resample", 2, limits::ground_side_cells)) {
        outputs.options.resample_side = static_cast<int>(*side);
    }
    if (outputs.prints_map()) {
        throw Error("scan prints its own results on standard output, so -o cannot be -", "use --format json");
    }
    check_map_outputs(outputs, MapKinds::Battlefields);
    const LoadedBattlefield loaded = open_battlefield(arguments.required("MAP"), arguments);
    write_map_outputs({.battlefield = &loaded}, outputs);
    if (format_from(arguments) == "json") {
        print(json_text(scan_json(loaded.battlefield)));
    } else {
        print_scan(loaded.battlefield);
    }
    return ExitCode::Done;
}

}  // namespace

Command scan_command() {
    return {.name = "scan",
            .summary = "List the ramps and stone caches of a battlefield map or a heightmap",
            .options = with_ground_options({
                {.name = "MAP", .help = "A battlefield map or a heightmap", .required = true},
                format_option(),
                {.name = "-o",
                 .value = "FILE",
                 .help = "Also write what `export` would, such as a .png overview",
                 .repeats = true},
                {.name = "--resample", .value = "N", .help = "Give a heights file N x N samples, as `export` does"},
                force_option(),
            }),
            .examples = {"deadfall scan map.json", "deadfall scan terrain.r16 --height-range 0..64 -o overview.png"},
            .run = run_scan};
}

}  // namespace deadfall::cli
