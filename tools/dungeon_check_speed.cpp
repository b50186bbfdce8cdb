#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "libgen/generate/dungeon/generate.hpp"
#include "validators/dungeon/checks.hpp"

// Prints the CPU time of every dungeon rule on generated one-floor dungeons of several sizes.
int main() {
    using namespace deadfall;
    constexpr int squares_of_a_size = 800'000;
    constexpr int rounds = 15;
    fmt::print("side  dungeons  us each  ns a square  findings\n");
    for (const int side : {32, 64, 128, 256, 512}) {
        const RecipeRequest request{.settings = {{"size", fmt::format("{0}x{0}", side)}, {"floors", "1"}}};
        const DungeonGenerator generator(resolve_recipe(dungeon_recipe_format(), request));
        std::vector<Dungeon> dungeons;
        for (int squares = 0; squares < squares_of_a_size; squares += side * side) {
            dungeons.push_back(generator.generate_unrecorded(dungeons.size()));
        }
        std::vector<double> times_us;
        Diagnostics found;
        for (int round = 0; round < rounds; ++round) {
            found.clear();
            const std::clock_t start = std::clock();
            for (const Dungeon& dungeon : dungeons) check_dungeon(dungeon, found);
            const double all_us = 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
            times_us.push_back(all_us / static_cast<double>(dungeons.size()));
        }
        std::sort(times_us.begin(), times_us.end());
        const double median_us = times_us[rounds / 2];
        fmt::print("{:4}  {:8}  {:7.1f}  {:11.1f}  {:8}\n", side, dungeons.size(), median_us,
                   1000 * median_us / (side * side), found.size());
    }
}
