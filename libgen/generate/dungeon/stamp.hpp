#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"

// Room shapes as rows of bits, made once for a recipe, so that trying one on a floor costs an AND for each row.
namespace deadfall {

struct RoomParams;

// A row and the wall on each side of it must fit in one word.
inline constexpr int widest_stamp_squares = 60;

inline constexpr std::array<std::string_view, 8> room_shape_names{"box",   "pillared", "l",    "t",
                                                                  "cross", "round",    "apse", "cave"};

// An index into four_steps.
using Side = unsigned;
constexpr Side opposite(Side side) { return (side + 2) % 4; }
constexpr bool faces_x(Side side) { return side % 2 == 0; }
// How far an offset goes towards a side.
constexpr int along(Cell offset, Side side) { return offset.x * four_steps[side].x + offset.z * four_steps[side].z; }

// Where a square lies along a wall that faces that side.
constexpr int across(Cell cell, Side side) { return faces_x(side) ? cell.z : cell.x; }

// A square in a room's wall from which a way may lead out.
struct Port {
    Side side = 0;
    int at = 0;
};

// The one of `ports`, which must have some, that is nearest to `wanted`.
[[nodiscard]] inline int nearest_port(std::uint64_t ports, int wanted) {
    wanted = std::clamp(wanted, 0, widest_stamp_squares);
    const int up = std::countr_zero(ports >> wanted);
    const int down = std::countl_zero(ports << (63 - wanted));
    return up <= down ? wanted + up : wanted - down;
}

// A box, and the squares along each of its sides from which a way may lead out.
struct StampOutline {
    int width = 0;
    int depth = 0;
    std::array<std::uint64_t, 4> ports{};  // by Side; a bit is z on the sides that face along x, and otherwise x
    std::array<int, 4> middle{};           // the port that looks best, where a side has any

    // The square inside the box that the port leads out of.
    [[nodiscard]] Cell port_square(Side side, int port) const {
        if (faces_x(side)) return {side == 0 ? width - 1 : 0, port};
        return {port, side == 1 ? depth - 1 : 0};
    }
};

struct Stamp {
    StampOutline outline;
    int squares = 0;
    Cell heart;                       // where the lift, a key or the goal stands
    std::vector<std::uint64_t> rows;  // bit x of row z
    std::vector<std::uint64_t> halo;  // the room with its walls, from (-1, -1)
    // Of a hand-made room: its squares, and all that it brings, as a dungeon whose one floor is its box.
    std::shared_ptr<const Dungeon> contents;
    std::vector<std::uint64_t> clear;  // as `rows`: the room squares that nothing stands on

    // How many ways can lead out at once.
    [[nodiscard]] int most_ways() const;
};

// One of the eight ways to turn and mirror a room.
struct Turn {
    static constexpr std::size_t count = 8;
    bool flips_x;
    bool flips_z;
    bool swaps;  // x for z, after the flips

    explicit Turn(std::size_t which) : flips_x(which % 2 == 1), flips_z(which / 2 % 2 == 1), swaps(which / 4 == 1) {}
    // Where a square goes, within or beside a box of `size`.
    [[nodiscard]] Cell of(Cell cell, Cell size) const {
        const Cell flipped{flips_x ? size.x - 1 - cell.x : cell.x, flips_z ? size.z - 1 - cell.z : cell.z};
        return swaps ? Cell{flipped.z, flipped.x} : flipped;
    }
};

template <typename T>
[[nodiscard]] Grid<T> turned(const Grid<T>& picture, Turn turn) {
    const Cell size{picture.width(), picture.height()};
    Grid<T> result(turn.swaps ? size.z : size.x, turn.swaps ? size.x : size.z);
    for (int z = 0; z < size.z; ++z) {
        for (int x = 0; x < size.x; ++x) result[turn.of({x, z}, size)] = picture[{x, z}];
    }
    return result;
}

// `picture` is 1 on the room's squares, which touch all four of its edges. Ports are where a door looks right.
[[nodiscard]] Stamp stamp_of(const Grid<std::uint8_t>& picture);
// A pillared hall with space in its walls for that many ways.
[[nodiscard]] Stamp hub_stamp(int ways);
// Replaces the ports of one side.
void set_ports(StampOutline& outline, Side side, std::uint64_t ports);

// Each list runs from the smallest to the largest.
struct StampPools {
    std::vector<Stamp> closets;
    std::vector<Stamp> rooms;
    std::vector<Stamp> halls;
};

// The longest side that an ordinary room may have on a floor whose shorter side is `floor_side`.
[[nodiscard]] constexpr int longest_room_side(int floor_side) { return floor_side / 4; }
[[nodiscard]] StampPools make_stamp_pools(const RoomParams& params, int floor_side);

}  // namespace deadfall
