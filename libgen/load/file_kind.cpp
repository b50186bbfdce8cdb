#include "libgen/load/file_kind.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"
#include "libgen/io/files.hpp"
#include "libgen/terrain/heightmap.hpp"

namespace deadfall {
namespace {

bool has_any(const Json& root, std::initializer_list<std::string_view> keys) {
    return std::any_of(keys.begin(), keys.end(), [&](std::string_view key) { return root.has(key); });
}

// A slip in `kind` still leads to the right reader, which then names the slip.
FileKind kind_named(std::string_view name) {
    constexpr std::array<std::string_view, 6> names{"dungeon",        "scenario",           "snapshot",
                                                    "dungeon-recipe", "battlefield-recipe", "sweep"};
    constexpr std::array kinds{FileKind::Dungeon,       FileKind::Scenario,          FileKind::Snapshot,
                               FileKind::DungeonRecipe, FileKind::BattlefieldRecipe, FileKind::Sweep};
    const auto meant = closest(name, names);
    return meant ? kinds.at(static_cast<std::size_t>(std::find(names.begin(), names.end(), *meant) - names.begin()))
                 : FileKind::Unknown;
}

FileKind kind_of(const Json& root) {
    if (has_any(root, {"seeds"}) && has_any(root, {"totals"})) return FileKind::Sweep;
    if (const FileKind named = kind_named(root["kind"].text()); named != FileKind::Unknown) return named;
    if (has_any(root, {"grid", "terrain", "spawns", "structures", "rockfall_traps"})) return FileKind::Battlefield;
    if (has_any(root, {"map_path", "player_setup", "ai_setups"})) return FileKind::Mission;
    return root["floors"].at(0).has("rows") ? FileKind::Dungeon : FileKind::Unknown;
}

}  // namespace

std::string_view name_of(FileKind kind) {
    constexpr std::array<std::string_view, 10> names{"no file that deadfall knows",
                                                     "a dungeon",
                                                     "a battlefield map",
                                                     "a heightmap",
                                                     "a mission",
                                                     "a scenario",
                                                     "a snapshot",
                                                     "a dungeon recipe",
                                                     "a battlefield recipe",
                                                     "a sweep result"};
    return names.at(static_cast<std::size_t>(kind));
}

OpenedFile open_file(const std::string& path) {
    if (is_file(path) && looks_like_heightmap(path, read_file_start(path, heightmap_sniff_bytes))) {
        return {FileKind::Heightmap, {.path = path}};
    }
    std::string text = read_file(path, limits::json_bytes, "a JSON file or a sheet");
    if (is_sheet(text) || extension_of(path) == ".sheet")
        return {FileKind::Dungeon, parse_sheet(path, std::move(text))};
    OpenedFile file{.document = parse_json(path, std::move(text))};
    file.kind = kind_of(file.document.root);
    return file;
}

void require_kind(const OpenedFile& file, std::initializer_list<FileKind> kinds) {
    throw_if_errors(file.document);
    if (std::find(kinds.begin(), kinds.end(), file.kind) != kinds.end()) return;
    std::vector<std::string_view> wanted;
    for (const FileKind kind : kinds) wanted.push_back(name_of(kind));
    throw Error(fmt::format("{}: this is {}", printable(file.document.path), name_of(file.kind)),
                "give " + listed(wanted, "or"));
}

OpenedFile open_file(const std::string& path, std::initializer_list<FileKind> kinds) {
    OpenedFile file = open_file(path);
    require_kind(file, kinds);
    return file;
}

}  // namespace deadfall
