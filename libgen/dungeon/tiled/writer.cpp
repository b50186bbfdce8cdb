#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libgen/dungeon/tiled/object_writer.hpp"
#include "libgen/dungeon/tiled/properties.hpp"
#include "libgen/dungeon/tiled/tiled.hpp"
#include "libgen/dungeon/tiled/tileset.hpp"
#include "libgen/dungeon/tiled/tmx.hpp"
#include "libgen/io/encodings.hpp"

namespace deadfall {
namespace tiled {
namespace {

// Plain numbers give a readable diff. Past this many squares they would be slow to read, so they are compressed.
constexpr std::size_t most_plain_squares = 250'000;

struct ObjectLayer {
    std::string_view name;
    std::string_view colour;
};

// From the lowest drawn. The reader takes any object from any layer.
constexpr std::array<ObjectLayer, 5> object_layers{{{decor_class, "#9db8e8"},
                                                    {"furniture", "#a08f76"},
                                                    {"ducts", "#35c9c0"},
                                                    {"objects", "#e9a820"},
                                                    {"rooms", "#6b5a3e"}}};

// A list with no layer of its own goes in `objects`.
std::size_t layer_for(std::string_view list) {
    const auto* const own = std::ranges::find(object_layers, list, &ObjectLayer::name);
    return own != object_layers.end() ? static_cast<std::size_t>(own - object_layers.begin()) : layer_for("objects");
}

OwnTile tile_for(const std::string& row, std::size_t x) {
    const auto is_open_at = [&](std::size_t at) { return at < row.size() && is_open(static_cast<Tile>(row[at])); };
    switch (static_cast<Tile>(row[x])) {
        case Tile::Room:
            return OwnTile::Room;
        case Tile::Corridor:
            return OwnTile::Corridor;
        case Tile::Door:
            return is_open_at(x - 1) && is_open_at(x + 1) ? OwnTile::DoorAcrossX : OwnTile::DoorAcrossZ;
        case Tile::Lift:
            return OwnTile::Lift;
        default:
            return OwnTile::Rock;
    }
}

class MapWriter {
public:
    explicit MapWriter(const Json& dungeon)
        : dungeon_(dungeon),
          floors_(dungeon["floors"].items()),
          width_(floors_.front()["rows"].at(0).text().size()),
          depth_(floors_.front()["rows"].size()),
          objects_(floors_.size() + 1) {}

    Json write(const std::string& picture) {
        Json fields = dungeon_;
        fields.erase("kind");
        fields.erase("floors");
        for (const ObjectClass& kind : object_classes) {
            if (draw_all(kind)) fields.erase(kind.list.empty() ? kind.name : kind.list);
        }
        Json groups = Json::list();
        for (std::size_t floor = 0; floor < floors_.size(); ++floor) groups.push(floor_group(floor));
        if (objects_.back()[layer_for("ducts")].size() > 0) groups.push(loft_group());
        Json map = Json::object({{"type", "map"},
                                 {"version", "1.8"},
                                 {"orientation", "orthogonal"},
                                 {"renderorder", "right-down"},
                                 {"width", width_},
                                 {"height", depth_},
                                 {"tilewidth", own_tile_px},
                                 {"tileheight", own_tile_px},
                                 {"infinite", false},
                                 {"backgroundcolor", fmt::format("#{:06x}", own_background)},
                                 {"nextlayerid", next_layer_id_},
                                 {"nextobjectid", next_object_id_}});
        add_property(map, marker_property, tiled_format);
        add_fields(map, fields, std::array{marker_property});
        map.set("tilesets", Json::list({own_tileset(picture)}));
        map.set("layers", std::move(groups));
        return map;
    }

private:
    // Gives whether there was any. Ids rise in the order of each list, which is how the reader restores it.
    bool draw_all(const ObjectClass& kind) {
        // In format 1, a key of format 2 is the designer's own.
        if (kind.format > dungeon_["format"].integer()) return false;
        const std::span<const Json> entries =
            kind.list.empty() ? std::span(&dungeon_[kind.name], 1) : dungeon_[kind.list].items();
        for (const Json& entry : entries) {
            for (const DrawnObject& drawn : objects_for(entry, kind, dungeon_)) {
                Json object = Json::object({{"id", next_object_id_++}});
                add_missing(object, drawn.tree);
                const std::size_t layer = layer_for(drawn.is_decor ? decor_class : kind.list);
                objects_.at(static_cast<std::size_t>(drawn.floor)).at(layer).push(std::move(object));
            }
        }
        return !entries.empty();
    }

    Json new_layer(std::string_view type, std::string_view name, bool visible = true) {
        return Json::object({{"id", next_layer_id_++},
                             {"name", name},
                             {"type", type},
                             {"x", 0},
                             {"y", 0},
                             {"opacity", 1},
                             {"visible", visible}});
    }

    Json tile_layer(const Json& rows) {
        Json layer = new_layer("tilelayer", "tiles");
        const bool is_plain = floors_.size() * width_ * depth_ <= most_plain_squares;
        layer.set("width", width_);
        layer.set("height", depth_);
        layer.set("encoding", is_plain ? "csv" : "base64");
        if (!is_plain) layer.set("compression", "gzip");
        Json numbers = Json::list();
        std::string bytes;
        for (const Json& row : rows.items()) {
            for (std::size_t x = 0; x < width_; ++x) {
                const int gid = gid_of(tile_for(row.text(), x));
                if (is_plain) {
                    numbers.push(gid);
                } else {
                    bytes.append({static_cast<char>(gid), '\0', '\0', '\0'});
                }
            }
        }
        layer.set("data", is_plain ? std::move(numbers) : Json(base64(gzipped(bytes))));
        return layer;
    }

    Json object_layer(std::size_t floor, std::size_t index) {
        Json layer = new_layer("objectgroup", object_layers.at(index).name);
        layer.set("color", object_layers.at(index).colour);
        layer.set("draworder", "index");
        // Moving the likeness of a flight would not move the flight.
        if (layer["name"] == decor_class) layer.set("locked", true);
        Json& objects = objects_[floor].at(index);
        layer.set("objects", objects.is_null() ? Json::list() : std::move(objects));
        return layer;
    }

    // Each floor would hide those below it, so only the start's is shown at first.
    Json floor_group(std::size_t floor) {
        Json group = new_layer("group", fmt::format("floor {}", floor), dungeon_["start"].at(1) == Json(floor));
        Json fields = floors_[floor];
        fields.erase("rows");
        add_fields(group, fields);
        Json layers = Json::list({tile_layer(floors_[floor]["rows"])});
        for (std::size_t index = 0; index < object_layers.size(); ++index) {
            const bool is_idle = object_layers.at(index).name == decor_class && objects_[floor].at(index).is_null();
            if (!is_idle) layers.push(object_layer(floor, index));
        }
        group.set("layers", std::move(layers));
        return group;
    }

    Json loft_group() {
        Json group = new_layer("group", "loft", floors_.size() == 1);
        group.set("layers", Json::list({object_layer(floors_.size(), layer_for("ducts"))}));
        return group;
    }

    const Json& dungeon_;
    std::span<const Json> floors_;
    std::size_t width_;
    std::size_t depth_;
    std::vector<std::array<Json, object_layers.size()>> objects_;  // for each floor, and then the loft
    int next_layer_id_ = 1;
    int next_object_id_ = 1;
};

}  // namespace
}  // namespace tiled

std::string tiled_map_text(const Json& dungeon, const std::string& picture, TiledSyntax syntax) {
    const Json map = tiled::MapWriter(dungeon).write(picture);
    return syntax == TiledSyntax::Xml ? tiled::xml_of_map(map) : json_text(map);
}

}  // namespace deadfall
