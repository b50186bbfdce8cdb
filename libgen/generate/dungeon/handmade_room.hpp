#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libgen/generate/dungeon/dungeon_recipe.hpp"
#include "libgen/io/document.hpp"

namespace deadfall {

// Fills in the room's stamps, or throws an Error with the line and column of the fault.
// The room's packs may use the recipe's monsters.
void read_room_sheet(const Document& document, HandmadeRoom& room, const DungeonRecipe& recipe);
// Throws such an Error if the room, which has been read, has a pack.
void check_safe_room(const Document& document, const HandmadeRoom& room);

// Whether a dungeon file can only be meant as a room: it has a door place and no start.
[[nodiscard]] bool is_handmade_room(const Json& root);
// Reports what read_room_sheet() would refuse under any recipe. Monsters and the room's role are the recipe's.
void check_handmade_room(const Document& document, Diagnostics& out);

}  // namespace deadfall
