#include "libgen/load/file_kind.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"
#include "libgen/dungeon/tiled/tiled.hpp"
#include "libgen/generate/battlefield/generate.hpp"
#include "libgen/generate/dungeon/generate.hpp"
#include "libgen/io/files.hpp"
#include "libgen/sim/rockfall/scenario.hpp"
#include "libgen/sim/vent/scenario.hpp"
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

// How many of the file's keys are the format's, or slips for them, less how many are not. Keys that any JSON might have
// count neither way.
int likeness(const Json& root, const Shape& shape) {
    constexpr std::array<std::string_view, 8> common{"$schema",     "kind", "format", "name",
                                                     "description", "size", "steps",  "version"};
    std::vector<std::string_view> known;
    for (const Field& field : shape.fields) known.push_back(field.key);
    int score = 0;
    for (const JsonMember& member : root.members()) {
        const bool is_map_size = member.key == "size" && member.value.size() == 2 && member.value.at(0).is_number();
        if (!is_map_size && std::ranges::find(common, member.key) != common.end()) continue;
        score += closest(member.key, known) ? 1 : -1;
    }
    return score;
}

// A recipe needs no `kind`, and a scenario that lacks one must be told so. Neither may pass for someone else's JSON.
FileKind kind_by_keys(const Json& root) {
    const std::array<std::pair<FileKind, const Shape*>, 4> formats{{
        {FileKind::DungeonRecipe, dungeon_recipe_format().shape},
        {FileKind::BattlefieldRecipe, battlefield_recipe_format().shape},
        {FileKind::Scenario, &rockfall_scenario_shape()},
        {FileKind::Scenario, &vent_scenario_shape()},
    }};
    FileKind likest = FileKind::Unknown;
    int best = 0;
    for (const auto& [kind, shape] : formats) {
        if (const int score = likeness(root, *shape); score > best) std::tie(likest, best) = std::pair(kind, score);
    }
    return likest;
}

FileKind kind_of(const Json& root) {
    if (has_any(root, {"seeds"}) && has_any(root, {"totals"})) return FileKind::Sweep;
    if (root["kind"].text() == "kit" && root.has("pieces")) return FileKind::Kit;
    if (const FileKind named = kind_named(root["kind"].text()); named != FileKind::Unknown) return named;
    if (has_any(root, {"grid", "terrain", "spawns", "structures", "rockfall_traps"})) return FileKind::Battlefield;
    if (has_any(root, {"map_path", "player_setup", "ai_setups"})) return FileKind::Mission;
    return root["floors"].at(0).has("rows") ? FileKind::Dungeon : kind_by_keys(root);
}

OpenedFile open_text(const std::string& path, std::string text) {
    if (is_sheet(text) || extension_of(path) == ".sheet")
        return {FileKind::Dungeon, parse_sheet(path, std::move(text))};
    if (is_tiled_map(path, text)) {
        TiledDocument map = parse_tiled_map(path, std::move(text));
        return {FileKind::Dungeon, std::move(map.document), map.is_foreign};
    }
    OpenedFile file{.document = parse_json(path, std::move(text))};
    file.kind = kind_of(file.document.root);
    return file;
}

}  // namespace

std::string_view name_of(FileKind kind) {
    constexpr std::array<std::string_view, 11> names{"no file that deadfall knows",
                                                     "a dungeon",
                                                     "a battlefield map",
                                                     "a heightmap",
                                                     "a mission",
                                                     "a scenario",
                                                     "a snapshot",
                                                     "a dungeon recipe",
                                                     "a battlefield recipe",
                                                     "a sweep result",
                                                     "a kit file"};
    return names.at(static_cast<std::size_t>(kind));
}

bool is_text_extension(std::string_view extension) {
    return extension == ".json" || extension == ".sheet" || extension == ".tmj" || extension == ".tmx";
}

OpenedFile open_file(const std::string& path) {
    if (is_file(path) && looks_like_heightmap(path, read_file_start(path, heightmap_sniff_bytes))) {
        return {FileKind::Heightmap, {.path = path}};
    }
    return open_text(path, read_file(path, limits::json_bytes, "a JSON file, a sheet or a Tiled map"));
}

OpenedFile open_bytes(const std::string& name, std::string bytes) {
    if (bytes.empty()) throw Error(printable(name) + ": there are no bytes to read");
    if (looks_like_heightmap(name, std::string_view(bytes).substr(0, heightmap_sniff_bytes))) {
        return {FileKind::Heightmap, {.path = name, .text = std::move(bytes)}};
    }
    if (bytes.size() > limits::json_bytes) {
        throw Error(fmt::format("{}: {} bytes are past the limit of {} MiB for JSON, a sheet or a Tiled map",
                                printable(name), bytes.size(), limits::json_bytes >> 20U));
    }
    return open_text(name, std::move(bytes));
}

bool is_surely_of_its_kind(const OpenedFile& file) {
    const Json& root = file.document.root;
    if (file.kind == FileKind::Mission) {
        return has_any(root, {"player_setup", "ai_setups", "victory_conditions", "defeat_conditions"});
    }
    if (file.kind != FileKind::Battlefield) return root.has("format") && kind_named(root["kind"].text()) == file.kind;
    constexpr std::array<std::string_view, 14> telling_keys{"coord_system",
                                                            "rockfall_traps",
                                                            "hill_rockfall_caches",
                                                            "max_troops_per_player",
                                                            "undead_zones",
                                                            "firecamps",
                                                            "world_props",
                                                            "time_of_day",
                                                            "rivers",
                                                            "lakes",
                                                            "bridges",
                                                            "fords",
                                                            "forests",
                                                            "roads"};
    const auto is_telling = [&](const JsonMember& member) {
        const Json& first = member.value.at(0);
        return closest(member.key, telling_keys) || (first.has("type") && first.has("x") && first.has("z"));
    };
    return std::ranges::any_of(root.members(), is_telling);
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
