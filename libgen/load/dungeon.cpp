#include "libgen/load/dungeon.hpp"

#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/tiled/tiled.hpp"
#include "libgen/load/file_kind.hpp"

namespace deadfall {

DungeonFile read_dungeon_file(Document document) {
    DungeonFile file{.document = std::move(document)};
    if (file.document.parsed) file.dungeon = read_dungeon(file.document.root, file.document.path, file.diagnostics);
    return file;
}

DungeonFile load_dungeon(const std::string& path) {
    return load_dungeon(open_file(path, {FileKind::Dungeon}).document);
}

DungeonFile load_dungeon(Document document) {
    DungeonFile file = read_dungeon_file(std::move(document));
    if (has_errors(file.diagnostics)) name_tiled_places(file.document, file.diagnostics);
    throw_if_errors(file.document, file.diagnostics);
    return file;
}

}  // namespace deadfall
