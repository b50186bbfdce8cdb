#pragma once

#include <string>

#include "libgen/dungeon/dungeon.hpp"
#include "libgen/io/document.hpp"

namespace deadfall {

struct DungeonFile {
    Document document;
    Dungeon dungeon;
    Diagnostics diagnostics;  // the reader's; those of syntax are the document's
};

// From parsed JSON, a sheet or a Tiled map. Keeps going past faults.
[[nodiscard]] DungeonFile read_dungeon_file(Document document);

// For commands that need a well-formed file: throws Error at its first fault, or if it is of another kind. The design
// is not checked, so a duct may still be broken, a monster unknown or the goal out of reach.
[[nodiscard]] DungeonFile load_dungeon(const std::string& path);
[[nodiscard]] DungeonFile load_dungeon(Document document);

}  // namespace deadfall
