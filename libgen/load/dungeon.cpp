#include "libgen/load/dungeon.hpp"

#include "libgen/dungeon/dungeon_json.hpp"
#include "libgen/load/file_kind.hpp"

namespace deadfall {

DungeonFile read_dungeon_file(Document document) {
    DungeonFile file{.document = std::move(document)};
    if (file.document.parsed) file.dungeon = read_dungeon(file.document.root, file.document.path, file.diagnostics);
    return file;
}

DungeonFile load_dungeon(const std::string& path) {
    DungeonFile file = read_dungeon_file(open_file(path, {FileKind::Dungeon}).document);
    throw_if_errors(file.document, file.diagnostics);
    return file;
}

}  // namespace deadfall
