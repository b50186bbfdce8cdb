#include "libgen/dungeon/tiled/ground.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/dungeon/tiled/classes.hpp"
#include "libgen/dungeon/tiled/reading.hpp"

namespace deadfall::tiled {
namespace {

constexpr std::size_t most_painted_objects = 10'000;
constexpr std::size_t most_painted_bytes = 4096;

int coordinate_in(const Json& element, std::string_view key, int least) {
    return static_cast<int>(integer_in(element, key, least, farthest_tile));
}

std::string tile_label(const Layer& layer, Cell tile) {
    return fmt::format("{}, tile {},{}", layer.label, tile.x, tile.z);
}

// A `door` tile is a square, and with a `kind` it is an entry of `doors` as well.
bool stands_for_an_object(const TileInfo& info) {
    if (info.class_name == "door") return info.fields.has("kind");
    return info.class_name != "room" && object_class(info.class_name) != nullptr;
}

// An infinite map keeps Tiled's coordinates if it can, so that a square in a message can be found in the editor.
int origin_between(int first, int last) { return first > 0 && last < limits::dungeon_side_squares ? 0 : first; }

}  // namespace

// The tiles in use that do not say what they are. Those of one tileset and one class make one finding.
struct Ground::Unclassed {
    struct Group {
        const Tileset* tileset = nullptr;
        std::string_view class_name;
        std::string first_place;
        Span span;
        std::set<std::uint32_t> ids;
    };
    std::vector<Group> groups;

    void add(const FoundTile& tile, const Block& block, std::size_t index) {
        constexpr std::size_t most_ids = 10'000;
        auto group = std::ranges::find_if(groups, [&](const Group& known) {
            return known.tileset == tile.tileset && known.class_name == tile.info->class_name;
        });
        if (group == groups.end()) {
            if (groups.size() == most_faults) return;
            group = groups.insert(group, {tile.tileset, tile.info->class_name,
                                          tile_label(*block.layer, block.cell_at(index)), block.span});
        }
        if (group->ids.size() < most_ids) group->ids.insert(tile.id);
    }

    static Fault fault_of(const Group& group) {
        constexpr std::size_t most_listed = 8;
        std::vector<std::string> ids;
        for (const std::uint32_t id : group.ids) {
            if (ids.size() < most_listed) ids.push_back(std::to_string(id));
        }
        if (group.ids.size() > most_listed) ids.push_back(fmt::format("{} more", group.ids.size() - most_listed));
        const bool is_one = ids.size() == 1;
        const std::string has = group.class_name.empty()
                                    ? "no class"
                                    : fmt::format("the class {}, which is no kind of square", ticked(group.class_name));
        return {rule_id::tiled_class, group.span,
                fmt::format("{}: in the tileset {}, {} {} {} {}", group.first_place, ticked(group.tileset->name),
                            is_one ? "the tile with id" : "the tiles with ids", listed(ids, "and"),
                            is_one ? "has" : "have", has),
                "in Tiled, choose Edit Tileset, select the tiles, and set Class (Type before Tiled 1.9) to `rock`, "
                "`room`, `corridor`, `door` or `lift`, or to `decor` for a tile that changes nothing"};
    }
};

Cell Ground::Block::cell_at(std::size_t index) const {
    return corner + Cell{static_cast<int>(index) % width, static_cast<int>(index) / width};
}

Ground::Ground(const Json& map, const Layers& layers, const Assets& assets, Diagnostics& out)
    : floors_(static_cast<int>(layers.floors.size())) {
    frame_.tile_size_px = {number_in(map, "tilewidth"), number_in(map, "tileheight")};
    if (frame_.tile_size_px.x < 1 || frame_.tile_size_px.z < 1) throw damaged(map.span(), "its tiles have no size");
    const bool is_infinite = map["infinite"].boolean() || map["infinite"] == "1";
    if (!is_infinite) {
        width_ = coordinate_in(map, "width", 1);
        depth_ = coordinate_in(map, "height", 1);
        measure(map);
    }
    for (const Layer& layer : layers.of_tiles) {
        const Json& tree = *layer.tree;
        try {
            for (const Json& chunk : tree["chunks"].items()) add_block(layer, chunk);
            // An empty layer of an infinite map has no chunk.
            const bool holds_tiles = tree["data"].size() > 0 || !trimmed(tree["data"].text()).empty();
            if (!tree.has("chunks") && (holds_tiles || !is_infinite)) add_block(layer, tree);
        } catch (Fault& fault) {
            throw within(layer.label, std::move(fault));
        }
    }
    measure(map);
    if (width_ == 0 || depth_ == 0) {
        throw Fault{rule_id::tiled_map, map.span(), "no tile is painted",
                    "paint the rooms and corridors on a tile layer"};
    }
    squares_ = {width_, depth_, floors_};
    Unclassed unclassed;
    for (std::size_t index = 0; index < blocks_.size(); ++index) paint(index, assets, unclassed);
    for (const Unclassed::Group& group : unclassed.groups) add_fault(out, Unclassed::fault_of(group));
    has_unclassed_ = !unclassed.groups.empty();
    guess_ground_under_objects();
}

void Ground::add_block(const Layer& layer, const Json& holder) {
    const int width = coordinate_in(holder, "width", 0);
    const auto count =
        static_cast<std::uint64_t>(width) * static_cast<std::uint64_t>(coordinate_in(holder, "height", 0));
    if (count > most_tiles - tile_count_) {
        throw too_large(holder.span(), fmt::format("this takes the map past the limit of {} tiles", most_tiles));
    }
    tile_count_ += static_cast<std::size_t>(count);
    const auto in_tiles = [](double px, double tile_px) {
        return static_cast<int>(std::clamp<double>(std::round(px / tile_px), -farthest_tile, farthest_tile));
    };
    const Cell offset{in_tiles(layer.offset_px.x, frame_.tile_size_px.x),
                      in_tiles(layer.offset_px.z, frame_.tile_size_px.z)};
    const Cell corner{coordinate_in(holder, "x", -farthest_tile), coordinate_in(holder, "y", -farthest_tile)};
    const Json& data = holder["data"];
    blocks_.push_back({&layer, corner + offset, width, decode_tiles(*layer.tree, data, static_cast<std::size_t>(count)),
                       data.span()});
}

// Widens the map to take in every tile, since an offset can move a layer out of a map of fixed size.
void Ground::measure(const Json& map) {
    constexpr int most = std::numeric_limits<int>::max();
    Cell first = width_ > 0 ? Cell{0, 0} : Cell{most, most};
    Cell last = width_ > 0 ? Cell{width_ - 1, depth_ - 1} : Cell{-most, -most};
    for (const Block& block : blocks_) {
        for (std::size_t index = 0; index < block.tiles.size(); ++index) {
            if (block.tiles[index].number() == 0) continue;
            const Cell cell = block.cell_at(index);
            first = {std::min(first.x, cell.x), std::min(first.z, cell.z)};
            last = {std::max(last.x, cell.x), std::max(last.z, cell.z)};
        }
    }
    if (first.x > last.x) return;
    frame_.origin = {origin_between(first.x, last.x), origin_between(first.z, last.z)};
    width_ = last.x - frame_.origin.x + 1;
    depth_ = last.z - frame_.origin.z + 1;
    if (std::max(width_, depth_) <= limits::dungeon_side_squares) return;
    throw Fault{rule_id::dungeon_too_large, map["width"].span(),
                fmt::format("the map runs from tile {},{} to tile {},{}, and the limit is {} squares a side", first.x,
                            first.z, last.x, last.z, limits::dungeon_side_squares),
                "erase any stray tile, or split the dungeon into floors or files"};
}

void Ground::paint(std::size_t block_index, const Assets& assets, Unclassed& unclassed) {
    const Block& block = blocks_[block_index];
    const Layer& layer = *block.layer;
    for (std::size_t index = 0; index < block.tiles.size(); ++index) {
        if (block.tiles[index].number() == 0) continue;
        const Cell cell = block.cell_at(index);
        try {
            const FoundTile found = find_tile(assets.tilesets(), block.tiles[index], block.span);
            if (found.info->class_name == decor_class) continue;
            require_floor(layer);
            const std::optional<Tile> tile = square_of_class(found.info->class_name);
            const bool is_object = stands_for_an_object(*found.info);
            if (is_object) add_painted_object(block, index, *found.info);
            if (!is_object && !tile) unclassed.add(found, block, index);
            if (tile && layer.floor < floors_) {
                has_square_ = true;
                squares_[on_floor(cell - frame_.origin, layer.floor)] = {*tile,
                                                                         static_cast<std::uint32_t>(block_index + 1)};
            } else if (tile && is_open(*tile)) {
                throw Fault{rule_id::tiled_map, block.span, "the loft is solid rock, which only ducts enter",
                            "name the group for the next floor, or erase the tile"};
            }
        } catch (Fault& fault) {
            throw within(tile_label(layer, cell), std::move(fault));
        }
    }
}

void Ground::add_painted_object(const Block& block, std::size_t index, const TileInfo& info) {
    if (painted_.size() == most_painted_objects || json_line(info.fields).size() > most_painted_bytes) {
        throw too_large(block.span, fmt::format("tiles that stand for objects are limited to {}, each with {} bytes of "
                                                "properties",
                                                most_painted_objects, most_painted_bytes));
    }
    const Cell cell = block.cell_at(index) - frame_.origin;
    painted_.push_back({.id = std::numeric_limits<std::int64_t>::max(),
                        .class_name = info.class_name,
                        .fields = info.fields,
                        .label = tile_label(*block.layer, block.cell_at(index)),
                        .span = block.span,
                        .floor = block.layer->floor,
                        .centre = {cell.x + 0.5, cell.z + 0.5},
                        .size = {1, 1},
                        .gid = block.tiles[index],
                        .is_painted = true});
}

// Painting a key in place of a room's tile must not turn its square to rock. The guess is that of a sheet's marks.
void Ground::guess_ground_under_objects() {
    for (const MapObject& object : painted_) {
        const Square square = object.square();
        const bool is_in_rock = object.class_name == "duct" || object.class_name == "stairs";
        if (is_in_rock || !squares_.contains(square) || squares_[square].block != 0) continue;
        const auto is_beside = [&](const auto& is_it) {
            return std::ranges::any_of(four_steps,
                                       [&](Cell step) { return is_it(squares_.value_or(square + step, {}).tile); });
        };
        const bool is_corridor = is_beside([](Tile tile) { return tile == Tile::Corridor; }) && !is_beside(is_room);
        squares_[square].tile = object.class_name == "lock" ? Tile::Door : (is_corridor ? Tile::Corridor : Tile::Room);
    }
}

Json Ground::rows_json(int floor) const {
    Json rows = Json::list();
    for (int z = 0; z < depth_; ++z) {
        std::string row;
        for (int x = 0; x < width_; ++x) row += static_cast<char>(squares_[{x, floor, z}].tile);
        rows.push(std::move(row));
    }
    return rows;
}

const Ground::Block* Ground::block_of(Square square) const {
    if (const std::uint32_t block = squares_.value_or(square, {}).block; block != 0) return &blocks_[block - 1];
    const auto first = std::ranges::find(blocks_, square.floor, [](const Block& block) { return block.layer->floor; });
    return first == blocks_.end() ? nullptr : &*first;
}

std::string Ground::label_of(Square square) const {
    const Block* block = block_of(square);
    const Layer unpainted{.label = fmt::format("floor {}", square.floor)};
    return tile_label(block != nullptr ? *block->layer : unpainted, cell_of(square) + frame_.origin);
}

Span Ground::span_of(Square square, std::string_view text) const {
    const Block* block = block_of(square);
    if (block == nullptr) return {};
    const std::string_view data = text.substr(0, block->span.end);
    if (squares_.value_or(square, {}).block == 0 || data.find(',', block->span.begin) == std::string_view::npos) {
        return block->span;
    }
    const Cell cell = cell_of(square) + frame_.origin - block->corner;
    std::size_t at = block->span.begin;
    for (int commas = cell.z * block->width + cell.x; commas > 0 && at < data.size(); ++at) {
        if (data[at] == ',') --commas;
    }
    constexpr std::string_view digits = "0123456789";
    const std::size_t begin = std::min(data.find_first_of(digits, at), data.size());
    const std::size_t end = std::min(data.find_first_not_of(digits, begin), data.size());
    return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
}

}  // namespace deadfall::tiled
