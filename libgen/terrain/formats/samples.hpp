#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "libgen/terrain/formats/raster.hpp"

// What the decoders share.
namespace deadfall {

// Refuses a side under 1 or past the limit.
[[nodiscard]] GridSize checked_size(std::int64_t width, std::int64_t height);
[[nodiscard]] std::size_t cells_in(GridSize size);

[[nodiscard]] std::size_t bytes_of(SampleType type);
// "unsigned 16-bit"
[[nodiscard]] std::string described(SampleType type);
// Sets the raster's units and its span of levels to those usual for the type.
void set_sample_type(Raster& raster, SampleType type);

// The nearest float that is not infinite.
[[nodiscard]] float narrowed(double value);
// Fills `out` with the samples at `bytes`, which start `stride` bytes apart.
void unpack_samples(const char* bytes, std::size_t stride, SampleType type, ByteOrder order, std::span<float> out);

[[nodiscard]] std::string_view without_byte_order_mark(std::string_view text);
// Takes the next run of characters that are not white space off the front of `text`. Empty at the end.
[[nodiscard]] std::string_view take_word(std::string_view& text);
// "line 3", for a part of `text`.
[[nodiscard]] std::string line_of(std::string_view part, std::string_view text);

[[nodiscard]] bool could_be_on_globe(Vec2 corner);

template <typename Value>
void flip_rows(Grid<Value>& grid) {
    for (int z = 0; z < grid.height() / 2; ++z) {
        std::swap_ranges(&grid[{0, z}], &grid[{0, z}] + grid.width(), &grid[{0, grid.height() - 1 - z}]);
    }
}

template <typename Value>
void flip_columns(Grid<Value>& grid) {
    for (int z = 0; z < grid.height(); ++z) std::reverse(&grid[{0, z}], &grid[{0, z}] + grid.width());
}

}  // namespace deadfall
