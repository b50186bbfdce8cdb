#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/dungeon/tiled/dungeon_tree.hpp"
#include "libgen/dungeon/tiled/properties.hpp"
#include "libgen/dungeon/tiled/reading.hpp"
#include "libgen/dungeon/tiled/tiled.hpp"
#include "libgen/dungeon/tiled/tmx.hpp"
#include "libgen/io/files.hpp"

namespace deadfall {
namespace tiled {
namespace {

bool has_keys_of_a_map(const Json& root) {
    return root["layers"].is_list() && root.has("tilesets") && !root.has("kind");
}

// The map in the form of a .tmj, whichever it is in. Throws Fault.
Json map_tree(const Document& document) {
    Json map = is_xml(document.text) ? Json() : parse_json({}, document.text).root;
    if (has_keys_of_a_map(map)) return map;
    map = tree_of_xml(document.text);
    if (map["type"] == "map") return map;
    throw Fault{rule_id::tiled_map, map.span(),
                fmt::format("this XML holds a {}, and not a Tiled map", ticked(map["type"].text())),
                "give a .tmx or a .tmj; a map finds its tilesets and templates itself"};
}

const Json* marker_of(const Json& map) {
    const std::span<const Json> properties = map["properties"].items();
    const auto found =
        std::ranges::find_if(properties, [](const Json& each) { return each["name"] == marker_property; });
    return found == properties.end() ? nullptr : &*found;
}

void check_version(const Json& marker) {
    const Json& version = marker["value"];
    if (auto refusal = newer_format(Json::object({{"format", version}}), "Tiled dungeon", tiled_format)) {
        throw Fault{refusal->rule, marker["name"].span(), refusal->message, refusal->help};
    }
    if (version.is_integer() && version.integer() >= 1) return;
    throw Fault{rule_id::tiled_map, marker["name"].span(),
                fmt::format("the map's property `{}` is not the number of a format", marker_property),
                fmt::format("make it an int property, with the value {}", tiled_format)};
}

void check_orientation(const Json& map) {
    const Json& orientation = map["orientation"];
    if (orientation == "orthogonal") return;
    throw Fault{rule_id::tiled_map, orientation.span(),
                fmt::format("this map's orientation is {}, and a dungeon is a grid of squares seen from above",
                            ticked(orientation.text())),
                "draw it on a map whose Orientation is Orthogonal"};
}

bool has_a_square(const TilesetTable& tilesets) {
    return std::ranges::any_of(tilesets, [](const auto& entry) {
        return std::ranges::any_of(
            entry.second->tiles, [](const auto& tile) { return square_of_class(tile.second.class_name).has_value(); });
    });
}

void read_map(TiledDocument& read) {
    Document& document = read.document;
    const Json map = map_tree(document);
    const Json* marker = marker_of(map);
    if (marker != nullptr) check_version(*marker);
    read.is_foreign = marker == nullptr;
    check_orientation(map);
    // A map whose tilesets cannot be read may be a dungeon, and must not be passed over.
    read.is_foreign = false;
    Assets assets(map, document.path);
    read.is_foreign = marker == nullptr && !has_a_square(assets.tilesets());
    DungeonTree tree(map, assets, document.diagnostics);
    document.parsed = tree.can_be_checked();
    if (document.parsed) document.root = tree.take_root();
}

}  // namespace
}  // namespace tiled

bool is_tiled_map(const std::string& path, std::string_view text) {
    if (tiled::is_xml(text)) return true;
    if (extension_of(path) == ".tmx" && !trimmed(text).starts_with('{')) return true;
    // The search spares parsing other JSON twice.
    return text.find("\"tilesets\"") != std::string_view::npos &&
           tiled::has_keys_of_a_map(parse_json({}, std::string(text)).root);
}

TiledDocument parse_tiled_map(std::string path, std::string text) {
    TiledDocument read{{.path = std::move(path), .text = std::move(text)}};
    try {
        tiled::read_map(read);
    } catch (tiled::Fault& fault) {
        tiled::add_fault(read.document.diagnostics, std::move(fault));
    }
    return read;
}

// A Document holds only text and a tree, so the map is read once more, and only when there is something to name.
void name_tiled_places(const Document& document, Diagnostics& found) {
    const auto is_unplaced = [](const Diagnostic& finding) { return !finding.span; };
    if (!document.parsed || std::ranges::none_of(found, is_unplaced) || !is_tiled_map(document.path, document.text)) {
        return;
    }
    try {
        const Json map = tiled::map_tree(document);
        tiled::Assets assets(map, document.path);
        Diagnostics told_already;
        const tiled::DungeonTree tree(map, assets, told_already);
        for (Diagnostic& finding : found) {
            if (is_unplaced(finding)) tree.name_place(finding, document.text);
        }
    } catch (const tiled::Fault&) {
        // A tileset has gone since the map was opened. The findings still hold, and keep their lines and columns.
        return;
    }
}

}  // namespace deadfall
