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

// JSON or a sheet. Keeps going past faults, and throws Error only if the file cannot be read at all.
[[nodiscard]] DungeonFile read_dungeon_file(const std::string& path);
// The same, for a file that is already parsed.
[[nodiscard]] DungeonFile read_dungeon_file(Document document);

// For commands that need a well-formed file: throws Error at its first fault. The design is not checked, so a
// duct may still be broken, a monster unknown or the goal out of reach.
[[nodiscard]] DungeonFile load_dungeon(const std::string& path);

}  // namespace deadfall
