#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/io/json.hpp"

// What a heightmap file cannot say for itself. It comes from flags or from a map's "heightmap" key.
namespace deadfall {

struct Shape;

// Metres at the lowest and the highest sample that a file could hold.
struct HeightRange {
    double low_m = 0;
    double high_m = 1;
    bool operator==(const HeightRange&) const = default;
};

struct GridSize {
    int width = 0;
    int height = 0;
    bool operator==(const GridSize&) const = default;
};

enum class SampleType : std::uint8_t { U8, U16, I16, U32, I32, F16, F32, F64 };
enum class ByteOrder : std::uint8_t { Little, Big };
// Which of a colour image's channels hold the height, the most significant first.
enum class Channels : std::uint8_t { Red, Green, Blue, Alpha, RedGreen, GreenRed, RedGreenBlue };

[[nodiscard]] std::string_view name_of(SampleType type);
[[nodiscard]] std::string_view name_of(ByteOrder order);
[[nodiscard]] std::string_view name_of(Channels channels);

struct HeightmapOptions {
    std::string file;  // empty for none
    std::optional<HeightRange> range;
    std::optional<double> height_scale_m;  // in one unit of height, in place of a range or the file's unit
    std::optional<double> cell_m;
    std::optional<double> world_size_m;  // from the first column to the last, in place of cell_m
    std::optional<GridSize> raw_size;    // this and the next two are for files with no header
    std::optional<SampleType> sample_type;
    std::optional<ByteOrder> byte_order;
    std::optional<bool> flip_rows;
    std::optional<Channels> channels;
    std::optional<double> no_data;  // a stored value that marks a hole
    std::optional<double> max_slope_deg;
    bool operator==(const HeightmapOptions&) const = default;
};

// The fields of a map's "heightmap" key. The flags are made from the same table.
[[nodiscard]] const Shape& heightmap_shape();

// The flag that sets a key of that table. One flag with two numbers may set two keys, or a list.
struct HeightmapFlag {
    std::string_view name;   // "--cell-size"
    std::string_view value;  // "M"; empty for a switch
    std::string_view key;
    std::string_view separator;  // between two numbers
    std::string_view second_key;
};
[[nodiscard]] const std::vector<HeightmapFlag>& heightmap_flags();

// Reads such an object. What does not fit the table is left unset: check_shape() is what tells the user.
[[nodiscard]] HeightmapOptions heightmap_options_from(const Json& object);
[[nodiscard]] Json heightmap_options_json(const HeightmapOptions& options);

// `over`, with whatever it leaves unset taken from `under`.
[[nodiscard]] HeightmapOptions overlaid(HeightmapOptions over, const HeightmapOptions& under);

}  // namespace deadfall
