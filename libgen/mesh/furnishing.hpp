#pragma once

#include <cstddef>

#include "libgen/mesh/shell.hpp"

// What stands in a dungeon's squares. No piece leaves the room that the walker allowed for it.
namespace deadfall {

void add_furniture(const Dungeon& dungeon, std::size_t index, NodeId parent, SceneBuilder& builder);

// Each adds the kit's piece to the thing's marker, if there is such a piece.
void add_key_piece(const Dungeon& dungeon, Square at, NodeId marker, SceneBuilder& builder);
// `is_cramped` says that there is furniture near it.
void add_lever_piece(const Dungeon& dungeon, Square at, bool is_cramped, NodeId marker, SceneBuilder& builder);

}  // namespace deadfall
