#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "libgen/core/geometry.hpp"
#include "libgen/dungeon/tiled/tile_data.hpp"

// The tilesets and object templates of a map, whether they are in it or in files of their own.
namespace deadfall::tiled {

struct TileInfo {
    std::string class_name;
    Json fields = Json::object();  // which an object made of the tile inherits
};

struct Tileset {
    std::string name;
    Vec2 anchor{0, 1};  // the point of a tile object that its x and y give, as shares of its size
    Vec2 tile_size_px;
    std::map<std::uint32_t, TileInfo> tiles;  // by id; only those that have a class or properties
};

struct FoundTile {
    const Tileset* tileset = nullptr;
    std::uint32_t id = 0;
    const TileInfo* info = nullptr;  // never null
};

// The tilesets of one map or template, by the first gid of each.
using TilesetTable = std::map<std::uint32_t, const Tileset*>;

// Throws Fault if no tileset has the tile.
[[nodiscard]] FoundTile find_tile(const TilesetTable& tilesets, Gid gid, Span span);

struct ObjectTemplate {
    Json object;
    Json fields;
    TilesetTable tilesets;
};

// Reads each file once, and owns what it has read. Everything throws Fault.
class Assets {
public:
    Assets(const Json& map, std::string map_path);
    Assets(const Assets&) = delete;
    Assets& operator=(const Assets&) = delete;

    [[nodiscard]] const TilesetTable& tilesets() const { return map_tilesets_; }
    // `name` is the value of an object's `template`.
    [[nodiscard]] const ObjectTemplate& object_template(const Json& name);

private:
    Json read_tree(const std::string& path, std::string_view type);
    // `entry` stands in the file at `from`.
    void add_tileset(TilesetTable& table, const Json& entry, const std::string& from);

    std::string map_path_;
    std::size_t bytes_read_ = 0;
    std::multimap<std::string, Tileset> by_path_;  // those within a file are under the empty path
    std::map<std::string, ObjectTemplate> templates_;
    TilesetTable map_tilesets_;
};

}  // namespace deadfall::tiled
