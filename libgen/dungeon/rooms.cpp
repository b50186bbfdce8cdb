#include "libgen/dungeon/rooms.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/disjoint_sets.hpp"
#include "libgen/dungeon/play/passages.hpp"

// Rooms are found from their runs of squares along x, of which a floor has a twentieth as many as it has squares.
namespace deadfall {
namespace {

struct RoomRun {
    Square first;
    int end = 0;  // the x after its last square
};

constexpr int word_squares = 64;

// Bit x is set where square x is a room's, for up to a word of squares. Eight are tested at a time.
std::uint64_t room_bits(const Tile* squares, int count) {
    constexpr std::uint64_t each_byte = 0x0101010101010101U;
    constexpr std::uint64_t gathers_top_bits = 0x0002040810204081U;
    std::array<std::uint8_t, word_squares> bytes{};
    std::memcpy(bytes.data(), squares, static_cast<std::size_t>(count));
    std::uint64_t bits = 0;
    for (int x = 0; x < count; x += 8) {
        const auto byte = [at = bytes.data() + x](int nth) { return std::uint64_t{at[nth]} << (8 * nth); };
        const std::uint64_t eight = byte(0) | byte(1) | byte(2) | byte(3) | byte(4) | byte(5) | byte(6) | byte(7);
        // Tiles are ASCII, so the sum sets a byte's top bit unless that byte was the tile.
        const auto differs = [&](Tile tile) {
            return (eight ^ each_byte * static_cast<std::uint8_t>(tile)) + each_byte * 0x7F;
        };
        const std::uint64_t matches = ~(differs(Tile::Room) & differs(Tile::Lift)) & each_byte * 0x80;
        bits |= (matches * gathers_top_bits >> 56U) << x;
    }
    return bits;
}

void add_runs(const Tile* row, int width, Square start, std::vector<RoomRun>& runs) {
    const std::size_t earlier_rows = runs.size();
    for (int x = 0; x < width; x += word_squares) {
        const std::uint64_t bits = room_bits(row + x, std::min(word_squares, width - x));
        std::uint64_t lasts = bits & ~(bits >> 1U);
        for (std::uint64_t firsts = bits & ~(bits << 1U); firsts != 0; firsts &= firsts - 1, lasts &= lasts - 1) {
            start.x = x + std::countr_zero(firsts);
            if (runs.size() == earlier_rows || runs.back().end != start.x) runs.push_back({start});
            runs.back().end = x + std::countr_zero(lasts) + 1;
        }
    }
}

// In reading order.
std::vector<RoomRun> room_runs(const Dungeon& dungeon) {
    std::vector<RoomRun> runs;
    runs.reserve(dungeon.floors.size() * static_cast<std::size_t>(dungeon.width() * dungeon.depth() / 16));
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
        const Grid<Tile>& tiles = dungeon.floors[static_cast<std::size_t>(floor)];
        for (int z = 0; z < tiles.height(); ++z) add_runs(&tiles[{0, z}], tiles.width(), {0, floor, z}, runs);
    }
    return runs;
}

// `over` trails one row behind, at the first run that could lie over the one in hand.
DisjointSets join_touching(const std::vector<RoomRun>& runs, int width, int depth) {
    const auto place = [&](Square at, int x) { return (at.floor * (depth + 1) + at.z) * (width + 1) + x; };
    DisjointSets sets(runs.size());
    for (std::size_t run = 0, over = 0; run < runs.size(); ++run) {
        const int from = place(runs[run].first, runs[run].first.x) - (width + 1);
        const int to = from + runs[run].end - runs[run].first.x;
        while (place(runs[over].first, runs[over].end) <= from) ++over;
        for (std::size_t other = over; place(runs[other].first, runs[other].first.x) < to; ++other)
            sets.join(other, run);
    }
    return sets;
}

}  // namespace

Rooms find_rooms(const Dungeon& dungeon) {
    Rooms rooms{.grid = {dungeon.width(), dungeon.depth(), dungeon.floor_count()}};
    const std::vector<RoomRun> runs = room_runs(dungeon);
    DisjointSets sets = join_touching(runs, dungeon.width(), dungeon.depth());
    std::vector<RoomId> owners(runs.size());
    rooms.list.reserve(runs.size() / 4);
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const auto [first, end] = runs[index];
        const std::size_t earliest = sets.find(index);
        if (earliest == index) {
            owners[index] = RoomId(rooms.list.size());
            rooms.list.push_back({.first = first, .min = cell_of(first)});
        }
        owners[index] = owners[earliest];
        Room& room = rooms.list[owners[index].index()];
        room.square_count += end - first.x;
        room.min.x = std::min(room.min.x, first.x);
        room.max = {std::max(room.max.x, end - 1), first.z};
    }
    // Each room's squares are written from its last to its first, which leaves `squares_begin` where it belongs.
    std::size_t total = 0;
    for (Room& room : rooms.list) room.squares_begin = total += static_cast<std::size_t>(room.square_count);
    rooms.squares.resize(total);
    for (std::size_t index = runs.size(); index-- > 0;) {
        const auto [first, end] = runs[index];
        const RoomId owner = owners[index];
        Square* square =
            &rooms.squares[rooms.list[owner.index()].squares_begin -= static_cast<std::size_t>(end - first.x)];
        RoomId* id = &rooms.grid[first];
        for (int x = first.x; x < end; ++x) {
            *id++ = owner;
            *square++ = {x, first.floor, first.z};
        }
    }
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
        for_each_tile(dungeon.floors[static_cast<std::size_t>(floor)], Tile::Lift,
                      [&](Cell lift) { rooms.list[rooms.grid[on_floor(lift, floor)].index()].has_lift = true; });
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
