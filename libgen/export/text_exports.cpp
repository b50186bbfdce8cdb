// A map as JSON, or a dungeon as a sheet or a Tiled map.
#include <fmt/core.h>

#include "libgen/core/error.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"
#include "libgen/dungeon/tiled/tiled.hpp"
#include "libgen/export/map_export.hpp"
#include "libgen/io/files.hpp"
#include "libgen/load/battlefield.hpp"

namespace deadfall {
namespace {

// The map's tree, with the files that it names as seen from `path`.
Json tree_at(const ExportedMap& map, const std::string& path) {
    if (map.dungeon == nullptr) return map_json_for(*map.battlefield, path);
    Json written = dungeon_json(*map.dungeon, path);
    if (map.dungeon_file == nullptr) return written;
    Json root = map.dungeon_file->root;
    for (const JsonMember& monster : written["monsters"].members()) {
        if (monster.value.has("mesh")) root.find("monsters")->find(monster.key)->set("mesh", monster.value["mesh"]);
    }
    return root;
}

// No map is written that deadfall could not open again.
Document readable(const std::string& path, std::string text, Document (*parse)(std::string, std::string)) {
    if (text.size() > limits::json_bytes) {
        throw Error(fmt::format("{}: the map would take {} bytes, past the limit of {} MiB for reading it back", path,
                                text.size(), limits::json_bytes >> 20U),
                    "make the map smaller");
    }
    Document read_back = parse(path, std::move(text));
    if (has_errors(read_back.diagnostics)) {
        throw Error(fmt::format("{}: the map could not be read back: {}", path, read_back.diagnostics.front().message),
                    read_back.diagnostics.front().help);
    }
    return read_back;
}

}  // namespace

void export_json(MapExport& job, const std::string& path, const ByteSink& sink) {
    sink(readable(path, json_text(tree_at(job.map, path)), parse_json).text);
}

void export_sheet(MapExport& job, const std::string& path, const ByteSink& sink) {
    std::string text = sheet_text(tree_at(job.map, path));
    const Document* source = job.map.made_from != nullptr ? job.map.made_from : job.map.dungeon_file;
    if (source != nullptr) text = with_comments_of(*source, text);
    sink(readable(path, std::move(text), parse_sheet).text);
}

void export_tiled(MapExport& job, const std::string& path, const ByteSink& sink) {
    Json dungeon = tree_at(job.map, path);
    // A file's floors may differ in size, and the model's are filled out with rock.
    dungeon.set("floors", dungeon_json(*job.map.dungeon)["floors"]);
    const std::string picture = with_extension(path, export_format_of(path, MapKinds::Dungeons).companion);
    const TiledSyntax syntax = extension_of(path) == ".tmx" ? TiledSyntax::Xml : TiledSyntax::Json;
    const Document read_back = readable(
        path, tiled_map_text(dungeon, file_name_of(picture), syntax),
        [](std::string name, std::string text) { return parse_tiled_map(std::move(name), std::move(text)).document; });
    for (const JsonMember& member : dungeon.members()) {
        if (read_back.root[member.key] == member.value) continue;
        throw Error(
            fmt::format("{}: {} would not come back the same from a Tiled map", printable(path), ticked(member.key)),
            "mend what `deadfall validate` finds there, such as two ducts with one id");
    }
    sink(read_back.text);
}

}  // namespace deadfall
