// The table of export formats. A new one is a file in this folder that defines its writer, and a row here.
#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/export/map_export.hpp"
#include "libgen/io/files.hpp"

namespace deadfall {

using Exporter = void(MapExport& job, const std::string& path, const ByteSink& sink);
Exporter export_json, export_sheet, export_overview, export_obj, export_mtl, export_glb, export_heights, export_page,
    export_dot, export_tiled, export_tileset_picture;

namespace {

constexpr ExportFormat export_formats[] = {
    {".json", MapKinds::Both, Seal::None, export_json},
    {".png", MapKinds::Both, Seal::PngChunk, export_overview},
    {".obj", MapKinds::Both, Seal::HashComment, export_obj, ".mtl"},
    {".mtl", MapKinds::Both, Seal::HashComment, export_mtl},
    {".glb", MapKinds::Both, Seal::GlbTail, export_glb},
    {".html", MapKinds::Both, Seal::MarkupComment, export_page},
    {".sheet", MapKinds::Dungeons, Seal::None, export_sheet},
    {".tmj", MapKinds::Dungeons, Seal::None, export_tiled, ".tiles.png"},
    {".tmx", MapKinds::Dungeons, Seal::None, export_tiled, ".tiles.png"},
    {".tiles.png", MapKinds::Dungeons, Seal::PngChunk, export_tileset_picture},
    {".dot", MapKinds::Dungeons, Seal::SlashComment, export_dot},
    {".height.png", MapKinds::Battlefields, Seal::None, export_heights},
    {".r16", MapKinds::Battlefields, Seal::None, export_heights},
    {".r32", MapKinds::Battlefields, Seal::None, export_heights},
    {".asc", MapKinds::Battlefields, Seal::None, export_heights},
};

bool suits(const ExportFormat& format, MapKinds kinds) {
    return format.kinds == MapKinds::Both || format.kinds == kinds;
}

}  // namespace

std::vector<std::string_view> export_suffixes(MapKinds kinds) {
    std::vector<std::string_view> suffixes;
    for (const ExportFormat& format : export_formats) {
        if (suits(format, kinds)) suffixes.push_back(format.suffix);
    }
    return suffixes;
}

const ExportFormat& export_format_of(const std::string& path, MapKinds kinds) {
    const std::string name = lower_case(path);
    const ExportFormat* best = nullptr;
    for (const ExportFormat& format : export_formats) {
        if (name.ends_with(format.suffix) && (best == nullptr || format.suffix.size() > best->suffix.size())) {
            best = &format;
        }
    }
    if (best != nullptr && suits(*best, kinds)) return *best;
    std::string refusal = kinds == MapKinds::Dungeons ? "a dungeon" : "a battlefield";
    refusal += " cannot be written as that kind of file";
    if (best != nullptr) refusal += kinds == MapKinds::Dungeons ? ", which holds heights" : ", which is for dungeons";
    throw Error(printable(path) + ": " + refusal,
                "the extension picks the format: use " + listed(export_suffixes(kinds), "or"));
}

std::vector<std::string> with_companions(std::vector<std::string> paths, MapKinds kinds) {
    const std::size_t named = paths.size();
    for (std::size_t index = 0; index < named; ++index) {
        const std::string_view suffix = export_format_of(paths[index], kinds).companion;
        if (suffix.empty()) continue;
        const std::string companion = with_extension(paths[index], suffix);
        const auto is_it = [&](const std::string& other) { return same_file(other, companion); };
        if (std::ranges::none_of(paths, is_it)) paths.push_back(companion);
    }
    return paths;
}

void MapExport::write(const std::string& path, const ByteSink& sink) {
    const ExportFormat& format =
        export_format_of(path, map.dungeon != nullptr ? MapKinds::Dungeons : MapKinds::Battlefields);
    write_sealed(format.seal, sink, [&](const ByteSink& body) { format.write(*this, path, body); });
}

}  // namespace deadfall
