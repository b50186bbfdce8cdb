#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "libgen/core/limits.hpp"
#include "libgen/dungeon/dungeon.hpp"
#include "libgen/generate/dungeon/cycles/pattern.hpp"
#include "libgen/generate/dungeon/stage.hpp"
#include "libgen/generate/dungeon/stamp.hpp"
#include "libgen/generate/recipe.hpp"

// A dungeon recipe as plain data. The table in recipe_table.cpp says what each setting means.
namespace deadfall {

// Counts in a recipe are for a floor of this many squares, and grow with the area.
inline constexpr double reference_floor_squares = 48 * 48;
inline constexpr int closet_squares = 9;  // a room of this size or less is a closet

struct CountRange {
    int low = 0;
    int high = 0;  // included

    [[nodiscard]] bool contains(int value) const { return low <= value && value <= high; }
};
inline constexpr CountRange every_depth{0, limits::dungeon_floors - 1};
inline constexpr CountRange no_depth{0, -1};

struct RoomParams {
    double per_floor = 0;
    CountRange side;
    double halls = 0;
    CountRange hall_side;
    double dead_end_share = 0;
    double closet_chance = 0;
    double row_chance = 0;
    double symmetry = 0;
    std::array<int, room_shape_names.size()> shape_weights{};
};

struct CorridorParams {
    CountRange length;
    int width = 1;
    double direct_chance = 0;
    double bend_chance = 0;
    double avenue_chance = 0;
    double door_chance = 0;
};

enum class RoomPlace : std::uint8_t { Lift, Goal, Key, Hall, Through, DeadEnd, Closet };
inline constexpr std::array<std::string_view, 7> place_names{"lift",    "goal",     "key",   "hall",
                                                             "through", "dead_end", "closet"};

struct FurnitureKind {
    std::string name;
    Vec3 size_m;  // along the wall, up, and out from the wall
};

struct Role {
    std::string name;
    RoomPlace place = RoomPlace::Through;
    int weight = 0;
    std::vector<FurnitureKind> along_walls;
    std::vector<FurnitureKind> centrepieces;
    double pack_chance = 0;
    int chests = 0;
};

struct PackParams {
    double frequency = 0;
    CountRange size;
    std::vector<std::string> monsters;  // empty for all
    std::vector<std::string> boss;
};

struct DuctParams {
    double per_floor = 0;
    double climbing_share = 0;
    double between_floors_share = 0;
    int longest = 0;
    double vent_chance = 0;
    double ambush_chance = 0;
};

// The settings that may differ from floor to floor.
struct FloorRecipe {
    RoomParams rooms;
    CorridorParams corridors;
    double loops_per_floor = 0;
    int locks_per_floor = 0;
    std::vector<int> pattern_weights;  // as DungeonRecipe::patterns
    std::vector<Role> roles;
    double furniture_density = 0;
    FurnitureKind chest;
    PackParams packs;
    DuctParams ducts;
    StampPools stamps;

    // Null if there is no such role.
    [[nodiscard]] const Role* find_role(std::string_view name) const;
    // Squares from the middle of one ordinary room to the middle of the next, on average.
    [[nodiscard]] int pitch() const;
};

// A monster that the generator may place. Depth is counted in floors from the start's.
struct BestiaryEntry {
    std::string name;
    Body body;
    double threat = 0;
    CountRange depth = every_depth;
    std::vector<std::string> haunts;  // roles; empty for all
};

struct LootTable {
    std::vector<std::string> roles;  // empty for all
    CountRange depth = every_depth;
    CountRange count;
    std::vector<std::string> items;
    std::vector<int> weights;  // as `items`
};

struct HandmadeRoom {
    std::string name;
    std::string file;  // as seen from the working folder
    std::string role;
    RoomPlace place = RoomPlace::DeadEnd;
    bool required = false;
    double chance = 0;  // for each floor, where it is not required
    int floor = FlowRoom::any_floor;
    bool has_door_places = false;
    std::vector<Stamp> stamps;  // turned and mirrored
};

enum class FloorJoin : std::uint8_t { Stairs, Lift, Both };
inline constexpr std::array<std::string_view, 3> floor_join_names{"stairs", "lift", "both"};

// It holds pointers into itself, so it may be moved, and a copy must not outlive it.
struct DungeonRecipe {
    static constexpr int fit = 0;  // of a size or a count of floors: whatever the flow needs

    Json settings;
    std::vector<std::string> warnings;
    std::string name;
    int width = fit;
    int depth = fit;
    int floors = fit;
    double square_m = default_square_m;
    double ceiling_m = default_ceiling_m;
    double storey_m = default_storey_m;
    std::vector<FloorRecipe> floor_recipes;  // the first is that of any floor with no settings of its own
    std::array<std::uint8_t, limits::dungeon_floors> floor_recipe_index{};
    std::optional<Flow> flow;  // a written one, with each room's floor settled
    std::vector<Pattern> patterns;
    std::array<int, floor_join_names.size()> join_weights{};
    double descend_chance = 0;
    std::vector<Monster> monsters;        // for the dungeon's own list
    std::vector<BestiaryEntry> bestiary;  // from the least threat to the most
    std::vector<double> threat_curve;
    std::vector<LootTable> loot;
    std::deque<HandmadeRoom> handmade;
    std::array<int, stage_names.size()> rerolls{};
    std::array<int, limits::dungeon_floors> layout_rerolls{};

    [[nodiscard]] double area_scale() const { return width * depth / reference_floor_squares; }
    // Whether a monster can stand on a square.
    [[nodiscard]] bool has_space_for(Body body) const {
        return misfit({body.width_m, body.height_m}, {square_m, ceiling_m}) == Misfit::None;
    }
    // A written flow may come to use one more, to pass over itself.
    [[nodiscard]] int known_floors() const;
    [[nodiscard]] const FloorRecipe& on(int floor) const {
        return floor_recipes[floor_recipe_index[static_cast<std::size_t>(floor)]];
    }
};

// Throws ImpossibleSetting for settings that contradict each other, and Error for an unusable flow or outside file.
// Whether the rooms fit on the floor is for the generator to say. For floors that are `drawn` already, the flow,
// patterns and hand-made rooms are not read, and that dungeon's own sizes and monsters replace the recipe's.
[[nodiscard]] DungeonRecipe read_dungeon_recipe(const Recipe& recipe, const Dungeon* drawn = nullptr);

// Why a monster cannot stand on a square of this recipe's dungeons, if it cannot.
[[nodiscard]] std::optional<Error> standing_fault(std::string_view name, Body body, const DungeonRecipe& recipe);

// How an outside file is named in a map's record.
[[nodiscard]] std::string hash_text(std::string_view bytes);

// Throws ImpossibleSetting if the recipe asks for ambushes and no monster of its bestiary fits in one.
void check_ambushers(const Recipe& recipe, const DungeonRecipe& read);

}  // namespace deadfall
