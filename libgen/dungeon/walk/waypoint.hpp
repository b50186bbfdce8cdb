#pragma once

#include <cstdint>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"

// Routes in metres, on which the party clears every wall and piece of furniture.
namespace deadfall {

enum class Move : std::uint8_t { Walk, Crawl, Climb, Lift, Stairs, Fall };

struct Waypoint {
    Vec3 at_m;               // of the party's feet; a crawl runs at the level of the floor that it is in
    int floor = 0;           // the loft too
    Move move = Move::Walk;  // how the party gets here, in a straight line from the waypoint before
    DuctId duct;             // valid for a crawl or a climb
    KeyId key;               // valid where one is picked up here
    bool door = false;       // a door is opened here
    LockId spends;           // valid where a key is used up on that lock here
    LeverId lever;           // valid where one is thrown here
    SpecialDoorId shortcut;  // valid where one is opened here for the first time
    StairsId stairs;         // valid where the move is Stairs
    DropId drop;             // valid where it is Fall

    [[nodiscard]] bool has_action() const { return key.valid() || door || spends.valid() || lever.valid(); }
};

using PartyRoute = std::vector<Waypoint>;

[[nodiscard]] double length_m(const PartyRoute& route);

}  // namespace deadfall
