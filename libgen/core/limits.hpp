#pragma once

#include <cstddef>
#include <cstdint>

// The limits that every part shares. A limit that concerns one format stands beside that format's reader.
namespace deadfall::limits {

inline constexpr std::size_t json_bytes = std::size_t{32} << 20U;
inline constexpr int json_depth = 64;
inline constexpr std::size_t json_values = 4'000'000;
inline constexpr int ground_side_cells = 8193;
inline constexpr int dungeon_side_squares = 512;
inline constexpr int dungeon_floors = 32;
inline constexpr int mesh_side_cells = 2049;
inline constexpr int picture_side_px = 8192;
// The largest whole number that JavaScript holds exactly.
inline constexpr std::uint64_t largest_seed = (std::uint64_t{1} << 53U) - 1;

}  // namespace deadfall::limits
