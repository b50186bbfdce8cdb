#pragma once

#include <cstdint>
#include <optional>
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

// A straight flight, walked both ways. The squares between its ends are rock on both floors.
struct Stairs {
    std::string id;
    Square from;
    Square to;  // one floor above `from`
    std::vector<JsonMember> extra;
};

// A square with no floor. Whoever steps on it falls to the square below, and cannot climb back.
struct Drop {
    std::string id;
    Square at;
    std::vector<JsonMember> extra;
};

enum class DoorKind : std::uint8_t {
    OneWay,    // its square is entered only from `from`
    Shortcut,  // the same until it has been entered once, and then an ordinary door
    Secret     // an ordinary door that looks like wall
};

// An entry of `doors`. An ordinary door needs none.
struct SpecialDoor {
    Square at;
    DoorKind kind = DoorKind::Secret;
    Square from = nowhere;  // a neighbouring square; a secret door has no use for one
    std::vector<JsonMember> extra;
};

enum class LeverPosition : std::uint8_t { Up, Down };

// It starts up. From its square the party may throw it either way, any number of times.
struct Lever {
    std::string id;
    Square at;
    std::vector<JsonMember> extra;
};

struct Lock {
    Square door;
    std::string key;    // empty where a lever works it
    std::string lever;  // empty where a key opens it
    LeverPosition open_when = LeverPosition::Down;
    bool optional = false;  // a way round it is meant
    std::vector<JsonMember> extra;

    [[nodiscard]] bool has_lever() const { return !lever.empty(); }
};

struct Key {
    std::string id;
    Square at;
    bool used_up = false;  // it opens one lock of its id, for good
    std::vector<JsonMember> extra;
};

// In the order of four_steps.
enum class Facing : std::uint8_t { PlusX, PlusZ, MinusX, MinusZ };

// The highest piece that a body steps onto, and so does not have to walk round.
inline constexpr double step_height_m = 0.3;

// A box that stands on the floor, square to the axes.
struct Furniture {
    std::string kind;
    Square at;
    Vec2 offset_m;                 // from the square's centre
    Vec3 size_m{1, 1, 1};          // along the map's axes, whichever way it faces
    std::optional<Facing> facing;  // the way that its front looks
    std::vector<std::string> loot;
    std::vector<JsonMember> extra;

    [[nodiscard]] bool blocks() const { return size_m.y > step_height_m + fit_tolerance_m; }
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

using StairsId = Id<Stairs>;
using DropId = Id<Drop>;
using SpecialDoorId = Id<SpecialDoor>;
using LeverId = Id<Lever>;
using LockId = Id<Lock>;
using KeyId = Id<Key>;
using FurnitureId = Id<Furniture>;
using PackId = Id<Pack>;
using DuctId = Id<Duct>;

inline constexpr double default_square_m = 3;
inline constexpr double default_ceiling_m = 3;
inline constexpr double default_storey_m = 4;

struct Dungeon {
    int format = 1;  // as read; it is written higher if the dungeon has come to need that
    std::string name;
    Json generator;  // null in a hand-made file
    double square_m = default_square_m;
    double ceiling_m = default_ceiling_m;
    double storey_m = default_storey_m;
    std::vector<Grid<Tile>> floors;  // all of one size
    Square start;
    Square goal;
    std::vector<RoomName> rooms;
    std::vector<Stairs> stairs;
    std::vector<Drop> drops;
    std::vector<SpecialDoor> doors;
    std::vector<Lever> levers;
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
