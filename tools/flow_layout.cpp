// Lays out recipes with written flows, lints each dungeon, and prints how that went as a Markdown table.
// usage: flow_layout SEEDS RECIPE...
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <span>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/metrics.hpp"
#include "libgen/generate/dungeon/generate.hpp"
#include "libgen/io/files.hpp"
#include "validators/dungeon/checks.hpp"

namespace deadfall {
namespace {

// Returns whether every seed was laid out with no finding.
bool print_flow_row(const std::string& file, std::uint64_t seeds) {
    const DungeonGenerator generator(resolve_recipe(dungeon_recipe_format(), RecipeRequest{file}));
    std::uint64_t proven = 0;
    double total_s = 0;
    double slowest_s = 0;
    double floors = 0;
    double open = 0;
    double corridor = 0;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        const std::clock_t started = std::clock();
        try {
            const Dungeon dungeon = generator.generate_unrecorded(seed);
            Diagnostics found;
            check_dungeon(dungeon, found);
            for (const Diagnostic& finding : found) fmt::print(stderr, "{} seed {}: {}\n", file, seed, finding.message);
            if (found.empty()) {
                ++proven;
                floors += dungeon.floor_count();
                for (const FloorStructure& floor : floor_structures(dungeon, find_rooms(dungeon))) {
                    open += floor.open_squares;
                    corridor += floor.corridor_squares;
                }
            }
        } catch (const Error& error) {
            fmt::print(stderr, "{} seed {}: {}\n", file, seed, error.what());
        }
        const double took_s = static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC;
        total_s += took_s;
        slowest_s = std::max(slowest_s, took_s);
    }
    fmt::print(
        "| {} | {} | {} of {} | {} | {} | {} | {} |\n", stem_of(file), generator.settings()["flow"]["rooms"].size(),
        proven, seeds, decimal(total_s / static_cast<double>(seeds)), decimal(slowest_s),
        decimal(floors / std::max(1.0, static_cast<double>(proven))), decimal(100 * corridor / std::max(1.0, open), 0));
    return proven == seeds;
}

}  // namespace
}  // namespace deadfall

int main(int count, char** arguments) {
    using namespace deadfall;
    const std::int64_t seeds = count > 2 ? parse_integer(arguments[1]).value_or(0) : 0;
    if (seeds < 1) {
        fmt::print(stderr, "usage: flow_layout SEEDS RECIPE...\n");
        return 2;
    }
    fmt::print(
        "| Flow | Rooms | Laid out and proven | CPU s a seed | Slowest | Floors | Corridor, % "
        "|\n|---|---|---|---|---|---|---|\n");
    bool all_proven = true;
    try {
        for (const char* file : std::span(arguments + 2, arguments + count)) {
            all_proven &= print_flow_row(file, static_cast<std::uint64_t>(seeds));
        }
    } catch (const Error& error) {
        fmt::print(stderr, "{}\n{}\n", error.what(), error.help());
        return 2;
    }
    return all_proven ? 0 : 1;
}
