#pragma once

#include <string>
#include <vector>

#include "libgen/generate/dungeon/dungeon_recipe.hpp"
#include "libgen/generate/dungeon/layout/excavation.hpp"

namespace deadfall {

// What the first two stages make: the floors, all that joins and locks them, and what hand-made rooms bring.
struct BareDungeon {
    Dungeon dungeon;             // `rooms` lists only those that came with an id or a role
    std::vector<Square> sealed;  // a square of each hand-made room that may be entered only at its door places
    std::vector<std::vector<std::string>> patterns;  // of a drawn flow: by floor, led by its main one
};

// Every room and link must be dug. The dungeon is `frame`, and has the floors up to the frame's.
[[nodiscard]] BareDungeon carve(const Excavation& site, const DungeonRecipe& recipe, SquareBox frame);

}  // namespace deadfall
