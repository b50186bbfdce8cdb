#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "libgen/io/json.hpp"

namespace deadfall::tiled {

// Tiled's global tile id: a tile's number among all of a map's tilesets, with its flips in the top four bits.
struct Gid {
    std::uint32_t bits = 0;

    // 0 where there is no tile.
    [[nodiscard]] constexpr std::uint32_t number() const { return bits & 0x0FFF'FFFFU; }
    [[nodiscard]] constexpr bool flips_x() const { return (bits & 0x8000'0000U) != 0; }
    [[nodiscard]] constexpr bool flips_y() const { return (bits & 0x4000'0000U) != 0; }
    [[nodiscard]] constexpr bool swaps_axes() const { return (bits & 0x2000'0000U) != 0; }
};

// The `count` tiles in `data`, which belongs to `layer` or to one of its chunks. No more than that many are ever
// unpacked. Throws Fault.
[[nodiscard]] std::vector<Gid> decode_tiles(const Json& layer, const Json& data, std::size_t count);

}  // namespace deadfall::tiled
