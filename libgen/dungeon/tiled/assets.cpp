#include "libgen/dungeon/tiled/assets.hpp"

#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/dungeon/tiled/properties.hpp"
#include "libgen/dungeon/tiled/reading.hpp"
#include "libgen/dungeon/tiled/tmx.hpp"
#include "libgen/io/document.hpp"
#include "libgen/io/files.hpp"

namespace deadfall::tiled {
namespace {

constexpr std::int64_t last_tile_number = Gid{~0U}.number();

Vec2 anchor_named(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") return {0, 1};
    const auto share = [](bool at_start, bool at_end) { return at_start ? 0 : (at_end ? 1 : 0.5); };
    return {share(alignment.ends_with("left"), alignment.ends_with("right")),
            share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

Tileset tileset_of(const Json& tree) {
    Tileset tileset{tree["name"].text(),
                    anchor_named(tree["objectalignment"].text()),
                    {number_in(tree, "tilewidth"), number_in(tree, "tileheight")}};
    for (const Json& tile : tree["tiles"].items()) {
        const auto id = static_cast<std::uint32_t>(integer_in(tile, "id", 0, last_tile_number));
        tileset.tiles[id] = {class_of(tile), fields_of(tile)};
    }
    return tileset;
}

// A fault in another file is shown where the map names that file.
Fault in_other_file(Fault fault, std::string_view what, const Json& name) {
    fault.span = name.span();
    return within(fmt::format("the {} {}", what, ticked(name.text())), std::move(fault));
}

}  // namespace

FoundTile find_tile(const TilesetTable& tilesets, Gid gid, Span span) {
    static const TileInfo plain;
    auto holder = tilesets.upper_bound(gid.number());
    if (holder == tilesets.begin()) throw damaged(span, fmt::format("tile {} is in no tileset", gid.number()));
    const auto& [first, tileset] = *--holder;
    const auto info = tileset->tiles.find(gid.number() - first);
    return {tileset, gid.number() - first, info == tileset->tiles.end() ? &plain : &info->second};
}

Assets::Assets(const Json& map, std::string map_path) : map_path_(std::move(map_path)) {
    for (const Json& entry : map["tilesets"].items()) add_tileset(map_tilesets_, entry, map_path_);
}

Json Assets::read_tree(const std::string& path, std::string_view type) {
    const std::string help = "put it where the map says, or open the map in Tiled and locate it there";
    if (!is_file(path)) throw Fault{rule_id::tiled_map, {}, "there is no file " + printable(path), help};
    std::string text;
    try {
        text = read_file(path, limits::json_bytes, "a tileset or a template");
    } catch (const Error& error) {
        throw Fault{rule_id::tiled_map, {}, error.what(), help};
    }
    bytes_read_ += text.size();
    if (bytes_read_ > limits::json_bytes) {
        throw too_large({}, fmt::format("the map's files are past the limit of {} MiB", limits::json_bytes >> 20U));
    }
    Json tree;
    if (is_xml(text)) {
        tree = tree_of_xml(text);
    } else if (Document json = parse_json(path, std::move(text)); json.parsed) {
        tree = std::move(json.root);
    } else {
        throw damaged({}, located_message(json, json.diagnostics.front()));
    }
    if (tree["type"] != type) throw Fault{rule_id::tiled_map, {}, fmt::format("this file is no {}", type), help};
    return tree;
}

void Assets::add_tileset(TilesetTable& table, const Json& entry, const std::string& from) {
    const auto first = static_cast<std::uint32_t>(integer_in(entry, "firstgid", 1, last_tile_number, 1));
    const Json& source = entry["source"];
    const std::string path = source.text().empty() ? "" : beside(from, source.text());
    auto found = by_path_.find(path);
    if (path.empty()) {
        found = by_path_.emplace(path, tileset_of(entry));
    } else if (found == by_path_.end()) {
        try {
            found = by_path_.emplace(path, tileset_of(read_tree(path, "tileset")));
        } catch (Fault& fault) {
            throw in_other_file(std::move(fault), "tileset", source);
        }
    }
    table[first] = &found->second;
}

const ObjectTemplate& Assets::object_template(const Json& name) {
    if (const auto found = templates_.find(name.text()); found != templates_.end()) return found->second;
    try {
        const std::string path = beside(map_path_, name.text());
        const Json tree = read_tree(path, "template");
        ObjectTemplate read{tree["object"], fields_of(tree["object"])};
        if (tree.has("tileset")) add_tileset(read.tilesets, tree["tileset"], path);
        return templates_[name.text()] = std::move(read);
    } catch (Fault& fault) {
        throw in_other_file(std::move(fault), "template", name);
    }
}

}  // namespace deadfall::tiled
