#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "libgen/core/rng.hpp"
#include "libgen/dungeon/rooms.hpp"
#include "libgen/dungeon/vents.hpp"
#include "libgen/generate/dungeon/dungeon_recipe.hpp"
#include "libgen/generate/dungeon/survey.hpp"

// A dungeon whose floors are settled, with what the later stages need to know about it. It is surveyed from the
// squares alone, so those stages treat a hand-drawn dungeon and a generated one alike.
namespace deadfall {

struct SiteRoom {
    int zone = 0;      // rooms of one zone reach each other both ways, past no lock or special door
    int progress = 0;  // squares along the play to where it comes nearest to this room
    int ways = 0;      // doors and arches
    RoomPlace place = RoomPlace::Through;
    const Role* role = nullptr;  // null where the recipe has none to give
    bool safe = false;           // it holds the lift or the start
    bool on_play = false;
    bool for_ambush = false;  // it is on the play and suits a vent, so packs and centrepieces keep out
    bool sealed = false;      // no duct may open into it
};

// What a square is kept for.
namespace kept_for {
inline constexpr std::uint8_t doorway = 1;     // a room square beside a door or an arch
inline constexpr std::uint8_t mouth = 2;       // the open end of a duct
inline constexpr std::uint8_t under_vent = 4;  // a vent's foot and the squares round it
inline constexpr std::uint8_t duct = 8;        // a duct's rock and the squares beside it; it keeps off only other ducts
inline constexpr std::uint8_t elbow_room = 16;  // round furniture placed by hand; it keeps off only other furniture
inline constexpr std::uint8_t thing = 32;       // furniture, a pack, a key, a lever, a drop and so on
inline constexpr std::uint8_t play = 64;        // about where the party crosses a room on its way to the goal
inline constexpr std::uint8_t anything_but_passing = mouth | under_vent | thing;
}  // namespace kept_for

struct DungeonSite {
    // `sealed` has a square of each room that no duct may open into.
    DungeonSite(Dungeon& dungeon_to_fill, const DungeonRecipe& its_recipe, std::uint64_t its_seed,
                std::span<const Square> sealed);

    Dungeon& dungeon;
    const DungeonRecipe& recipe;
    std::uint64_t seed;
    BareSurvey survey;
    Rooms rooms;
    std::vector<SiteRoom> about;           // by room
    std::vector<std::size_t> first_rooms;  // of each floor, and then the count of all
    Occupancy occupancy;
    SquareGrid<std::uint8_t> kept;  // the loft too

    [[nodiscard]] const SiteRoom& operator[](RoomId room) const { return about[room.index()]; }
    [[nodiscard]] const FloorRecipe& recipe_of(RoomId room) const { return recipe.on(rooms[room].first.floor); }
    // How many floors of the reference size a floor counts as. The area of one that is drawn by hand, or from a written
    // flow, says little, so its rooms are counted.
    [[nodiscard]] double floor_scale(int floor) const;
    // Whether something that keeps to those depths and roles may be in the room. No roles means any.
    [[nodiscard]] bool suits(RoomId room, CountRange depth, std::span<const std::string> roles) const;
    [[nodiscard]] bool is_kept(Square at, unsigned uses) const { return (kept[at] & uses) != 0; }
    // For a square of a room.
    [[nodiscard]] bool is_clear(Square at) const {
        return !is_kept(at, kept_for::doorway | kept_for::anything_but_passing);
    }

    // How many of the room's rows or columns run towards that side, and the last square of the room on one of them.
    [[nodiscard]] int lines_to(RoomId room, Side side) const {
        const Cell span = rooms[room].max - rooms[room].min;
        return (faces_x(side) ? span.z : span.x) + 1;
    }
    [[nodiscard]] Square edge_square(RoomId id, Side side, int line) const {
        const Room& room = rooms[id];
        const Cell corner = side < 2 ? room.max : room.min;
        Square at = on_floor(faces_x(side) ? Cell{corner.x, room.min.z + line} : Cell{room.min.x + line, corner.z},
                             room.first.floor);
        while (rooms.grid[at] != id) at = at + four_steps[opposite(side)];
        return at;
    }
    [[nodiscard]] Rng stream(Stage stage, std::uint64_t subject) const {
        const auto index = static_cast<std::size_t>(stage);
        return Rng(seed, stage_names[index], subject).fork(static_cast<std::uint64_t>(recipe.rerolls[index]));
    }
    void put(Square at, Thing::Kind kind, std::size_t index);
    void keep_around(const Furniture& piece, double margin_m, std::uint8_t use);
    void keep_duct(std::span<const Square> path);
    void keep_under_vent(Square foot);
};

// Lists every room, with an id and a role. Those that it came with stay.
void name_rooms(DungeonSite& site);

// The first number after those that end the ids of the dungeon's packs and ducts with `name` and an underscore.
[[nodiscard]] std::size_t first_free_number(const Dungeon& dungeon, std::string_view name);

}  // namespace deadfall
