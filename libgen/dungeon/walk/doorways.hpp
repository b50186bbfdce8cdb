#pragma once

#include <span>
#include <vector>

#include "libgen/dungeon/walk/centre_lines.hpp"
#include "libgen/dungeon/walk/obstacles.hpp"
#include "libgen/dungeon/walk/walk_map.hpp"

// Whether a door is one that a party would need, and could use.
namespace deadfall {

// Every `+`, floor by floor in reading order.
[[nodiscard]] std::vector<Square> door_squares(const Dungeon& dungeon);
// How many of its sides lead to an open square or onto stairs.
[[nodiscard]] int ways_through(const WalkMap& map, Square door);
// Whether its open sides all join each other within the eight squares round it, so that it shuts nothing off.
[[nodiscard]] bool stands_free(const Dungeon& dungeon, Square door);

struct BlockedDoorway {
    Square door;
    Square beside;
    FurnitureId piece;  // the nearest to the threshold between the two
};

// The doors where furniture keeps the party from stepping out onto the floor on one side. Each is given once.
[[nodiscard]] std::vector<BlockedDoorway> blocked_doorways(const CentreLines& lines, const Obstacles& obstacles,
                                                           std::span<const Square> doors);

}  // namespace deadfall
