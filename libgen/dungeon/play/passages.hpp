#pragma once

#include <cstddef>
#include <string_view>

#include "libgen/dungeon/dungeon.hpp"

namespace deadfall {

// Calls `visit` with the cell of every square of one kind. The library's search for a byte passes over the rest
// many times faster than a test of each square would.
template <typename Visit>
void for_each_tile(const Grid<Tile>& tiles, Tile tile, Visit visit) {
    const std::string_view squares(reinterpret_cast<const char*>(tiles.values().data()), tiles.values().size());
    const auto mark = static_cast<char>(tile);
    for (std::size_t at = squares.find(mark); at != std::string_view::npos; at = squares.find(mark, at + 1)) {
        visit(tiles.cell_at(at));
    }
}

// The open squares that are in no room: doors, and then corridors.
template <typename Visit>
void for_each_passage(const Grid<Tile>& tiles, Visit visit) {
    for_each_tile(tiles, Tile::Door, visit);
    for_each_tile(tiles, Tile::Corridor, visit);
}

}  // namespace deadfall
