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

class Obstacles;
class WalkMap;

struct Target {
    enum class Kind : std::uint8_t { Goal, Key, Room, Vent, Mouth };
    Kind kind = Kind::Goal;
    std::size_t index = 0;  // of the key, the room or the duct
    Square at;              // a room's first square
    std::size_t step = 0;   // into the path, for a vent or a mouth
};

// One cause, and all that it cuts off.
struct Blockage {
    enum class Kind : std::uint8_t {
        StartCovered,  // `first` leaves the party no room to stand at the start
        Covered,       // `first` leaves it no room at the target
        Gap,           // the widest way there is `gap_m`, between `first` and `second`
        Locked,        // the key of `lock` lies behind it, or behind a lock that it leads to
        NoWay,         // no door, corridor, lift or duct leads there
        Unexplained    // what is left after `most_blockages`
    };
    Kind kind = Kind::NoWay;
    std::vector<Target> cut_off;  // the goal first, then keys, rooms, vents and mouths
    FurnitureId first;
    FurnitureId second;  // not valid where the other side is a wall
    double gap_m = 0;
    Square at;  // of the gap
    LockId lock;
    std::vector<LockId> waits_on;  // the other locks of a ring whose keys lie behind each other
};

inline constexpr std::size_t most_blockages = 20;

// Empty if the goal and every key, room, vent and duct mouth can be reached. Faults that have a rule of their
// own are passed over: a broken duct is taken to join its ends, and a lock that no key fits stands open.
[[nodiscard]] std::vector<Blockage> find_blockages(const Dungeon& dungeon);
// The same, for a caller that has these already.
[[nodiscard]] std::vector<Blockage> find_blockages(const WalkMap& map, const Rooms& rooms, const Obstacles& obstacles);

struct Bypass {
    DuctId duct;
    LockId lock;
};

// The ducts that lead round a locked door which nothing else does.
[[nodiscard]] std::vector<Bypass> find_bypasses(const WalkMap& map);

}  // namespace deadfall
