#include <fmt/core.h>

#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/io/files.hpp"

namespace deadfall {
namespace {

Json with_extra(Json object, const std::vector<JsonMember>& extra) {
    for (const JsonMember& member : extra) object.append(member);
    return object;
}

Json members_json(const Members& members) {
    const std::vector<std::string>& names = members.names;
    const auto like_first = [&](const std::string& name) { return name == names.front(); };
    if (members.counted && !names.empty() && std::all_of(names.begin(), names.end(), like_first)) {
        return fmt::format("{}:{}", names.front(), names.size());
    }
    Json list = Json::list();
    for (const std::string& name : names) list.push(name);
    return list;
}

Json floors_json(const Dungeon& dungeon) {
    Json floors = Json::list();
    for (const Grid<Tile>& tiles : dungeon.floors) {
        Json rows = Json::list();
        for (int z = 0; z < tiles.height(); ++z) {
            std::string row;
            for (int x = 0; x < tiles.width(); ++x) row += static_cast<char>(tiles[{x, z}]);
            rows.push(std::move(row));
        }
        Json floor;
        floor.set("rows", std::move(rows));
        const bool has_extra = floors.size() < dungeon.floor_extra.size();
        floors.push(has_extra ? with_extra(std::move(floor), dungeon.floor_extra[floors.size()]) : std::move(floor));
    }
    return floors;
}

Json item_json(const RoomName& room) {
    Json item = Json::object({{"id", room.id}, {"at", square_json(room.at)}});
    if (!room.role.empty()) item.set("role", room.role);
    return item;
}

Json item_json(const Lock& lock) { return Json::object({{"door", square_json(lock.door)}, {"key", lock.key}}); }

Json item_json(const Key& key) { return Json::object({{"id", key.id}, {"at", square_json(key.at)}}); }

// Sizes are written in full, since a rounding could close a gap that was an exact fit. Adding 0 clears a -0.
Json item_json(const Furniture& piece) {
    return Json::object({{"kind", piece.kind},
                         {"at", square_json(piece.at)},
                         {"offset_m", Json::list({piece.offset_m.x + 0.0, piece.offset_m.z + 0.0})},
                         {"size_m", Json::list({piece.size_m.x, piece.size_m.y, piece.size_m.z})}});
}

Json item_json(const Pack& pack) {
    Json item;
    if (!pack.id.empty()) item.set("id", pack.id);
    item.set("at", square_json(pack.at));
    item.set("members", members_json(pack.members));
    return item;
}

Json item_json(const Duct& duct) {
    Json item = Json::object({{"id", duct.id}});
    Json& path = item.set("path", Json::list());
    for (const Square square : duct.path) path.push(square_json(square));
    if (!duct.ambush.names.empty()) item.set("ambush", members_json(duct.ambush));
    return item;
}

template <typename Item>
void add_list(Json& root, std::string_view key, const std::vector<Item>& items) {
    if (items.empty()) return;
    Json& list = root.set(key, Json::list());
    for (const Item& item : items) list.push(with_extra(item_json(item), item.extra));
}

Json monster_json(const Monster& monster, const std::string& path) {
    Json item;
    if (monster.mesh.empty()) {
        item.set("width_m", monster.body.width_m);
        item.set("height_m", monster.body.height_m);
    } else {
        const bool still_right = path.empty() || same_file(beside(path, monster.mesh), monster.mesh_path);
        item.set("mesh", still_right ? monster.mesh : path_from(path, monster.mesh_path));
    }
    item.set("moves", monster.body.moves == Moves::Fly ? "fly" : "walk");
    return with_extra(std::move(item), monster.extra);
}

}  // namespace

Json square_json(Square square) { return Json::list({square.x, square.floor, square.z}); }

Json dungeon_json(const Dungeon& dungeon, const std::string& path) {
    Json root = Json::object({{"kind", "dungeon"}, {"format", dungeon_format}});
    if (!dungeon.name.empty()) root.set("name", dungeon.name);
    if (!dungeon.generator.is_null()) root.set("generator", dungeon.generator);
    root.set("square_m", dungeon.square_m);
    root.set("ceiling_m", dungeon.ceiling_m);
    root.set("storey_m", dungeon.storey_m);
    root.set("floors", floors_json(dungeon));
    root.set("start", square_json(dungeon.start));
    root.set("goal", square_json(dungeon.goal));
    add_list(root, "rooms", dungeon.rooms);
    add_list(root, "locks", dungeon.locks);
    add_list(root, "keys", dungeon.keys);
    add_list(root, "furniture", dungeon.furniture);
    if (!dungeon.monsters.empty()) {
        Json& table = root.set("monsters", Json::object());
        for (const Monster& monster : dungeon.monsters) table.set(monster.name, monster_json(monster, path));
    }
    add_list(root, "packs", dungeon.packs);
    add_list(root, "ducts", dungeon.ducts);
    return with_extra(std::move(root), dungeon.extra);
}

}  // namespace deadfall
