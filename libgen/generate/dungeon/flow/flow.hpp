#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"

// What leads to what in a dungeon, with no geometry. A designer writes one, or the generator draws one from patterns.
namespace deadfall {

struct HandmadeRoom;
struct Stamp;

struct FlowRoom {
    static constexpr int any_floor = -1000;

    std::string id;    // empty in a drawn flow, whose rooms are named after their roles
    std::string role;  // empty to have one drawn
    int floor = any_floor;
    std::vector<std::string> keys;
    std::vector<std::string> levers;
    const HandmadeRoom* handmade = nullptr;
    std::span<const Stamp> stamps;  // the shapes that it may take, from the smallest

    // Of a drawn flow, for adding to it.
    int zone = 0;         // the same for rooms that plain corridors join
    bool closed = false;  // no more links may be added
};
using FlowRoomId = Id<FlowRoom>;

// A recipe does not write lift links: they follow from the rooms of role `lift`.
enum class LinkBy : std::uint8_t { Corridor, Drop, Duct, Lift };

struct FlowLink {
    FlowRoomId from;
    FlowRoomId to;
    LinkBy by = LinkBy::Corridor;
    std::string key;
    std::string lever;
    std::optional<DoorKind> door;
    bool optional = false;  // of a lock: the flow leads round it
    int width = 1;          // of its corridor, in squares
    bool avenue = false;    // a long straight corridor is wanted

    [[nodiscard]] bool is_locked() const { return !key.empty() || !lever.empty(); }
    // Such a link has a door at its `from` end, which carries the lock and the kind.
    [[nodiscard]] bool is_gated() const { return is_locked() || door.has_value(); }
    [[nodiscard]] bool is_plain() const { return by == LinkBy::Corridor && !is_gated(); }
    [[nodiscard]] bool touches(FlowRoomId room) const { return from == room || to == room; }
    [[nodiscard]] FlowRoomId other_than(FlowRoomId room) const { return from == room ? to : from; }
};
using FlowLinkId = Id<FlowLink>;

struct Flow {
    std::vector<FlowRoom> rooms;
    std::vector<FlowLink> links;
    std::vector<std::string> used_up;  // ids of keys
    FlowRoomId start;
    FlowRoomId goal;

    [[nodiscard]] FlowRoom& operator[](FlowRoomId room) { return rooms[room.index()]; }
    [[nodiscard]] const FlowRoom& operator[](FlowRoomId room) const { return rooms[room.index()]; }
    [[nodiscard]] FlowLink& operator[](FlowLinkId link) { return links[link.index()]; }
    [[nodiscard]] const FlowLink& operator[](FlowLinkId link) const { return links[link.index()]; }

    // By room: the rooms that a link joins it to, either way, once for each link.
    [[nodiscard]] std::vector<std::vector<FlowRoomId>> neighbours() const {
        std::vector<std::vector<FlowRoomId>> lists(rooms.size());
        for (const FlowLink& link : links) {
            lists[link.from.index()].push_back(link.to);
            lists[link.to.index()].push_back(link.from);
        }
        return lists;
    }
};

}  // namespace deadfall
