#include "libgen/terrain/heightmap_writer.hpp"

#include <fmt/core.h>
#include <png.h>

#include <bit>
#include <charconv>
#include <csetjmp>
#include <stdexcept>

#include "libgen/core/error.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/terrain/engine_sizes.hpp"
#include "libgen/terrain/formats/raster.hpp"

namespace deadfall {
namespace {

constexpr double highest_r16 = 65535;
// The usual mark for no data, and one that serves where the ground itself lies that low.
constexpr int usual_no_data = -9999;
constexpr int deep_no_data = -9'999'999;

void append_little_endian(std::string& bytes, std::uint32_t value, unsigned count) {
    for (unsigned index = 0; index < count; ++index) bytes.push_back(static_cast<char>(value >> (8 * index) & 0xFFU));
}

// Whole centimetres are easy to type into an engine. With holes, sample 0 is kept clear of every real height.
HeightRange range_for(const HeightStats& stats) {
    double low_cm = std::floor(stats.min_m * 100);
    const double high_cm = std::max(std::ceil(stats.max_m * 100), low_cm + 1);
    if (stats.holes > 0) low_cm -= std::ceil(2 * (high_cm - low_cm) / highest_r16);
    return {low_cm / 100 + 0.0, high_cm / 100 + 0.0};
}

std::string r16_bytes(const HeightField& field, HeightRange range) {
    const double per_metre = highest_r16 / (range.high_m - range.low_m);
    std::string bytes;
    bytes.reserve(2 * field.heights_m.values().size());
    for (const float height_m : field.heights_m.values()) {
        const double sample = is_hole(height_m) ? 0 : std::floor((height_m - range.low_m) * per_metre + 0.5);
        append_little_endian(bytes, static_cast<std::uint32_t>(std::clamp(sample, 0.0, highest_r16)), 2);
    }
    return bytes;
}

// libpng reports a fault by longjmp, so this holds nothing that has a destructor.
bool write_png_rows(png_structp png, png_infop info, GridSize size, const char* r16) {
    if (setjmp(png_jmpbuf(png)) != 0) return false;
    png_set_IHDR(png, info, static_cast<png_uint_32>(size.width), static_cast<png_uint_32>(size.height), 16,
                 PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    png_set_swap(png);
    for (std::ptrdiff_t z = 0; z < size.height; ++z) {
        png_write_row(png, reinterpret_cast<png_const_bytep>(r16 + 2 * z * size.width));
    }
    png_write_end(png, nullptr);
    return true;
}

// The samples of an .r16 as a grey PNG. It states no gamma, which some importers would apply to the heights.
std::string grey_png_of(const std::string& r16, GridSize size) {
    std::string bytes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp from, png_bytep data, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(from))->append(data, data + count);
    };
    png_set_write_fn(png, &bytes, append, [](png_structp) {});
    const bool written = info != nullptr && write_png_rows(png, info, size, r16.data());
    png_destroy_write_struct(&png, &info);
    if (!written) throw Error("there is not enough memory to write the heights as a PNG");
    return bytes;
}

std::string r32_bytes(const HeightField& field) {
    std::string bytes;
    bytes.reserve(4 * field.heights_m.values().size());
    for (const float height_m : field.heights_m.values()) {
        // The bits of a not-a-number that came through arithmetic differ between processors.
        append_little_endian(bytes, std::bit_cast<std::uint32_t>(is_hole(height_m) ? hole : height_m), 4);
    }
    return bytes;
}

std::string asc_text(const HeightField& field, const HeightStats& stats, Vec2 cell_m) {
    const std::string no_data = std::to_string(stats.min_m > usual_no_data ? usual_no_data : deep_no_data);
    const std::string cell =
        cell_m.x == cell_m.z ? fmt::format("cellsize {}", cell_m.x) : fmt::format("dx {}\ndy {}", cell_m.x, cell_m.z);
    std::string text =
        fmt::format("ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\n{}\nNODATA_value {}\n", field.width(),
                    field.height(), -field.width() * cell_m.x / 2, -field.height() * cell_m.z / 2, cell, no_data);
    std::array<char, 32> digits{};
    for (int z = 0; z < field.height(); ++z) {
        for (int x = 0; x < field.width(); ++x) {
            // The shortest spelling that reads back as the same float.
            const float height_m = field.heights_m[{x, z}] + 0.0F;
            char* end = std::to_chars(digits.data(), digits.data() + digits.size(), height_m).ptr;
            text += is_hole(height_m) ? std::string_view(no_data) : std::string_view(digits.data(), end);
            text += x + 1 < field.width() ? ' ' : '\n';
        }
    }
    return text;
}

std::string flags_text(const HeightmapOptions& reading) {
    const Json values = heightmap_options_json(reading);
    std::string text;
    for (const HeightmapFlag& flag : heightmap_flags()) {
        const Json* value = values.find(flag.key);
        if (value == nullptr || flag.key == "file") continue;
        text += fmt::format(" {} {}", flag.name, json_line(value->is_list() ? value->at(0) : *value));
        if (flag.separator.empty()) continue;
        text +=
            fmt::format("{}{}", flag.separator, json_line(value->is_list() ? value->at(1) : values[flag.second_key]));
    }
    return text;
}

// `cell_m` is the spacing along x and z, which differ where oblong ground was resampled to a square.
EncodedHeightmap encode_with_spacing(const HeightField& field, std::string_view extension, Vec2 cell_m) {
    const GridSize size{field.width(), field.height()};
    const HeightStats stats = stats_of(field);
    const HeightRange range = range_for(stats);
    if (std::max(-range.low_m, range.high_m) > limits::heightmap_height_m) {
        throw Error(fmt::format("heights of {} to {} m are past a heightmap's limit of {} m either way",
                                decimal(stats.min_m), decimal(stats.max_m), limits::heightmap_height_m));
    }
    EncodedHeightmap encoded;
    std::string_view samples = "metres as text";
    if (extension == ".r16" || extension == ".height.png") {
        encoded.bytes = r16_bytes(field, range);
        if (extension != ".r16") encoded.bytes = grey_png_of(encoded.bytes, size);
        encoded.reading.range = range;
        if (stats.holes > 0) encoded.reading.no_data = 0;
        samples = extension == ".r16" ? "unsigned 16-bit, little-endian" : "16-bit grey";
    } else if (extension == ".r32") {
        encoded.bytes = r32_bytes(field);
        if (stats.min_m <= usual_no_data) encoded.reading.no_data = deep_no_data;
        samples = "metres as 32-bit floats, little-endian";
    } else if (extension == ".asc") {
        encoded.bytes = asc_text(field, stats, cell_m);
        // The header names no unit, and small cells on very steep ground would be taken for degrees.
        if (field.cell_m < 1) encoded.reading.cell_m = field.cell_m;
    } else {
        throw std::logic_error("no heightmap writer for " + std::string(extension));
    }
    if (extension != ".asc" && field.cell_m != 1) encoded.reading.cell_m = field.cell_m;
    if (extension == ".r16" || extension == ".r32") {
        if (starts_like_png(encoded.bytes)) {
            encoded.reading.sample_type = extension == ".r16" ? SampleType::U16 : SampleType::F32;
        }
        if (size.width != size.height) encoded.reading.raw_size = size;
    }
    const bool square_cells = cell_m.x == cell_m.z;
    encoded.advice =
        fmt::format("height range {}..{} m ({} m high); {} x {} samples, {} m apart ({} x {} m); {}",
                    decimal(range.low_m), decimal(range.high_m), decimal(range.high_m - range.low_m), size.width,
                    size.height, decimal(cell_m.x, 4) + (square_cells ? "" : " x " + decimal(cell_m.z, 4)),
                    decimal((size.width - 1) * cell_m.x), decimal((size.height - 1) * cell_m.z), samples);
    if (const std::string sizes = engine_size_advice(size); !sizes.empty()) encoded.advice += "; " + sizes;
    if (!square_cells) {
        encoded.advice += "; its cells are oblong, so it suits an engine and deadfall cannot read it back true";
    } else if (const std::string flags = flags_text(encoded.reading); !flags.empty()) {
        encoded.advice += "; read it back with" + flags;
    }
    return encoded;
}

}  // namespace

EncodedHeightmap encode_heightmap(const HeightField& field, std::string_view extension, std::optional<int> side) {
    if (!side) return encode_with_spacing(field, extension, {field.cell_m, field.cell_m});
    if (*side < 2 || *side > limits::ground_side_cells) {
        throw Error(
            fmt::format("ground is resampled to a side of 2 to {} heights, not {}", limits::ground_side_cells, *side));
    }
    const Vec2 cell_m =
        Vec2{std::max(1.0, field.width() - 1.0), std::max(1.0, field.height() - 1.0)} * field.cell_m / (*side - 1);
    return encode_with_spacing({resampled(field, *side), cell_m.x}, extension, cell_m);
}

}  // namespace deadfall
