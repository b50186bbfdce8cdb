#include "libgen/load/dungeon.hpp"

#include "libgen/core/limits.hpp"
#include "libgen/dungeon/dungeon_json.hpp"
#include "libgen/dungeon/sheet.hpp"
#include "libgen/io/files.hpp"

namespace deadfall {

DungeonFile read_dungeon_file(Document document) {
    DungeonFile file{.document = std::move(document)};
    if (file.document.parsed) file.dungeon = read_dungeon(file.document.root, file.document.path, file.diagnostics);
    return file;
}

DungeonFile read_dungeon_file(const std::string& path) {
    std::string text = read_file(path, limits::json_bytes, "a dungeon file");
    const bool sheet = is_sheet(text) || extension_of(path) == ".sheet";
    return read_dungeon_file(sheet ? parse_sheet(path, std::move(text)) : parse_json(path, std::move(text)));
}

DungeonFile load_dungeon(const std::string& path) {
    DungeonFile file = read_dungeon_file(path);
    throw_if_errors(file.document, file.diagnostics);
    return file;
}

}  // namespace deadfall
