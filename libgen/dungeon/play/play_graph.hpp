#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"
#include "libgen/dungeon/link_kind.hpp"

// All that decides where a party can get to, with no squares: zones, and directed links between them. Within a zone
// the party goes anywhere. A door that is locked, one-way or secret is a zone of its own, and so is a key's square.
namespace deadfall {

struct PlayZone;
struct PlayLink;
using PlayZoneId = Id<PlayZone>;
using PlayLinkId = Id<PlayLink>;

struct PlayZone {
    std::vector<LockId> locks;    // each must be open for the party to enter
    std::vector<KeyId> keys;      // taken on entering
    std::vector<LeverId> levers;  // may be thrown from here
    SpecialDoorId door;           // valid where the zone is one of `doors`
    bool goal = false;
};

struct PlayLink {
    PlayZoneId from;
    PlayZoneId to;
    LinkKind kind = LinkKind::Walk;
    std::size_t index = 0;  // of the stairs, duct or drop; for a walk out of a locked door, the side that it leaves by
    bool wrong_side = false;  // `to` is a shortcut, which this enters only once it has been opened
};

// One step of a play: along a link, or else a throw of a lever.
struct PlayMove {
    PlayLinkId link;
    LeverId lever;
};

using Play = std::vector<PlayMove>;

// What stands in a way between two zones. With neither member set it is open.
struct PlayBarrier {
    std::vector<Lock> locks;
    std::optional<DoorKind> door;  // opens from the way's `from`
};

// The four lists of things are a dungeon's own, in its order. The search reads none of their squares.
struct PlayGraph {
    std::vector<PlayZone> zones;
    std::vector<PlayLink> links;
    PlayZoneId start;
    std::vector<Key> keys;
    std::vector<Lock> locks;
    std::vector<Lever> levers;
    std::vector<SpecialDoor> doors;

    [[nodiscard]] const PlayZone& operator[](PlayZoneId id) const { return zones[id.index()]; }
    [[nodiscard]] PlayZone& operator[](PlayZoneId id) { return zones[id.index()]; }
    [[nodiscard]] const PlayLink& operator[](PlayLinkId id) const { return links[id.index()]; }

    [[nodiscard]] std::vector<PlayZoneId> goal_zones() const;

    // These build a graph of rooms that have not been laid out.
    PlayZoneId add_zone();
    // The party may pass through the room and leave the key lying, as it can in a real one.
    KeyId add_key(PlayZoneId room, std::string id, bool used_up);
    // Likewise the play ends only if the party chooses to walk to the goal.
    void add_goal(PlayZoneId room);
    LeverId add_lever(PlayZoneId room, std::string id);
    // Both ways, unless it is a drop or its door says otherwise. The barrier stands on the side of `from`.
    // Its locks go to the end of `locks`, and its door to the end of `doors`.
    void add_way(PlayZoneId from, PlayZoneId to, const PlayBarrier& barrier = {}, LinkKind kind = LinkKind::Walk,
                 std::size_t index = 0);
};

}  // namespace deadfall
