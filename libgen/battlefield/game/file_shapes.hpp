#pragma once

#include "libgen/battlefield/game/game.hpp"

// The tables of a game's files, less the keys that its data lists. Only the game's names are set when they are made.
namespace deadfall {

[[nodiscard]] Shape make_map_shape(const Game& game);
[[nodiscard]] Shape make_mission_shape(const Game& game);

}  // namespace deadfall
