#pragma once

#include <cstdint>
#include <optional>

#include "libgen/dungeon/rooms.hpp"

// Where a vent and an ambush may go. The generator keeps to these rules, and the lint warns of a breach.
namespace deadfall {

inline constexpr int ambush_min_members = 2;
inline constexpr int ambush_max_members = 3;
// An ambush springs when the party is in its room, and this near to the middle of its foot.
inline constexpr double spring_range_m = 7.5;

struct Thing {
    enum class Kind : std::uint8_t { Nothing, Furniture, Pack, Key, Start, Goal, Lift, Vent, Lever, Drop };
    Kind kind = Kind::Nothing;
    std::uint32_t index = 0;  // into the dungeon's list of that kind; a vent's is its duct's
};

// What stands on each square. Furniture takes every square that it lies on.
class Occupancy {
public:
    explicit Occupancy(const Dungeon& dungeon);

    // The first thing put on a square is the one that is remembered. Lifts are tiles, and are not held here.
    void add(Square at, Thing thing);
    [[nodiscard]] Thing at(Square square) const;

private:
    SquareGrid<std::uint32_t> things_;
};

struct VentFootFault {
    enum class Kind : std::uint8_t { AtEdge, Crowded };
    Kind kind = Kind::AtEdge;
    Square at;    // the square that is not room, or that holds `thing`
    Thing thing;  // where Crowded
};

// A foot is a room square off the room's edge, with nothing on it or on the eight squares round it.
// `own` is the duct whose vent it is, where that is already in the dungeon.
[[nodiscard]] std::optional<VentFootFault> vent_foot_fault(const Dungeon& dungeon, const Occupancy& occupancy,
                                                           Square foot, DuctId own = {});

struct AmbushSiteFault {
    enum class Kind : std::uint8_t { LiftRoom, Pack, OtherAmbush };
    Kind kind = Kind::LiftRoom;
    PackId pack;
    DuctId other;
};

// Which rooms may take an ambush: not the lift's, and none that has a pack or another ambush.
class AmbushSites {
public:
    // Counts the dungeon's packs, but none of its ambushes: take() each one in turn. `rooms` must outlive this.
    AmbushSites(const Dungeon& dungeon, const Rooms& rooms);

    [[nodiscard]] std::optional<AmbushSiteFault> fault(RoomId room) const;
    void take(RoomId room, DuctId ambush);

private:
    const Rooms* rooms_;
    std::vector<PackId> packs_;
    std::vector<DuctId> ambushes_;
};

}  // namespace deadfall
