#include "libgen/terrain/heightmap_writer.hpp"

#include <fmt/core.h>

#include <bit>
#include <charconv>
#include <stdexcept>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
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

std::string r32_bytes(const HeightField& field) {
    std::string bytes;
    bytes.reserve(4 * field.heights_m.values().size());
    for (const float height_m : field.heights_m.values()) {
        // The bits of a not-a-number that came through arithmetic differ between processors.
        append_little_endian(bytes, std::bit_cast<std::uint32_t>(is_hole(height_m) ? hole : height_m), 4);
    }
    return bytes;
}

std::string asc_text(const HeightField& field, const HeightStats& stats) {
    const std::string no_data = std::to_string(stats.min_m > usual_no_data ? usual_no_data : deep_no_data);
    const Vec2 half = field.frame().half_extent_m();
    std::string text = fmt::format("ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\ncellsize {}\nNODATA_value {}\n",
                                   field.width(), field.height(), -half.x, -half.z, field.cell_m, no_data);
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

}  // namespace

EncodedHeightmap encode_heightmap(const HeightField& field, std::string_view extension) {
    const HeightStats stats = stats_of(field);
    const HeightRange range = range_for(stats);
    if (std::max(-range.low_m, range.high_m) > limits::heightmap_height_m) {
        throw Error(fmt::format("heights of {} to {} m are past a heightmap's limit of {} m either way",
                                decimal(stats.min_m), decimal(stats.max_m), limits::heightmap_height_m));
    }
    EncodedHeightmap encoded;
    std::string_view samples = "metres as text";
    if (extension == ".r16") {
        encoded.bytes = r16_bytes(field, range);
        encoded.reading.range = range;
        if (stats.holes > 0) encoded.reading.no_data = 0;
        samples = "unsigned 16-bit, little-endian";
    } else if (extension == ".r32") {
        encoded.bytes = r32_bytes(field);
        if (stats.min_m <= usual_no_data) encoded.reading.no_data = deep_no_data;
        samples = "metres as 32-bit floats, little-endian";
    } else if (extension == ".asc") {
        encoded.bytes = asc_text(field, stats);
        // The header names no unit, and small cells on very steep ground would be taken for degrees.
        if (field.cell_m < 1) encoded.reading.cell_m = field.cell_m;
    } else {
        throw std::logic_error("no heightmap writer for " + std::string(extension));
    }
    if (extension != ".asc") {
        if (starts_like_png(encoded.bytes))
            encoded.reading.sample_type = extension == ".r16" ? SampleType::U16 : SampleType::F32;
        if (field.cell_m != 1) encoded.reading.cell_m = field.cell_m;
        if (field.width() != field.height()) encoded.reading.raw_size = {field.width(), field.height()};
    }
    encoded.advice =
        fmt::format("height range {}..{} m ({} m high); {} x {} samples, {} m apart ({} x {} m); {}",
                    decimal(range.low_m), decimal(range.high_m), decimal(range.high_m - range.low_m), field.width(),
                    field.height(), decimal(field.cell_m, 4), decimal((field.width() - 1) * field.cell_m),
                    decimal((field.height() - 1) * field.cell_m), samples);
    if (const std::string flags = flags_text(encoded.reading); !flags.empty()) {
        encoded.advice += "; read it back with" + flags;
    }
    return encoded;
}

}  // namespace deadfall
