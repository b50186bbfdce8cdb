#pragma once

#include <string>
#include <vector>

#include "libgen/generate/dungeon/dungeon_recipe.hpp"

namespace deadfall {

// Reads `room.file` into `room.stamps`, or throws an Error with the line and column of the fault. Its packs may use
// `monsters`. Returns what the sheet says, as text that comments and line endings do not change.
std::string read_room_sheet(HandmadeRoom& room, const std::vector<Monster>& monsters);

}  // namespace deadfall
