#include <fmt/core.h>

#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/io/files.hpp"

namespace deadfall {
namespace {

// A note in a format 1 file may have the name of a key of format 2. Where both are given, ours stands.
Json with_extra(Json object, const std::vector<JsonMember>& extra) {
    const std::size_t own_count = object.size();
    for (const JsonMember& member : extra) {
        const std::span<const JsonMember> own = object.members().first(own_count);
        if (std::ranges::find(own, member.key, &JsonMember::key) == own.end()) object.append(member);
    }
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

Json item_json(const Stairs& stairs) {
    return Json::object({{"id", stairs.id}, {"from", square_json(stairs.from)}, {"to", square_json(stairs.to)}});
}

Json item_json(const Drop& drop) { return Json::object({{"id", drop.id}, {"at", square_json(drop.at)}}); }

Json item_json(const SpecialDoor& door) {
    Json item = Json::object({{"at", square_json(door.at)}, {"kind", name_of(door.kind)}});
    if (door.from != nowhere) item.set("from", square_json(door.from));
    return item;
}

Json item_json(const Lever& lever) { return Json::object({{"id", lever.id}, {"at", square_json(lever.at)}}); }

Json item_json(const Lock& lock) {
    Json item = Json::object({{"door", square_json(lock.door)}});
    item.set(lock.has_lever() ? "lever" : "key", lock.has_lever() ? lock.lever : lock.key);
    if (lock.has_lever() && lock.open_when == LeverPosition::Up) item.set("open_when", name_of(lock.open_when));
    if (lock.optional) item.set("optional", true);
    return item;
}

Json item_json(const Key& key) {
    Json item = Json::object({{"id", key.id}, {"at", square_json(key.at)}});
    if (key.used_up) item.set("used_up", true);
    return item;
}

// Sizes are written in full, since a rounding could close a gap that was an exact fit. Adding 0 clears a -0.
Json item_json(const Furniture& piece) {
    Json item = Json::object({{"kind", piece.kind},
                              {"at", square_json(piece.at)},
                              {"offset_m", Json::list({piece.offset_m.x + 0.0, piece.offset_m.z + 0.0})},
                              {"size_m", Json::list({piece.size_m.x, piece.size_m.y, piece.size_m.z})}});
    if (piece.facing) item.set("facing", name_of(*piece.facing));
    if (piece.loot.empty()) return item;
    Json& loot = item.set("loot", Json::list());
    for (const std::string& name : piece.loot) loot.push(name);
    return item;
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

bool needs_format_2(const Dungeon& dungeon) {
    using std::ranges::any_of;
    return !dungeon.stairs.empty() || !dungeon.drops.empty() || !dungeon.doors.empty() || !dungeon.levers.empty() ||
           any_of(dungeon.locks, [](const Lock& lock) { return lock.has_lever() || lock.optional; }) ||
           any_of(dungeon.keys, &Key::used_up) ||
           any_of(dungeon.furniture, [](const Furniture& piece) { return piece.facing || !piece.loot.empty(); });
}

}  // namespace

Json square_json(Square square) { return Json::list({square.x, square.floor, square.z}); }

Json dungeon_json(const Dungeon& dungeon, const std::string& path) {
    Json root = Json::object({{"kind", "dungeon"}, {"format", needs_format_2(dungeon) ? 2 : dungeon.format}});
    if (!dungeon.name.empty()) root.set("name", dungeon.name);
    if (!dungeon.generator.is_null()) root.set("generator", dungeon.generator);
    root.set("square_m", dungeon.square_m);
    root.set("ceiling_m", dungeon.ceiling_m);
    root.set("storey_m", dungeon.storey_m);
    root.set("floors", floors_json(dungeon));
    root.set("start", square_json(dungeon.start));
    root.set("goal", square_json(dungeon.goal));
    add_list(root, "rooms", dungeon.rooms);
    add_list(root, "stairs", dungeon.stairs);
    add_list(root, "drops", dungeon.drops);
    add_list(root, "doors", dungeon.doors);
    add_list(root, "levers", dungeon.levers);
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
