#pragma once

#include <string>
#include <vector>

#include "libgen/core/grid.hpp"
#include "libgen/core/id.hpp"
#include "libgen/dungeon/bodies.hpp"
#include "libgen/dungeon/square.hpp"
#include "libgen/io/json.hpp"

// A dungeon as its file holds it. Every list keeps the file's order, so an index is also a JSON pointer.
// `extra` holds the keys that we do not know, which are written back after our own.
namespace deadfall {

enum class Tile : char { Rock = '#', Room = '.', Corridor = ',', Door = '+', Lift = 'L' };

constexpr bool is_open(Tile tile) { return tile != Tile::Rock; }
constexpr bool is_room(Tile tile) { return tile == Tile::Room || tile == Tile::Lift; }

struct RoomName {
    std::string id;
    Square at;  // any of the room's squares
    std::string role;
    std::vector<JsonMember> extra;
};

struct Lock {
    Square door;
    std::string key;
    std::vector<JsonMember> extra;
};

struct Key {
    std::string id;
    Square at;
    std::vector<JsonMember> extra;
};

// A box that stands on the floor, square to the axes. It blocks the way whatever its height.
struct Furniture {
    std::string kind;
    Square at;
    Vec2 offset_m;  // from the square's centre
    Vec3 size_m{1, 1, 1};
    std::vector<JsonMember> extra;
};

struct Members {
    std::vector<std::string> names;  // one for each member
    bool counted = false;            // written as "meat_sack:2", where the names are all the same
};

struct Pack {
    std::string id;
    Square at;
    Members members;
    std::vector<JsonMember> extra;
};

struct Duct {
    std::string id;
    std::vector<Square> path;  // both open ends included; empty if it could not be read
    Members ambush;            // no names where there is none
    std::vector<JsonMember> extra;
};

using LockId = Id<Lock>;
using KeyId = Id<Key>;
using FurnitureId = Id<Furniture>;
using PackId = Id<Pack>;
using DuctId = Id<Duct>;

inline constexpr double default_square_m = 3;
inline constexpr double default_ceiling_m = 3;
inline constexpr double default_storey_m = 4;

struct Dungeon {
    std::string name;
    Json generator;  // null in a hand-made file
    double square_m = default_square_m;
    double ceiling_m = default_ceiling_m;
    double storey_m = default_storey_m;
    std::vector<Grid<Tile>> floors;  // all of one size
    Square start;
    Square goal;
    std::vector<RoomName> rooms;
    std::vector<Lock> locks;
    std::vector<Key> keys;
    std::vector<Furniture> furniture;
    std::vector<Monster> monsters;
    std::vector<Pack> packs;
    std::vector<Duct> ducts;
    std::vector<JsonMember> extra;
    std::vector<std::vector<JsonMember>> floor_extra;  // may be shorter than `floors`

    // Squares along x, and along z.
    [[nodiscard]] int width() const { return floors.empty() ? 0 : floors.front().width(); }
    [[nodiscard]] int depth() const { return floors.empty() ? 0 : floors.front().height(); }
    // Also the number of the loft: the solid rock over the top floor, which only ducts enter.
    [[nodiscard]] int floor_count() const { return static_cast<int>(floors.size()); }

    [[nodiscard]] bool contains(Square at) const {
        return at.floor >= 0 && at.floor < floor_count() && floors.front().contains(cell_of(at));
    }
    // The loft and everything outside are rock.
    [[nodiscard]] Tile tile(Square at) const {
        return contains(at) ? floors[static_cast<std::size_t>(at.floor)][cell_of(at)] : Tile::Rock;
    }
    void set_tile(Square at, Tile tile) { floors[static_cast<std::size_t>(at.floor)][cell_of(at)] = tile; }

    [[nodiscard]] double floor_y_m(int floor) const { return floor * storey_m; }
    // The middle of the square's floor.
    [[nodiscard]] Vec3 centre_m(Square at) const {
        return {(at.x + 0.5) * square_m, floor_y_m(at.floor), (at.z + 0.5) * square_m};
    }
    [[nodiscard]] Square square_at(Vec2 point_m, int floor) const {
        return {static_cast<int>(std::floor(point_m.x / square_m)), floor,
                static_cast<int>(std::floor(point_m.z / square_m))};
    }
    [[nodiscard]] Footprint footprint(Square at) const {
        return {{at.x * square_m, at.z * square_m}, {(at.x + 1) * square_m, (at.z + 1) * square_m}};
    }
    [[nodiscard]] Footprint footprint(const Furniture& piece) const {
        const Vec2 middle = level(centre_m(piece.at)) + piece.offset_m;
        const Vec2 half = level(piece.size_m) / 2;
        return {middle - half, middle + half};
    }
    // Most pieces do, which spares a search of the squares round them.
    [[nodiscard]] bool keeps_to_its_square(const Furniture& piece) const {
        return std::max(2 * std::abs(piece.offset_m.x) + piece.size_m.x,
                        2 * std::abs(piece.offset_m.z) + piece.size_m.z) <= square_m + fit_tolerance_m;
    }
};

// The squares from `first` to `last` inclusive, on one floor. It is empty where `last` comes before `first`.
struct SquareRange {
    Cell first;
    Cell last;
};

// The squares of the map that an area lies on. One that it only touches does not count.
[[nodiscard]] SquareRange squares_under(const Dungeon& dungeon, Footprint area);
[[nodiscard]] inline SquareRange squares_under(const Dungeon& dungeon, const Furniture& piece) {
    if (dungeon.keeps_to_its_square(piece) && dungeon.contains(piece.at)) return {cell_of(piece.at), cell_of(piece.at)};
    return squares_under(dungeon, dungeon.footprint(piece));
}

}  // namespace deadfall
