#pragma once

#include <string>
#include <vector>

#include "libgen/generate/dungeon/flow/flow.hpp"
#include "libgen/generate/dungeon/layout/sketch.hpp"

// Cyclic generation, after Dormans' Unexplored (2017): a floor is a chain of small flows, each a cycle with a purpose.
// Each is proven once, by itself. Since patterns meet only in one room and have keys of their own, so is any chain.
namespace deadfall {

struct Pattern {
    std::string name;
    // It hangs on its start, which is a room of the dungeon so far. The way goes on from its goal, or with none from
    // the start again.
    Flow flow;
    std::vector<Sketch> sketches;
    std::vector<int> zones;  // by room: the same for those that plain corridors join, and 0 for the start's
    int zone_count = 0;
    int rooms = 0;  // new ones on the start's floor
    int loops = 0;  // on that floor, ducts aside
    int locks = 0;
    int ducts = 0;
    int ways_in = 0;   // links of its start
    int ways_out = 0;  // links of its goal
    int lowest_floor = 0;
    int highest_floor = 0;
    bool has_key = false;

    [[nodiscard]] bool leads_on() const { return flow.goal.valid(); }
};

[[nodiscard]] Pattern pattern_of(std::string name, Flow flow);

// The library's own patterns, as a recipe's `patterns` would write them.
[[nodiscard]] const Json& built_in_patterns();

// What the generator joins patterns and floors with, and fills floors with.
struct PlainPatterns {
    static constexpr int smallest_ring = 2;  // in new rooms

    Pattern step;  // a corridor to one new room
    std::vector<Pattern> rings;
    std::vector<Pattern> ups;  // by FloorJoin
    std::vector<Pattern> downs;
};
[[nodiscard]] const PlainPatterns& plain_patterns();

}  // namespace deadfall
