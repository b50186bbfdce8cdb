#include "libgen/dungeon/tiled/tileset.hpp"

#include <fmt/core.h>

#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/tiled/classes.hpp"
#include "libgen/dungeon/tiled/properties.hpp"

namespace deadfall::tiled {
namespace {

// A blank property shows a designer what a new object needs.
Json own_tiles() {
    Json tiles = Json::list();
    const auto add = [&](std::string_view class_name, std::initializer_list<JsonMember> fields = {}) {
        Json tile = Json::object({{"id", tiles.size()}, {"type", class_name}});
        for (const JsonMember& field : fields) add_property(tile, field.key, field.value);
        tiles.push(std::move(tile));
    };
    for (const char* square : {"rock", "room", "corridor", "door", "door", "lift"}) add(square);
    add("furniture", {{std::string(height_property), 1}});
    add("furniture", {{std::string(height_property), 1}, {"kind", "chest"}, {"loot", ""}});
    for (const char* plain : {"start", "goal", "key"}) add(plain);
    add("lock", {{"key", ""}});
    add("lever");
    add("lock", {{"lever", ""}});
    add("pack", {{"members", ""}});
    add("drop");
    add("door", {{"kind", name_of(DoorKind::Secret)}});
    add("duct", {{"ambush", ""}});
    add("duct");
    add("room", {{"role", ""}});
    for (const DoorKind kind : {DoorKind::OneWay, DoorKind::Shortcut}) {
        for (const std::string_view side : facing_names) add("door", {{"kind", name_of(kind)}, {"from", side}});
    }
    for (const std::string_view side : facing_names) add("stairs", {{std::string(rises_property), side}});
    for (std::size_t side = 0; side < four_steps.size(); ++side) add(decor_class);
    return tiles;
}

}  // namespace

Json own_tileset(const std::string& picture) {
    return Json::object({{"firstgid", 1},
                         {"name", "deadfall"},
                         {"image", picture},
                         {"imagewidth", own_tile_columns * own_tile_px},
                         {"imageheight", own_tile_count / own_tile_columns * own_tile_px},
                         {"transparentcolor", fmt::format("#{:06x}", own_clear_colour)},
                         {"tilewidth", own_tile_px},
                         {"tileheight", own_tile_px},
                         {"tilecount", own_tile_count},
                         {"columns", own_tile_columns},
                         {"margin", 0},
                         {"spacing", 0},
                         {"tiles", own_tiles()}});
}

}  // namespace deadfall::tiled
