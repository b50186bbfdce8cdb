// Generates and lints dungeons of every built-in recipe, with 1 to 6 floors and sides of 24 to 128 squares.
// A quarter have their locks rerolled, and a quarter a floor's layout.
// usage: dungeon_mix SEEDS
#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "libgen/core/parallel.hpp"
#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"
#include "validators/check_seed.hpp"

namespace deadfall {
namespace {

constexpr Seed seeds_of_a_setting = 10;  // reading a recipe costs as much as several dungeons
constexpr int most_floors = 6;
constexpr int shortest_side = 24;
constexpr int longest_side = 128;
constexpr int longest_cramped_side = 32;

struct Totals {
    std::int64_t floors = 0;
    std::int64_t climbing_ducts = 0;
    std::int64_t vents = 0;
    std::int64_t ambushes = 0;
    std::vector<std::string> failures;  // one for each failed seed
};

RecipeRequest request_for(std::size_t setting, const std::vector<std::string>& recipes) {
    Rng rng(setting, "mix");
    // Space runs short on small floors, so a quarter of the settings are kept to them.
    const int longest = rng.chance(0.25) ? longest_cramped_side : longest_side;
    const int width = rng.between(shortest_side, longest);
    const int depth = rng.between(shortest_side, longest);
    const int floors = rng.between(1, most_floors);
    RecipeRequest request{recipes[setting % recipes.size()],
                          {{"size", fmt::format("{}x{}", width, depth)}, {"floors", std::to_string(floors)}}};
    if (rng.chance(0.25)) request.settings.push_back({"reroll.locks", "1"});
    if (rng.chance(0.25))
        request.settings.push_back({fmt::format("reroll.layout.{}", rng.between(0, floors - 1)), "1"});
    return request;
}

std::string flags_of(const RecipeRequest& request) {
    std::string flags = "--recipe " + request.source;
    for (const auto& setting : request.settings) flags += fmt::format(" --set {}={}", setting.key, setting.value);
    return flags;
}

DungeonGenerator generator_for(const RecipeRequest& request) {
    try {
        return DungeonGenerator(resolve_recipe(dungeon_recipe_format(), request));
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", flags_of(request), error.what()), error.help());
    }
}

Totals check_seeds(const RecipeRequest& request, Seed first, Seed end) {
    const DungeonGenerator generator = generator_for(request);
    Totals totals;
    for (Seed seed = first; seed < end; ++seed) {
        const SeedResult result = check_seed(generator, seed);
        const auto metric = [&](std::string_view name) {
            return result.metrics.empty() ? 0 : result.metrics[sweep_kind("dungeon").index_of(name).value()];
        };
        totals.floors += metric("floors");
        totals.climbing_ducts += metric("climbing_ducts");
        totals.vents += metric("vents");
        totals.ambushes += metric("ambushes");
        if (result.faults.empty() && metric("fewest_loops") > 0) continue;
        totals.failures.push_back(
            fmt::format("{} --seed {}: {}", flags_of(request), seed,
                        result.faults.empty() ? "a floor has no loop" : result.faults[0].message));
    }
    return totals;
}

bool run_mix(Seed seeds) {
    const std::vector<std::string> recipes = built_in_recipes(dungeon_recipe_format());
    std::vector<Totals> settings((seeds + seeds_of_a_setting - 1) / seeds_of_a_setting);
    parallel_for(settings.size(), [&](std::size_t setting) {
        const Seed first = setting * seeds_of_a_setting;
        settings[setting] =
            check_seeds(request_for(setting, recipes), first, std::min(seeds, first + seeds_of_a_setting));
    });
    const auto total = [&](std::int64_t Totals::* count) {
        std::int64_t sum = 0;
        for (const Totals& totals : settings) sum += totals.*count;
        return static_cast<double>(sum);
    };
    std::size_t failed = 0;
    for (const Totals& totals : settings) {
        for (const std::string& failure : totals.failures) fmt::print("{}\n", failure);
        failed += totals.failures.size();
    }
    const double climbing = total(&Totals::climbing_ducts);
    fmt::print("{} seeds in {} settings, {} floors: {} failed\n", seeds, settings.size(), total(&Totals::floors),
               failed);
    fmt::print("{} climbing ducts, of which {:.4f} are vents, of which {:.4f} hold an ambush\n", climbing,
               total(&Totals::vents) / climbing, total(&Totals::ambushes) / total(&Totals::vents));
    return failed == 0;
}

}  // namespace
}  // namespace deadfall

int main(int count, char** arguments) {
    using namespace deadfall;
    const std::int64_t seeds = count == 2 ? parse_integer(arguments[1]).value_or(0) : 0;
    if (seeds < 1) {
        fmt::print(stderr, "usage: dungeon_mix SEEDS\n");
        return 2;
    }
    try {
        return run_mix(static_cast<Seed>(seeds)) ? 0 : 1;
    } catch (const Error& error) {
        fmt::print(stderr, "{}\n{}\n", error.what(), error.help());
        return 1;
    }
}
