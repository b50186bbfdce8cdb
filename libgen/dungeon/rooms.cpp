#include "libgen/dungeon/rooms.hpp"

#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

// A scanline fill: whole runs are taken at once, and each run beside them is queued.
void fill_room(const Grid<Tile>& tiles, Square first, Rooms& rooms, std::vector<Cell>& pending) {
    const RoomId id(rooms.list.size());
    Room room{.first = first, .min = cell_of(first), .max = cell_of(first), .squares_begin = rooms.squares.size()};
    pending.assign(1, cell_of(first));
    while (!pending.empty()) {
        const Cell seed = pending.back();
        pending.pop_back();
        RoomId* ids = &rooms.grid[{0, first.floor, seed.z}];
        if (ids[seed.x].valid()) continue;
        const Tile* row = &tiles[{0, seed.z}];
        int left = seed.x;
        while (left > 0 && is_room(row[left - 1])) --left;
        int end = left;
        for (; end < tiles.width() && is_room(row[end]); ++end) {
            ids[end] = id;
            room.has_lift |= row[end] == Tile::Lift;
            rooms.squares.push_back({end, first.floor, seed.z});
        }
        room.square_count += end - left;
        room.min = {std::min(room.min.x, left), std::min(room.min.z, seed.z)};
        room.max = {std::max(room.max.x, end - 1), std::max(room.max.z, seed.z)};
        for (const int z : {seed.z - 1, seed.z + 1}) {
            if (z < 0 || z >= tiles.height()) continue;
            const Tile* beside = &tiles[{0, z}];
            const RoomId* beside_ids = &rooms.grid[{0, first.floor, z}];
            bool in_run = false;
            for (int x = left; x < end; ++x) {
                const bool fresh = is_room(beside[x]) && !beside_ids[x].valid();
                if (fresh && !in_run) pending.push_back({x, z});
                in_run = fresh;
            }
        }
    }
    rooms.list.push_back(room);
}

}  // namespace

Rooms find_rooms(const Dungeon& dungeon) {
    Rooms rooms{.grid = {dungeon.width(), dungeon.depth(), dungeon.floor_count()}};
    std::size_t room_squares = 0;
    for (const Grid<Tile>& tiles : dungeon.floors) {
        unsigned count = 0;
        for (const Tile tile : tiles.values()) count += is_room(tile) ? 1U : 0U;
        room_squares += count;
    }
    rooms.squares.reserve(room_squares);
    std::vector<Cell> pending;
    for (int floor = 0; floor < dungeon.floor_count() && room_squares > 0; ++floor) {
        const Grid<Tile>& tiles = dungeon.floors[static_cast<std::size_t>(floor)];
        const Tile* tile = tiles.values().data();
        const RoomId* ids = &rooms.grid[{0, floor, 0}];
        const std::size_t count = tiles.values().size();
        for (std::size_t index = 0; index < count; ++index) {
            // One test that seldom passes costs less than two that cannot be foreseen.
            const int fresh = static_cast<int>(is_room(tile[index])) & static_cast<int>(!ids[index].valid());
            if (fresh != 0) fill_room(tiles, on_floor(tiles.cell_at(index), floor), rooms, pending);
        }
    }
    for (std::size_t index = dungeon.rooms.size(); index-- > 0;) {
        const RoomId room = rooms.at(dungeon.rooms[index].at);
        if (room.valid()) rooms.list[room.index()].name = Id<RoomName>(index);
    }
    return rooms;
}

std::string room_text(const Dungeon& dungeon, const Room& room) {
    if (room.name.valid() && !dungeon.rooms[room.name.index()].id.empty()) {
        return "the room " + ticked(dungeon.rooms[room.name.index()].id);
    }
    return "the room at " + square_text(room.first);
}

}  // namespace deadfall
