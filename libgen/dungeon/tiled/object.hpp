#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "libgen/dungeon/square.hpp"
#include "libgen/dungeon/tiled/assets.hpp"
#include "libgen/dungeon/tiled/layers.hpp"

namespace deadfall::tiled {

// An object with all that it takes from its template and its tile, or else a tile that is painted in place of one.
// Places and sizes are in squares, from the dungeon's corner.
struct MapObject {
    std::int64_t id = 0;
    std::string class_name;
    std::string name;
    Json fields = Json::object();
    std::string label;  // for messages: "layer `floor 0/objects`, object 12 `brass`"
    Span span;
    int floor = 0;
    Vec2 centre;
    Vec2 size;                 // before it is turned
    std::vector<Vec2> points;  // of a polyline
    std::size_t polygon_corners = 0;
    double rotation_degrees = 0;
    Gid gid;
    bool is_text = false;
    bool is_painted = false;

    [[nodiscard]] Square square_at(Vec2 point) const;
    [[nodiscard]] Square square() const { return square_at(centre); }
    // Both throw Fault unless it is turned by whole right angles. `side` is "+x" or the like, on the unturned object.
    [[nodiscard]] Vec2 turned_size() const;
    [[nodiscard]] std::optional<std::size_t> turned_side(const Json& side) const;
};

// How a map's pixels become a dungeon's squares.
struct Frame {
    Vec2 tile_size_px;
    Cell origin;  // the tile that is square 0, 0
};

// Throws Fault.
[[nodiscard]] MapObject read_object(const Json& tree, const Layer& layer, const Frame& frame, Assets& assets);

}  // namespace deadfall::tiled
