#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libgen/dungeon/rooms.hpp"

// What a game builds from a dungeon: its rooms, its vents, and where each monster stands.
namespace deadfall {

class Obstacles;
class WalkMap;

struct PlannedMember {
    std::string name;
    Body body;    // a name that is not known gets the party's
    Vec3 home_m;  // on the floor, clear of walls, furniture and the others if it has room
    bool has_room = true;
};

struct PlannedPack {
    std::string id;  // an ambush has its duct's
    Square at;
    RoomId room;    // not valid in a corridor
    DuctId ambush;  // valid where the pack waits in that duct's vent
    std::vector<PlannedMember> members;
};

struct PlannedVent {
    DuctId duct;
    Square foot;
    RoomId room;
    Id<PlannedPack> ambush;  // valid where it holds one
};

struct Plan {
    Rooms rooms;
    std::vector<PlannedPack> packs;  // the dungeon's packs in order, and then its ambushes
    std::vector<PlannedVent> vents;  // in the order of their ducts
};

// Gives a pack that has its square its room, and a home for each member: the nearest place in sight of that square.
void place_members(const WalkMap& map, const Rooms& rooms, const Obstacles& obstacles, const Members& members,
                   PlannedPack& pack);
[[nodiscard]] Plan build_plan(const Dungeon& dungeon);

}  // namespace deadfall
