#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"
#include "libgen/io/shape.hpp"

namespace deadfall {

inline constexpr int dungeon_format = 2;

// As files spell them, in the order of their enumerations.
inline constexpr std::array<std::string_view, 3> door_kind_names{"one_way", "shortcut", "secret"};
inline constexpr std::array<std::string_view, 2> lever_position_names{"up", "down"};
inline constexpr std::array<std::string_view, 4> facing_names{"+x", "+z", "-x", "-z"};

constexpr std::string_view name_of(DoorKind kind) { return door_kind_names[static_cast<std::size_t>(kind)]; }
constexpr std::string_view name_of(LeverPosition position) {
    return lever_position_names[static_cast<std::size_t>(position)];
}
constexpr std::string_view name_of(Facing facing) { return facing_names[static_cast<std::size_t>(facing)]; }

namespace limits {
inline constexpr double least_square_m = 1;
inline constexpr double largest_square_m = 20;
inline constexpr double largest_furniture_m = 30;  // each size, and each offset
inline constexpr double largest_monster_m = 12;
inline constexpr std::size_t dungeon_locks = 1024;   // and as many keys, levers and entries of `doors`
inline constexpr std::size_t dungeon_stairs = 4096;  // and as many drops
inline constexpr std::size_t dungeon_monsters = 1024;
inline constexpr std::size_t pack_members = 64;
inline constexpr std::size_t dungeon_members = 500'000;
inline constexpr std::size_t furniture_on_a_square = 32;
inline constexpr std::size_t furnished_squares = 1'000'000;  // summed over all pieces
inline constexpr std::size_t furniture_pairs = 100'000;      // that share a square, summed over all squares
}  // namespace limits

[[nodiscard]] const Shape& dungeon_shape();
// The value of `monsters`, which recipes share.
[[nodiscard]] const Shape& monsters_shape();

// The best model that `root` allows. What could not be used keeps its place in its list, at `nowhere`; after a
// reading with no error, every square is on the map. `path` is the file's, for finding monsters' meshes.
[[nodiscard]] Dungeon read_dungeon(const Json& root, const std::string& path, Diagnostics& out);
// `table` stands at `pointer`, and has been through check_shape().
[[nodiscard]] std::vector<Monster> read_monsters(const Json& table, const std::string& pointer, const std::string& path,
                                                 Diagnostics& out);

[[nodiscard]] Json square_json(Square square);
// In format 1, unless the dungeon was read as format 2 or uses what came with it.
// Given the `path` that it will be saved to, monsters' meshes are named as seen from there.
[[nodiscard]] Json dungeon_json(const Dungeon& dungeon, const std::string& path = {});

}  // namespace deadfall
