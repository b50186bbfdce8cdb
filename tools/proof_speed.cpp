#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/play/route.hpp"
#include "validators/dungeon/checks.hpp"

// Prints the CPU time of every dungeon rule, the proof among them, and of the shortest play, on random dungeons of
// 100 rooms with 16 used-up keys and 8 levers.
//   proof_speed [DUNGEONS OF EACH KIND]
namespace {

using namespace deadfall;

constexpr int rooms_a_side = 10;
constexpr int pitch = 4;  // a room of 3 squares, and its wall

struct MazeKind {
    std::string_view name;
    double branching = 0;  // 0 makes long winding ways, and 1 a bush of short ones
    int loops = 0;
    int one_way_doors = 0;
    bool keys_at_start = false;
};

class Maze {
public:
    Maze(const MazeKind& kind, std::uint64_t seed) : rng_(seed, kind.name) {
        dungeon_.format = 2;
        dungeon_.floors.emplace_back(rooms_a_side * pitch, rooms_a_side * pitch, Tile::Rock);
        grow(kind.branching);
        dungeon_.start = middle(order_.front());
        dungeon_.goal = middle(order_.back());
        std::vector<std::size_t> gated;
        for (std::size_t place = 1; place < order_.size(); ++place) gated.push_back(place);
        rng_.shuffle(gated);
        // Whatever opens a door lies in a room that was dug before it.
        const auto earlier = [&](std::size_t place, Cell corner) { return middle(order_[rng_.index(place)]) + corner; };
        for (std::size_t lock = 0; lock < 16; ++lock) {
            dungeon_.locks.push_back({doors_[gated[lock]], "small"});
            dungeon_.keys.push_back(
                {"small", earlier(kind.keys_at_start ? 1 : gated[lock], eight_steps[lock % 8]), true});
        }
        for (std::size_t lever = 0; lever < 8; ++lever) {
            const std::string id = std::to_string(lever);
            dungeon_.levers.push_back({id, earlier(gated[16 + lever], eight_steps[lever])});
            dungeon_.locks.push_back({doors_[gated[16 + lever]], "", id});
            if (lever % 2 == 0) dungeon_.locks.push_back({doors_[gated[24 + lever]], "", id, LeverPosition::Up});
        }
        for (int left = kind.loops + kind.one_way_doors; left > 0;) {
            const Square from = middle(order_[rng_.index(order_.size())]);
            const Cell step = four_steps[rng_.index(4)];
            const Square door = from + step * 2;
            if (is_open(dungeon_.tile(door)) || !is_open(dungeon_.tile(door + step))) continue;
            dungeon_.set_tile(door, Tile::Door);
            if (left-- <= kind.one_way_doors) dungeon_.doors.push_back({door, DoorKind::OneWay, from + step});
        }
    }

    [[nodiscard]] const Dungeon& dungeon() const { return dungeon_; }

private:
    static Square middle(Cell room) { return {room.x * pitch + 1, 0, room.z * pitch + 1}; }

    void dig(Cell room, Square door) {
        dungeon_.set_tile(middle(room), Tile::Room);
        for (const Cell step : eight_steps) dungeon_.set_tile(middle(room) + step, Tile::Room);
        order_.push_back(room);
        doors_.push_back(door);
    }

    void grow(double branching) {
        dig({rooms_a_side / 2, rooms_a_side / 2}, nowhere);
        for (std::vector<Cell> live = order_; !live.empty();) {
            const std::size_t place = rng_.chance(branching) ? rng_.index(live.size()) : live.size() - 1;
            const Cell room = live[place];
            std::vector<Cell> steps(four_steps.begin(), four_steps.end());
            std::erase_if(steps, [&](Cell step) {
                return !dungeon_.contains(middle(room + step)) || is_open(dungeon_.tile(middle(room + step)));
            });
            if (steps.empty()) {
                live.erase(live.begin() + static_cast<std::ptrdiff_t>(place));
                continue;
            }
            const Cell step = steps[rng_.index(steps.size())];
            dungeon_.set_tile(middle(room) + step * 2, Tile::Door);
            dig(room + step, middle(room) + step * 2);
            live.push_back(room + step);
        }
    }

    Rng rng_;
    Dungeon dungeon_;
    std::vector<Cell> order_;    // the rooms, as they were dug
    std::vector<Square> doors_;  // by which each was
};

template <typename Job>
double cpu_ms(Job job) {
    const std::clock_t start = std::clock();
    job();
    return 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace

int main(int argc, char** argv) {
    const auto count =
        static_cast<std::size_t>(std::max<std::int64_t>(argc > 1 ? parse_integer(argv[1]).value_or(1) : 20, 1));
    fmt::print(
        "kind                 sound  strands  unwinnable  incomplete  lint ms: median  worst  "
        "route ms: median  worst  shortest\n");
    for (const MazeKind& kind :
         {MazeKind{"winding"}, MazeKind{"branching", 1}, MazeKind{"keys at the start", 1, 0, 0, true},
          MazeKind{"10 loops", 0.5, 10}, MazeKind{"6 one-way doors", 0.5, 4, 6}}) {
        std::vector<double> lint_ms;
        std::vector<double> route_ms;
        int strands = 0;
        int unwinnable = 0;
        int incomplete = 0;
        int shortest = 0;
        for (std::size_t seed = 0; seed < count; ++seed) {
            const Maze maze(kind, seed);
            Diagnostics found;
            std::optional<GoalRoute> route;
            lint_ms.push_back(cpu_ms([&] { check_dungeon(maze.dungeon(), found); }));
            route_ms.push_back(cpu_ms([&] { route = shortest_play(maze.dungeon()); }));
            const auto has = [&](RuleId rule) { return std::ranges::count(found, rule, &Diagnostic::rule) > 0; };
            if (has(RuleId("proof-incomplete"))) {
                ++incomplete;
            } else if (has(RuleId("party-stranded"))) {
                ++strands;
            } else if (!route) {
                ++unwinnable;
            }
            shortest += route && route->shortest ? 1 : 0;
        }
        std::ranges::sort(lint_ms);
        std::ranges::sort(route_ms);
        fmt::print("{:19}  {:5}  {:7}  {:10}  {:10}  {:15.0f}  {:5.0f}  {:16.0f}  {:5.0f}  {:8}\n", kind.name,
                   static_cast<int>(count) - strands - unwinnable - incomplete, strands, unwinnable, incomplete,
                   lint_ms[count / 2], lint_ms.back(), route_ms[count / 2], route_ms.back(), shortest);
        static_cast<void>(std::fflush(stdout));
    }
}
