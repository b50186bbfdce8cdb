#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "libgen/io/json.hpp"

// The tileset of the maps that deadfall writes.
namespace deadfall::tiled {

// In the order of their ids. Each of the last four is the first of four, one for each of four_steps.
// A new tile goes last, since saved maps share a picture that is written again.
enum class OwnTile : std::uint8_t {
    Rock,
    Room,
    Corridor,
    DoorAcrossX,
    DoorAcrossZ,
    Lift,
    Furniture,
    Chest,
    Start,
    Goal,
    Key,
    Lock,
    Lever,
    LeverLock,
    Pack,
    Drop,
    SecretDoor,
    Vent,
    Shaft,
    RoomName,
    OneWay,                        // by the side that it opens from
    Shortcut = OneWay + 4,         // the same
    Stairs = Shortcut + 4,         // by the side that it rises towards
    StairsFromAbove = Stairs + 4,  // the same. It is only decor, on the floor that the flight leads up to
};

inline constexpr int own_tile_count = static_cast<int>(OwnTile::StairsFromAbove) + 4;
inline constexpr int own_tile_columns = 4;
// Sixteen pixels to the metre, at the default size of a square.
inline constexpr int own_tile_px = 48;
inline constexpr std::uint32_t own_background = 0x30363f;
// Tiled makes this colour clear. It is all but that of a room, into which the soft edges of the symbols then blend.
inline constexpr std::uint32_t own_clear_colour = 0xf4eee2;

constexpr int gid_of(OwnTile tile, std::size_t side = 0) { return static_cast<int>(tile) + static_cast<int>(side) + 1; }

// As a map embeds it.
[[nodiscard]] Json own_tileset(const std::string& picture);

}  // namespace deadfall::tiled
