// What can be clicked in a dungeon.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/link_faults.hpp"
#include "libgen/view/dungeon_parts.hpp"

namespace deadfall {
namespace {

constexpr double marker_radius_m = 1;
constexpr double marker_height_m = 1.7;

Json upright_box(Vec3 base, double radius_m, double height_m) {
    return box_json(base - Vec3{radius_m, 0, radius_m}, base + Vec3{radius_m, height_m, radius_m});
}

class DungeonThings {
public:
    DungeonThings(const Dungeon& dungeon, const Plan& plan, ClickableList& list)
        : dungeon_(dungeon), plan_(plan), list_(list) {}

    // Where names compete for room on the screen, the earlier wins.
    void add_all() {
        add_marker("start", "", dungeon_.start, "/start");
        if (dungeon_.goal != dungeon_.start) add_marker("goal", "", dungeon_.goal, "/goal");
        for (std::size_t index = 0; index < dungeon_.keys.size(); ++index) {
            const Key& key = dungeon_.keys[index];
            link(add_marker("key", "key " + key.id, key.at, child_pointer("/keys", index)), "key " + key.id,
                 key_prop(index));
        }
        for (std::size_t index = 0; index < dungeon_.levers.size(); ++index) {
            const Lever& lever = dungeon_.levers[index];
            link(add_marker("lever", "lever " + lever.id, lever.at, child_pointer("/levers", index)),
                 "lever " + lever.id, lever_prop(index));
        }
        add_doors();
        add_packs();
        add_stairs_and_drops();
        add_ducts();
        add_rooms();
        add_furniture();
    }

private:
    Json& add(std::string_view kind, std::string label, Square square, std::string pointer, Json boxes) {
        Json& thing =
            list_.add({kind, std::move(label), square_text(square), dungeon_.centre_m(square), std::move(pointer)});
        thing.set("boxes", std::move(boxes));
        return thing;
    }

    Json& add_marker(std::string_view kind, std::string label, Square square, std::string pointer) {
        return add(kind, std::move(label), square, std::move(pointer),
                   Json::list({upright_box(dungeon_.centre_m(square), marker_radius_m, marker_height_m)}));
    }

    [[nodiscard]] Json whole(Square square) const {
        return Json::list({square_box(dungeon_, square, dungeon_.ceiling_m)});
    }

    static void link(Json& thing, const std::string& opener, const std::string& prop) {
        thing.set("link", opener);
        thing.set("prop", prop);
    }

    // A door that is both locked and special is one thing, with the fields of both entries.
    void add_doors() {
        std::map<Square, std::size_t> special;
        for (std::size_t index = 0; index < dungeon_.doors.size(); ++index)
            special.emplace(dungeon_.doors[index].at, index);
        for (std::size_t index = 0; index < dungeon_.locks.size(); ++index) {
            const Lock& lock = dungeon_.locks[index];
            const std::string label = lock.has_lever() ? fmt::format("needs {} {}", lock.lever, name_of(lock.open_when))
                                                       : "needs " + lock.key;
            Json& thing = add("door", label, lock.door, child_pointer("/locks", index), whole(lock.door));
            link(thing, lock.has_lever() ? "lever " + lock.lever : "key " + lock.key, door_prop(lock.door));
            const auto also = special.find(lock.door);
            if (also == special.end()) continue;
            const SpecialDoor& door = dungeon_.doors[also->second];
            Json& fields = *thing.find("fields");
            fields.set("kind", name_of(door.kind));
            if (door.kind != DoorKind::Secret) fields.set("from", square_json(door.from));
        }
        for (std::size_t index = 0; index < dungeon_.doors.size(); ++index) {
            const SpecialDoor& door = dungeon_.doors[index];
            std::string label = fmt::format("{} door", name_of(door.kind));
            std::ranges::replace(label, '_', '-');
            add("door", label, door.at, child_pointer("/doors", index), whole(door.at));
        }
    }

    void add_packs() {
        for (std::size_t index = 0; index < plan_.packs.size(); ++index) {
            const PlannedPack& pack = plan_.packs[index];
            Json boxes = Json::list();
            Json members = Json::list();
            for (const PlannedMember& member : pack.members) {
                boxes.push(upright_box(member.home_m, member.body.width_m / 2, member.body.height_m));
                members.push(Json::object({{"at", json_point(member.home_m)},
                                           {"width_m", member.body.width_m},
                                           {"height_m", member.body.height_m}}));
            }
            const bool waits = pack.ambush.valid();
            Json& thing =
                waits ? add("ambush", "ambush " + pack.id, pack.at, child_pointer("/ducts", pack.ambush.index()), boxes)
                      : add("pack", pack.id, pack.at, child_pointer("/packs", index), boxes);
            thing.set("members", std::move(members));
            if (waits) thing.set("replay", ambush_replay(pack.ambush));
        }
    }

    void add_stairs_and_drops() {
        const std::vector<StairsFault> faults = stairs_faults(dungeon_);
        for (std::size_t index = 0; index < dungeon_.stairs.size(); ++index) {
            const Stairs& stairs = dungeon_.stairs[index];
            Json boxes = Json::list();
            for (const Cell cell : faults[index].sound() ? flight_cells(stairs) : std::vector<Cell>()) {
                boxes.push(
                    square_box(dungeon_, on_floor(cell, stairs.from.floor), dungeon_.storey_m + dungeon_.ceiling_m));
            }
            add("stairs", "stairs " + stairs.id, stairs.from, child_pointer("/stairs", index), std::move(boxes));
        }
        for (std::size_t index = 0; index < dungeon_.drops.size(); ++index) {
            const Drop& drop = dungeon_.drops[index];
            const Vec3 under = dungeon_.centre_m(below(drop.at)) + Vec3{0, dungeon_.ceiling_m, 0};
            add("drop", "drop " + drop.id, drop.at, child_pointer("/drops", index),
                Json::list({upright_box(under, dungeon_.square_m / 2, dungeon_.storey_m - dungeon_.ceiling_m)}));
        }
    }

    void add_ducts() {
        const std::vector<DuctFault> faults = duct_faults(dungeon_);
        for (std::size_t index = 0; index < dungeon_.ducts.size(); ++index) {
            const Duct& duct = dungeon_.ducts[index];
            if (duct.path.empty()) continue;
            Json boxes = Json::list();
            for (std::size_t step = 1; faults[index].sound() && step < duct.path.size(); ++step) {
                boxes.push(crawl_box(dungeon_, duct.path[step - 1], duct.path[step], 0));
            }
            add("duct", duct.id, vent_of(dungeon_, duct).value_or(duct.path.front()), child_pointer("/ducts", index),
                std::move(boxes));
        }
    }

    void add_rooms() {
        for (std::size_t index = 0; index < plan_.rooms.list.size(); ++index) {
            const Room& room = plan_.rooms.list[index];
            const Json boxes = room_boxes(dungeon_, plan_.rooms, RoomId(index), dungeon_.ceiling_m);
            if (!room.name.valid()) {
                add("room", "", room.first, "", boxes);
                continue;
            }
            const RoomName& name = dungeon_.rooms[room.name.index()];
            add("room", name.id, name.at, child_pointer("/rooms", room.name.index()), boxes);
        }
    }

    void add_furniture() {
        for (std::size_t index = 0; index < dungeon_.furniture.size(); ++index) {
            const Furniture& piece = dungeon_.furniture[index];
            const Footprint area = dungeon_.footprint(piece);
            const double y = dungeon_.floor_y_m(piece.at.floor);
            add("furniture", piece.kind, piece.at, child_pointer("/furniture", index),
                Json::list({box_json(at_height(area.min, y), at_height(area.max, y + piece.size_m.y))}));
        }
    }

    const Dungeon& dungeon_;
    const Plan& plan_;
    ClickableList& list_;
};

}  // namespace

std::string door_prop(Square door) { return fmt::format("door:{},{},{}", door.x, door.floor, door.z); }
std::string key_prop(std::size_t index) { return fmt::format("key:{}", index); }
std::string lever_prop(std::size_t index) { return fmt::format("lever:{}", index); }
std::string grate_prop(const Duct& duct) { return "grate:" + duct.id; }
std::string lift_prop(Cell column) { return fmt::format("lift:{},{}", column.x, column.z); }
std::string ambush_replay(DuctId duct) { return fmt::format("ambush-{}", duct.index()); }

Json square_box(const Dungeon& dungeon, Square square, double height_m) {
    return upright_box(dungeon.centre_m(square), dungeon.square_m / 2, height_m);
}

Json room_boxes(const Dungeon& dungeon, const Rooms& rooms, RoomId room, double height_m) {
    Json boxes = Json::list();
    for (const Square first : rooms.squares_of(room)) {
        if (rooms.at(first + Cell{-1, 0}) == room) continue;
        Square last = first;
        while (rooms.at(last + Cell{1, 0}) == room) ++last.x;
        const double y = dungeon.floor_y_m(first.floor);
        boxes.push(
            box_json(at_height(dungeon.footprint(first).min, y), at_height(dungeon.footprint(last).max, y + height_m)));
    }
    return boxes;
}

Json crawl_box(const Dungeon& dungeon, Square from, Square to, double overhang_m) {
    if (to < from) std::swap(from, to);
    const Vec3 half{crawl.width_m / 2, 0, crawl.width_m / 2};
    Vec3 low = dungeon.centre_m(from) - half;
    Vec3 high = dungeon.centre_m(to) + half + Vec3{0, crawl.height_m, 0};
    const Vec3 along{static_cast<double>(to.x - from.x), 0, static_cast<double>(to.z - from.z)};
    const Vec3 to_wall = along * ((dungeon.square_m + crawl.width_m) / 2 - overhang_m);
    if (is_open(dungeon.tile(from))) low = low + (to.floor > from.floor ? Vec3{0, dungeon.ceiling_m, 0} : to_wall);
    if (is_open(dungeon.tile(to))) high = high - to_wall;
    return box_json(low, high);
}

void add_dungeon_things(const Dungeon& dungeon, const Plan& plan, ClickableList& list) {
    DungeonThings(dungeon, plan, list).add_all();
}

}  // namespace deadfall
