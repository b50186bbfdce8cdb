// A map as JSON, or a dungeon as a sheet.
#include <fmt/core.h>

#include "libgen/core/error.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"
#include "libgen/export/map_export.hpp"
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
void write_if_readable(const std::string& path, std::string text, Document (*parse)(std::string, std::string),
                       const ByteSink& sink) {
    if (text.size() > limits::json_bytes) {
        throw Error(fmt::format("{}: the map would take {} bytes, past the limit of {} MiB for reading it back", path,
                                text.size(), limits::json_bytes >> 20U),
                    "make the map smaller");
    }
    const Document read_back = parse(path, std::move(text));
    if (has_errors(read_back.diagnostics)) {
        throw Error(fmt::format("{}: the map could not be read back: {}", path, read_back.diagnostics.front().message),
                    read_back.diagnostics.front().help);
    }
    sink(read_back.text);
}

}  // namespace

void export_json(MapExport& job, const std::string& path, const ByteSink& sink) {
    write_if_readable(path, json_text(tree_at(job.map, path)), parse_json, sink);
}

void export_sheet(MapExport& job, const std::string& path, const ByteSink& sink) {
    std::string text = sheet_text(tree_at(job.map, path));
    const Document* source = job.map.made_from != nullptr ? job.map.made_from : job.map.dungeon_file;
    if (source != nullptr) text = with_comments_of(*source, text);
    write_if_readable(path, std::move(text), parse_sheet, sink);
}

}  // namespace deadfall
