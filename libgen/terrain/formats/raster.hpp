#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/terrain/formats/georeference.hpp"
#include "libgen/terrain/ground.hpp"
#include "libgen/terrain/heightmap_options.hpp"

// What the decoder of each heightmap format hands on, before any of it becomes metres. A decoder's Error leaves out
// the file's name, which decode_heightmap() adds.
namespace deadfall {

namespace limits {
// Room for the largest ground as text.
inline constexpr std::size_t heightmap_bytes = std::size_t{1280} << 20U;
inline constexpr double heightmap_height_m = 1'000'000;
// The ends of a range lie far past any real height in Terrain-RGB and in 32-bit samples.
inline constexpr double heightmap_range_m = 10'000'000'000;
inline constexpr double heightmap_smallest_cell_m = 0.01;
inline constexpr double heightmap_largest_cell_m = 1000;
}  // namespace limits

enum class SampleUnits : std::uint8_t {
    Levels,          // whole numbers that mean nothing without a height range
    MetresOrLevels,  // whole numbers of a survey, which are metres unless a range is given
    MetresOrShares,  // real numbers: metres, or shares of the range if one is given and they lie within 0..1
    Metres,
};

struct Raster {
    Grid<float> samples;
    std::string format;  // "PNG"
    std::string layout;  // "16-bit grey"
    std::optional<ByteOrder> byte_order;

    SampleUnits units = SampleUnits::Levels;
    double lowest_level = 0;  // that the sample type can hold
    double highest_level = 0;
    double metres_per_unit = 1;  // where the file states a scale, or is in feet
    double offset_m = 0;
    bool scale_stated = false;  // by the file or by the user
    std::optional<double> no_data;
    std::size_t band = 0;  // the channel that holds the heights, or their high byte
    // Where channels are joined, this turns a no-data value that each of them holds into the joined one.
    double no_data_multiplier = 1;

    Georeference georeference;
    std::optional<Vec2> cell_size;          // the two sides, or the least and the greatest size on the ground
    std::optional<double> measured_cell_m;  // set where a projection makes the grid's own figure untrue
    bool cell_in_degrees = false;
    // Set where the file does not name the unit of its cells, and its corner could be a longitude and a latitude.
    bool maybe_on_globe = false;

    Grid<CellFlags> flags;
    CellFlags known_flags = 0;
    std::vector<std::string> remarks;  // for the account of the reading
    std::vector<std::string> warnings;
};

[[nodiscard]] inline bool holds_whole_numbers(const Raster& raster) {
    return raster.units == SampleUnits::Levels || raster.units == SampleUnits::MetresOrLevels;
}

[[nodiscard]] Raster decode_png(std::string_view bytes, const HeightmapOptions& options);
[[nodiscard]] Raster decode_tiff(std::string_view bytes, const HeightmapOptions& options);
[[nodiscard]] Raster decode_raw(std::string_view bytes, const HeightmapOptions& options);
[[nodiscard]] Raster decode_asc(std::string_view text);
[[nodiscard]] Raster decode_pgm(std::string_view bytes);
[[nodiscard]] Raster decode_probe_dump(std::string_view bytes);

// Makes a hole of every cell that is 0 in a TIFF of the raster's size.
void apply_tiff_mask(std::string_view bytes, Raster& raster);

[[nodiscard]] bool starts_like_png(std::string_view bytes);
[[nodiscard]] bool starts_like_asc(std::string_view text);
[[nodiscard]] bool starts_like_pgm(std::string_view bytes);
[[nodiscard]] bool starts_like_probe_dump(std::string_view bytes);

}  // namespace deadfall
