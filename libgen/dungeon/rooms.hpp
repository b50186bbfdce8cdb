#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"

namespace deadfall {

// A four-connected patch of room and lift squares.
struct Room {
    Square first;  // its first square in reading order
    Cell min;      // bounds, inclusive
    Cell max;
    int square_count = 0;
    bool has_lift = false;
    Id<RoomName> name;              // the first entry of Dungeon::rooms that lies in it, if any does
    std::size_t squares_begin = 0;  // into Rooms::squares
};

using RoomId = Id<Room>;

struct Rooms {
    std::vector<Room> list;  // by floor, and then by first square
    SquareGrid<RoomId> grid;
    std::vector<Square> squares;  // of every room, one room after another

    // Not valid where the square is in no room.
    [[nodiscard]] RoomId at(Square square) const { return grid.value_or(square, {}); }
    [[nodiscard]] const Room& operator[](RoomId id) const { return list[id.index()]; }
    [[nodiscard]] std::span<const Square> squares_of(RoomId id) const {
        const Room& room = (*this)[id];
        return std::span(squares).subspan(room.squares_begin, static_cast<std::size_t>(room.square_count));
    }
};

[[nodiscard]] Rooms find_rooms(const Dungeon& dungeon);

// For messages: "the room `hall`", or "the room at [9, 0, 1]".
[[nodiscard]] std::string room_text(const Dungeon& dungeon, const Room& room);

}  // namespace deadfall
