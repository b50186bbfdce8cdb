#pragma once

#include "libgen/battlefield/game/game.hpp"
#include "libgen/core/diagnostic.hpp"
#include "libgen/io/json.hpp"

// The faults that stop a map from being used at all. read_map() reports them.
namespace deadfall {

// Those for which the game will not load the file. Returns whether the grid is usable all the same.
[[nodiscard]] bool report_game_refusals(const Json& root, const Game& game, Diagnostics& out);

// Returns whether the map is within every limit of ours.
[[nodiscard]] bool report_limits_passed(const Json& root, Diagnostics& out);

// The game refuses a structure that it does not have, but ours may be the older list. So this is the lint's error
// alone, and read_map() does not report it.
void report_unknown_structures(const Json& root, const Game& game, Diagnostics& out);

}  // namespace deadfall
