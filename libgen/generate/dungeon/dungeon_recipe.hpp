#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"
#include "libgen/generate/dungeon/stage.hpp"
#include "libgen/generate/dungeon/stamp.hpp"
#include "libgen/generate/recipe.hpp"

// A dungeon recipe as plain data. The table in recipe_table.cpp says what each setting means.
namespace deadfall {

// Counts in a recipe are for a floor of this many squares, and grow with the area.
inline constexpr double reference_floor_squares = 48 * 48;
inline constexpr int closet_squares = 9;  // a room of this size or less is a closet

struct Extent {
    int low = 0;
    int high = 0;  // included
};

struct RoomParams {
    double per_floor = 0;
    Extent side;
    double halls = 0;
    Extent hall_side;
    double dead_end_share = 0;
    double closet_chance = 0;
    double row_chance = 0;
    double symmetry = 0;
    std::array<int, room_shape_names.size()> shape_weights{};
};

struct CorridorParams {
    Extent length;
    double direct_chance = 0;
    double bend_chance = 0;
    double avenue_chance = 0;
    double door_chance = 0;
};

enum class Place : std::uint8_t { Lift, Goal, Key, Hall, Through, DeadEnd, Closet };
inline constexpr std::array<std::string_view, 7> place_names{"lift",    "goal",     "key",   "hall",
                                                             "through", "dead_end", "closet"};

struct FurnitureKind {
    std::string name;
    Vec3 size_m;  // along the wall, up, and out from the wall
};

struct Role {
    std::string name;
    Place place = Place::Through;
    int weight = 0;
    std::vector<FurnitureKind> along_walls;
    std::vector<FurnitureKind> centrepieces;
    double pack_chance = 0;
};

struct PackParams {
    double frequency = 0;
    Extent size;
    std::vector<std::string> monsters;  // empty for all
};

struct DuctParams {
    double per_floor = 0;
    double climbing_share = 0;
    double between_floors_share = 0;
    int longest = 0;
    double vent_chance = 0;
    double ambush_chance = 0;
};

struct HandmadeRoom {
    std::string name;
    std::string file;  // as seen from the working folder
    std::string role;
    Place place = Place::DeadEnd;
    bool required = false;
    double chance = 0;          // for each floor, where it is not required
    std::vector<Stamp> stamps;  // turned and mirrored
};

struct DungeonRecipe {
    Json settings;
    std::vector<std::string> warnings;
    std::string name;
    int width = 0;
    int depth = 0;
    int floors = 0;
    RoomParams rooms;
    CorridorParams corridors;
    double loops_per_floor = 0;
    int locks_per_floor = 0;
    std::vector<Role> roles;
    double furniture_density = 0;
    FurnitureKind chest;
    std::vector<Monster> monsters;
    PackParams packs;
    DuctParams ducts;
    std::vector<HandmadeRoom> handmade;
    std::array<int, stage_names.size()> rerolls{};
    StampPools stamps;

    [[nodiscard]] double area_scale() const { return width * depth / reference_floor_squares; }
};

// Throws ImpossibleSetting for settings that contradict each other, and Error for an unusable outside file.
// Whether the rooms fit on the floor is for the generator to say. For floors that are `drawn` already, the hand-made
// rooms are not read, and that dungeon's own monsters replace the recipe's.
[[nodiscard]] DungeonRecipe read_dungeon_recipe(const Recipe& recipe, const Dungeon* drawn = nullptr);

// Null if the recipe has no such role.
[[nodiscard]] const Role* find_role(const DungeonRecipe& recipe, std::string_view name);

// How an outside file is named in a map's record.
[[nodiscard]] std::string hash_text(std::string_view bytes);

// Throws ImpossibleSetting if the recipe asks for ambushes and no monster, built in or of `monsters`, fits in one.
void check_ambushers(const Recipe& recipe, const std::vector<Monster>& monsters);

}  // namespace deadfall
