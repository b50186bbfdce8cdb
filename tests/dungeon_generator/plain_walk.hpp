#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"

// A search of the tests' own, which shares no code with the product's. It passes any lock, and a drop either way.
namespace deadfall::test {

inline constexpr int unreached = -1;

struct WalkRules {
    std::vector<Square> shut;  // squares that cannot be entered
    bool ducts = true;
};

inline SquareGrid<int> steps_from(const Dungeon& dungeon, Square from, const WalkRules& rules) {
    SquareGrid<int> steps(dungeon.width(), dungeon.depth(), dungeon.floor_count() + 1, unreached);
    std::multimap<Square, Square> links;
    const auto link = [&](Square one, Square other) { links.insert({{one, other}, {other, one}}); };
    for (const Duct& duct : rules.ducts ? dungeon.ducts : std::vector<Duct>{}) {
        for (std::size_t step = 1; step < duct.path.size(); ++step) link(duct.path[step - 1], duct.path[step]);
    }
    for (const Stairs& stairs : dungeon.stairs) link(stairs.from, stairs.to);
    for (const Drop& drop : dungeon.drops) link(drop.at, on_floor(cell_of(drop.at), drop.at.floor - 1));
    steps[from] = 0;
    for (std::deque<Square> pending{from}; !pending.empty(); pending.pop_front()) {
        const Square here = pending.front();
        const auto enter = [&](Square next) {
            if (steps[next] != unreached || std::ranges::count(rules.shut, next) != 0) return;
            const auto bars = [&](const SpecialDoor& door) {
                return door.at == next && door.kind != DoorKind::Secret && door.from != here;
            };
            if (std::ranges::any_of(dungeon.doors, bars)) return;
            steps[next] = steps[here] + 1;
            pending.push_back(next);
        };
        for (auto [each, end] = links.equal_range(here); each != end; ++each) enter(each->second);
        if (!is_open(dungeon.tile(here))) continue;
        for (const Cell step : four_steps) {
            if (is_open(dungeon.tile(here + step))) enter(here + step);
        }
        for (const int floor : {here.floor - 1, here.floor + 1}) {
            const Square stop = on_floor(cell_of(here), floor);
            if (dungeon.tile(here) == Tile::Lift && dungeon.tile(stop) == Tile::Lift) enter(stop);
        }
    }
    return steps;
}

}  // namespace deadfall::test
