// Measures the structure of generated dungeons, floor by floor, and prints it as a Markdown table.
// usage: dungeon_structure SEEDS [RECIPE] [KEY=VALUE]...
#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/metrics.hpp"
#include "libgen/dungeon/play/play_measures.hpp"
#include "libgen/dungeon/play/route.hpp"
#include "libgen/dungeon/play/step_play.hpp"
#include "libgen/generate/dungeon/generate.hpp"

namespace deadfall {
namespace {

template <typename Measure>
void print_row(std::string_view name, const std::vector<FloorStructure>& floors, Measure measure) {
    std::vector<double> values;
    values.reserve(floors.size());
    for (const FloorStructure& floor : floors) values.push_back(measure(floor));
    std::sort(values.begin(), values.end());
    const auto at = [&](std::size_t percent) { return decimal(values[(values.size() - 1) * percent / 100], 1); };
    fmt::print("| {} | {} | {} to {} | {} to {} |\n", name, at(50), at(5), at(95), at(0), at(100));
}

// Sums over dungeons, along one kind of play.
struct PlayTotals {
    double length_m = 0;
    double doors = 0;
    double repeated_doors = 0;
    double ambushes_sprung = 0;
    double rooms_entered = 0;

    void add(const PlayMeasures& play) {
        length_m += play.length_m;
        doors += play.doors;
        repeated_doors += play.repeated_doors;
        ambushes_sprung += play.ambushes_sprung;
        rooms_entered += play.rooms_entered;
    }
};

void print_structure(const DungeonGenerator& generator, std::uint64_t seeds) {
    std::vector<FloorStructure> floors;
    double ducts = 0;
    double climbing = 0;
    double ambushes = 0;
    double room_count = 0;
    PlayTotals in_metres;
    PlayTotals in_steps;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        const Dungeon dungeon = generator.generate_unrecorded(seed);
        const Rooms rooms = find_rooms(dungeon);
        for (const FloorStructure& floor : floor_structures(dungeon, rooms)) floors.push_back(floor);
        const WalkMap map(dungeon);
        SquareSteps steps(map);
        in_steps.add(measure_play(dungeon, rooms, straightened(dungeon, fewest_steps_play(map, steps))));
        in_metres.add(measure_play(dungeon, rooms, route_to_goal(dungeon).value_or(PartyRoute{})));
        room_count += static_cast<double>(rooms.list.size());
        ambushes += static_cast<double>(
            std::ranges::count_if(dungeon.ducts, [](const Duct& duct) { return !duct.ambush.names.empty(); }));
        ducts += static_cast<double>(dungeon.ducts.size());
        climbing += static_cast<double>(std::count_if(dungeon.ducts.begin(), dungeon.ducts.end(), is_climbing));
    }
    using Floor = const FloorStructure&;
    fmt::print("| Measure | Median floor | 5th to 95th percentile | All floors |\n|---|---|---|---|\n");
    print_row("Rooms", floors, [](Floor floor) { return floor.rooms; });
    print_row("Loops, not counting ducts", floors, [](Floor floor) { return floor.loops; });
    print_row("Dead-end rooms, %", floors, [](Floor floor) { return 100.0 * floor.dead_ends / floor.rooms; });
    print_row("Corridor and door share of open squares, %", floors,
              [](Floor floor) { return 100.0 * floor.corridor_squares / floor.open_squares; });
    print_row("Largest room over the median room", floors,
              [](Floor floor) { return 1.0 * floor.largest_room / floor.median_room; });
    const auto count = static_cast<double>(floors.size());
    fmt::print("\n{} floors, with {} ducts each on average, of which {} climb.\n", floors.size(),
               decimal(ducts / count), decimal(climbing / count));
    fmt::print(
        "\n| Play | Length, m | Ambushes that spring, % | Doors passed before, % | Rooms never entered, % "
        "|\n|---|---|---|---|---|\n");
    for (const auto& [name, play] : {std::pair("Shortest in metres", in_metres), {"With the fewest steps", in_steps}}) {
        fmt::print("| {} | {} | {} | {} | {} |\n", name, decimal(play.length_m / static_cast<double>(seeds), 0),
                   decimal(100 * play.ambushes_sprung / std::max(1.0, ambushes), 1),
                   decimal(100 * play.repeated_doors / std::max(1.0, play.doors), 1),
                   decimal(100 - 100 * play.rooms_entered / room_count, 1));
    }
}

}  // namespace
}  // namespace deadfall

int main(int count, char** arguments) {
    using namespace deadfall;
    const std::int64_t seeds = count > 1 ? parse_integer(arguments[1]).value_or(0) : 0;
    if (seeds < 1) {
        fmt::print(stderr, "usage: dungeon_structure SEEDS [RECIPE] [KEY=VALUE]...\n");
        return 2;
    }
    try {
        RecipeRequest request{count > 2 ? arguments[2] : ""};
        for (int next = 3; next < count; ++next) request.settings.push_back(parse_recipe_setting(arguments[next]));
        print_structure(DungeonGenerator(resolve_recipe(dungeon_recipe_format(), request)),
                        static_cast<std::uint64_t>(seeds));
    } catch (const Error& error) {
        fmt::print(stderr, "{}\n{}\n", error.what(), error.help());
        return 2;
    }
}
