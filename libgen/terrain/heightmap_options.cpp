#include "libgen/terrain/heightmap_options.hpp"

#include <algorithm>
#include <array>

#include "libgen/core/limits.hpp"
#include "libgen/io/shape.hpp"
#include "libgen/terrain/formats/raster.hpp"

namespace deadfall {
namespace {

// Each in the order of its enum.
constexpr std::array<std::string_view, 8> sample_types{"u8", "u16", "i16", "u32", "i32", "f16", "f32", "f64"};
constexpr std::array<std::string_view, 2> byte_orders{"little", "big"};
constexpr std::array<std::string_view, 7> channel_sets{"r", "g", "b", "a", "rg", "gr", "rgb"};

template <std::size_t Count>
Shape choice_of(const std::array<std::string_view, Count>& names) {
    return shape::choice({names.begin(), names.end()});
}

template <typename Enum, std::size_t Count>
std::optional<Enum> chosen(const Fields& fields, std::string_view key,
                           const std::array<std::string_view, Count>& names) {
    const auto found = std::find(names.begin(), names.end(), fields.choice(key));
    if (found == names.end()) return std::nullopt;
    return static_cast<Enum>(found - names.begin());
}

std::optional<double> number_in(const Fields& fields, std::string_view key) {
    return fields.has(key) ? std::optional{fields.number(key)} : std::nullopt;
}

Shape make_shape() {
    const Shape height = shape::number(-limits::heightmap_range_m, limits::heightmap_range_m);
    return shape::object({
        shape::required("file", shape::text(), "The heightmap that gives the map its heights"),
        {"min", height, "Metres at the lowest and the highest sample that the file could hold"},
        {"max", height, "Metres at the highest sample that the file could hold"},
        {"height_scale", shape::number(-limits::heightmap_height_m, limits::heightmap_height_m),
         "Metres in one unit of height, such as 0.3048 for feet (default: the file's unit)"},
        {"cell_size", shape::number(limits::heightmap_smallest_cell_m, limits::heightmap_largest_cell_m),
         "Metres between neighbouring samples (default: the file's, or else 1)"},
        {"world_size",
         shape::number(limits::heightmap_smallest_cell_m, limits::heightmap_largest_cell_m * limits::ground_side_cells),
         "Metres from the first column to the last, in place of a cell size"},
        {"raw_size", shape::list(shape::integer(1, limits::ground_side_cells), 2, 2),
         "Columns and rows of a file with no header (default: the map's grid, or else square)"},
        {"sample_type", choice_of(sample_types), "Samples of a file with no header (default: by its extension)"},
        {"byte_order", choice_of(byte_orders),
         "Byte order of a file with no header (default: little, unless big is far smoother)"},
        {"flip_rows", shape::boolean(), "Read the heightmap's last row as z index 0"},
        {"channels", choice_of(channel_sets), "Channels that hold the height in a colour image, high byte first"},
        {"no_data", shape::number(), "The stored value that marks a hole"},
        {"max_slope", shape::number(0, 90), "Steepest walkable slope in degrees, where slope decides (default: 40)"},
    });
}

}  // namespace

std::string_view name_of(SampleType type) { return sample_types.at(static_cast<std::size_t>(type)); }
std::string_view name_of(ByteOrder order) { return byte_orders.at(static_cast<std::size_t>(order)); }
std::string_view name_of(Channels channels) { return channel_sets.at(static_cast<std::size_t>(channels)); }

const Shape& heightmap_shape() {
    static const Shape table = make_shape();
    return table;
}

const std::vector<HeightmapFlag>& heightmap_flags() {
    static const std::vector<HeightmapFlag> flags{
        {.name = "--heightmap", .value = "FILE", .key = "file"},
        {.name = "--height-range", .value = "LO..HI", .key = "min", .separator = "..", .second_key = "max"},
        {.name = "--height-scale", .value = "M", .key = "height_scale"},
        {.name = "--cell-size", .value = "M", .key = "cell_size"},
        {.name = "--world-size", .value = "M", .key = "world_size"},
        {.name = "--raw-size", .value = "WxH", .key = "raw_size", .separator = "x"},
        {.name = "--sample-type", .value = "TYPE", .key = "sample_type"},
        {.name = "--byte-order", .value = "ORDER", .key = "byte_order"},
        {.name = "--flip-rows", .key = "flip_rows"},
        {.name = "--channels", .value = "WHICH", .key = "channels"},
        {.name = "--no-data", .value = "VALUE", .key = "no_data"},
        {.name = "--max-slope", .value = "DEGREES", .key = "max_slope"},
    };
    return flags;
}

HeightmapOptions heightmap_options_from(const Json& object) {
    const Fields fields(object, heightmap_shape());
    HeightmapOptions options{.file = fields.text("file"),
                             .height_scale_m = number_in(fields, "height_scale"),
                             .cell_m = number_in(fields, "cell_size"),
                             .world_size_m = number_in(fields, "world_size"),
                             .sample_type = chosen<SampleType>(fields, "sample_type", sample_types),
                             .byte_order = chosen<ByteOrder>(fields, "byte_order", byte_orders),
                             .channels = chosen<Channels>(fields, "channels", channel_sets),
                             .no_data = number_in(fields, "no_data"),
                             .max_slope_deg = number_in(fields, "max_slope")};
    if (fields.has("min") && fields.has("max")) options.range = {fields.number("min"), fields.number("max")};
    if (fields.has("flip_rows")) options.flip_rows = fields.boolean("flip_rows");
    const Json& size = object["raw_size"];
    if (size.is_list() && size.size() == 2) options.raw_size = {size.at(0).small_integer(), size.at(1).small_integer()};
    return options;
}

Json heightmap_options_json(const HeightmapOptions& options) {
    Json object = Json::object({{"file", options.file}});
    if (options.range) {
        object.set("min", options.range->low_m);
        object.set("max", options.range->high_m);
    }
    if (options.height_scale_m) object.set("height_scale", *options.height_scale_m);
    if (options.cell_m) object.set("cell_size", *options.cell_m);
    if (options.world_size_m) object.set("world_size", *options.world_size_m);
    if (options.raw_size) object.set("raw_size", Json::list({options.raw_size->width, options.raw_size->height}));
    if (options.sample_type) object.set("sample_type", name_of(*options.sample_type));
    if (options.byte_order) object.set("byte_order", name_of(*options.byte_order));
    if (options.flip_rows) object.set("flip_rows", *options.flip_rows);
    if (options.channels) object.set("channels", name_of(*options.channels));
    if (options.no_data) object.set("no_data", *options.no_data);
    if (options.max_slope_deg) object.set("max_slope", *options.max_slope_deg);
    return object;
}

HeightmapOptions overlaid(HeightmapOptions over, const HeightmapOptions& under) {
    const auto fill = [](auto& value, const auto& fallback) {
        if (!value) value = fallback;
    };
    if (over.file.empty()) over.file = under.file;
    if (!over.cell_m && !over.world_size_m) {
        over.cell_m = under.cell_m;
        over.world_size_m = under.world_size_m;
    }
    if (!over.range && !over.height_scale_m) {
        over.range = under.range;
        over.height_scale_m = under.height_scale_m;
    }
    fill(over.raw_size, under.raw_size);
    fill(over.sample_type, under.sample_type);
    fill(over.byte_order, under.byte_order);
    fill(over.flip_rows, under.flip_rows);
    fill(over.channels, under.channels);
    fill(over.no_data, under.no_data);
    fill(over.max_slope_deg, under.max_slope_deg);
    return over;
}

}  // namespace deadfall
