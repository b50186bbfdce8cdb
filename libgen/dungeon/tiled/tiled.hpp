#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "libgen/io/document.hpp"

// A dungeon as a map of the Tiled editor, in its JSON (.tmj) or its XML (.tmx). See docs/tiled.md.
namespace deadfall {

// The version of how a dungeon is laid out in a Tiled map, which the map's `deadfall` property gives.
inline constexpr int tiled_format = 1;

// True of any XML, so that what is no map is told so in XML's terms, and of JSON that has a Tiled map's keys.
[[nodiscard]] bool is_tiled_map(const std::string& path, std::string_view text);

struct TiledDocument {
    // Its tree is the dungeon's JSON form, with spans into the map's own text.
    Document document;
    // True of a map that has neither the `deadfall` property nor any tile with the class of a square.
    bool is_foreign = false;
};

// Reads the tilesets and templates that the map names, from beside `path`. Never throws on bad text.
[[nodiscard]] TiledDocument parse_tiled_map(std::string path, std::string text);

// If the document is a Tiled map, starts the message of each finding with the layer and the tile or object that its
// pointer leads to, since a line and a column cannot be looked up in the editor.
void name_tiled_places(const Document& document, Diagnostics& found);

enum class TiledSyntax : std::uint8_t { Json, Xml };

// A map that parse_tiled_map() turns back into `dungeon`: a tree in which read_dungeon() finds no error, and whose
// floors are of one size. `picture` is the path from the map to the picture of its tileset.
[[nodiscard]] std::string tiled_map_text(const Json& dungeon, const std::string& picture, TiledSyntax syntax);

}  // namespace deadfall
