#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "libgen/dungeon/rooms.hpp"

// Whole numbers that describe a dungeon, measured from its squares and lists alone.
namespace deadfall {

struct FloorStructure {
    int rooms = 0;
    // Edges minus nodes plus one, on the graph of rooms and corridor networks. Pillars, ducts, and a second door
    // between the same two rooms add none.
    int loops = 0;
    int dead_ends = 0;  // rooms with one way in
    int open_squares = 0;
    int corridor_squares = 0;  // doors included
    int largest_room = 0;      // in squares
    int median_room = 0;       // the larger of the middle two
};

[[nodiscard]] std::vector<FloorStructure> floor_structures(const Dungeon& dungeon, const Rooms& rooms);

// By room: how many corridor networks, stairs and drops lead into or out of it. Twin doors to the same room are one
// way.
[[nodiscard]] std::vector<int> ways_into_rooms(const Dungeon& dungeon, const Rooms& rooms);

struct DungeonMetric {
    std::string_view name;
    std::string_view description;
};

[[nodiscard]] std::span<const DungeonMetric> dungeon_metrics();

// One value for each of dungeon_metrics(), in its order.
[[nodiscard]] std::vector<std::int64_t> measure_dungeon(const Dungeon& dungeon, const Rooms& rooms);
[[nodiscard]] std::vector<std::int64_t> measure_dungeon(const Dungeon& dungeon);

}  // namespace deadfall
