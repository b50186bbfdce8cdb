#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "libgen/io/document.hpp"

// A path in, whichever kind of file it is out.
namespace deadfall {

enum class FileKind : std::uint8_t {
    Unknown,  // not ours, or too malformed to tell
    Dungeon,  // as JSON, as a sheet or as a Tiled map
    Battlefield,
    Heightmap,
    Mission,
    Scenario,
    Snapshot,
    DungeonRecipe,
    BattlefieldRecipe,
    Sweep,
    Kit,
};

// With its article: "a dungeon".
[[nodiscard]] std::string_view name_of(FileKind kind);

// Whether files with this extension, such as ".json", hold maps or other text that deadfall reads.
[[nodiscard]] bool is_text_extension(std::string_view extension);

struct OpenedFile {
    FileKind kind = FileKind::Unknown;
    Document document;  // of a heightmap, only `path` is set, and `text` if it came from memory
    bool is_foreign =
        false;  // a Tiled map with no sign of being a dungeon, whose faults matter only if it was asked for
};

// Goes by content, or for a headerless heightmap by extension. Throws Error only if the file cannot be read.
[[nodiscard]] OpenedFile open_file(const std::string& path);

// The same for bytes in memory, for which `name` stands as the path.
[[nodiscard]] OpenedFile open_bytes(const std::string& name, std::string bytes);

// Whether the file says what it is, or has a key that no other program's JSON is likely to have.
[[nodiscard]] bool is_surely_of_its_kind(const OpenedFile& file);

// For a command that needs a sound file of one of these kinds: throws an Error for any other, and for a fault of
// syntax.
void require_kind(const OpenedFile& file, std::initializer_list<FileKind> kinds);
// open_file(), then require_kind().
[[nodiscard]] OpenedFile open_file(const std::string& path, std::initializer_list<FileKind> kinds);

}  // namespace deadfall
