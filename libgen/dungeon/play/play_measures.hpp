#pragma once

#include "libgen/dungeon/rooms.hpp"
#include "libgen/dungeon/walk/waypoint.hpp"

namespace deadfall {

// What the party meets on a route.
struct PlayMeasures {
    double length_m = 0;
    int doors = 0;           // each time that one is passed
    int repeated_doors = 0;  // those times that are not its first
    int ambushes_sprung = 0;
    int rooms_entered = 0;
};

[[nodiscard]] PlayMeasures measure_play(const Dungeon& dungeon, const Rooms& rooms, const PartyRoute& route);

}  // namespace deadfall
