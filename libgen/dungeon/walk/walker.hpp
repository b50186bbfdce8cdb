#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/rooms.hpp"

// Proves in metres that the party can get everywhere that it has to, or finds what stops it.
//
// It is quickest where every target can be reached along the lines that join the centres of neighbouring
// squares, with half the party's width to spare on each side. Only otherwise is exact geometry worked out.
namespace deadfall {

class CentreLines;
class Obstacles;

struct Target {
    enum class Kind : std::uint8_t { Goal, Key, Lever, Room, StairsEnd, Vent, Mouth, Chest, Pack };
    Kind kind = Kind::Goal;
    std::size_t index = 0;  // of the key, lever, room, flight, duct, piece of furniture or pack
    Square at;              // a room's first square
    std::size_t step = 0;   // into the path, for a vent or a mouth; 1 for the head of a flight

    bool operator==(const Target&) const = default;
};

// One cause, and all that it cuts off.
struct Blockage {
    enum class Kind : std::uint8_t {
        StartCovered,  // `first` leaves the party no room to stand at the start
        Covered,       // `first` leaves it no room at the target
        Gap,           // the widest way there is `gap_m`, between `first` and `second`
        Locked,        // the key or lever of `lock` lies behind it, or behind a lock that it leads to
        NoPlay,        // no order of play gets through `lock`, for want of keys or because of how levers must stand
        NoWay,         // no step or link leads there
        Unexplained    // what is left after `most_blockages`
    };
    Kind kind = Kind::NoWay;
    std::vector<Target> cut_off;  // in the order of their kinds, the goal first
    FurnitureId first;
    FurnitureId second;  // not valid where the other side is a wall
    double gap_m = 0;
    Square at;  // of the gap
    LockId lock;
    std::vector<LockId> waits_on;  // the other locks of a ring whose keys lie behind each other
};

inline constexpr std::size_t most_blockages = 20;

struct WalkFindings {
    std::vector<Blockage> blockages;        // what cuts off the goal, keys, levers, rooms, stairs or ducts
    std::vector<Blockage> minor_blockages;  // what cuts off no more than chests and packs
};

// The party is taken to keep every key that it finds, and to have each lever both ways once it has found it; see
// DungeonProof for real plays. Faults that have a rule of their own are passed over: a broken duct or flight is
// taken to join its ends, and a lock that nothing opens stands open.
[[nodiscard]] WalkFindings walk_dungeon(const CentreLines& lines, const Rooms& rooms, const Obstacles& obstacles);

// Why no play gets to the goal, or to a key, lever, room, flight or duct: the blockages of a DungeonProof, and defined
// beside it. Here broken ducts and stairs lead nowhere, and a lock that nothing opens stays shut.
[[nodiscard]] std::vector<Blockage> find_blockages(const Dungeon& dungeon);

}  // namespace deadfall
