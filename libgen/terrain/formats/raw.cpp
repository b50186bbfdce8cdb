// Samples with no header: .r16, .raw, .r32, .r8, and SRTM's .hgt.
#include <fmt/core.h>

#include <array>

#include "libgen/core/error.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/terrain/formats/samples.hpp"

namespace deadfall {
namespace {

SampleType type_for(std::string_view extension) {
    if (extension == ".r8") return SampleType::U8;
    if (extension == ".r32") return SampleType::F32;
    return extension == ".hgt" ? SampleType::I16 : SampleType::U16;
}

std::size_t whole_root(std::size_t count) { return static_cast<std::size_t>(std::sqrt(static_cast<double>(count))); }

std::string ways_that_fit(std::size_t bytes, SampleType type, std::optional<GridSize> asked) {
    std::vector<std::string> ways;
    for (const SampleType other : {SampleType::U8, SampleType::U16, SampleType::F32}) {
        const std::size_t side = whole_root(bytes / bytes_of(other));
        if (asked && cells_in(*asked) * bytes_of(other) == bytes) {
            ways.push_back(fmt::format("--sample-type {}", name_of(other)));
        } else if (bytes_of(other) != bytes_of(type) && side * side * bytes_of(other) == bytes) {
            ways.push_back(fmt::format("--sample-type {} --raw-size {}x{}", name_of(other), side, side));
        }
    }
    const std::size_t cells = bytes % bytes_of(type) == 0 ? bytes / bytes_of(type) : 0;
    constexpr std::size_t most_ways = 4;
    constexpr std::size_t longest_aspect = 8;
    for (std::size_t rows = whole_root(cells); rows > 0 && ways.size() < most_ways; --rows) {
        if (cells / rows > std::min<std::size_t>(longest_aspect * rows, limits::ground_side_cells)) break;
        if (cells % rows == 0) ways.push_back(fmt::format("--raw-size {}x{}", cells / rows, rows));
    }
    if (ways.empty()) return "no likely size fits, so the file may be truncated; if not, give --raw-size WxH";
    return "unless the file is truncated, these would fit: " + joined(ways, "; ");
}

GridSize size_of(std::size_t bytes, SampleType type, std::optional<GridSize> asked) {
    const double nearest_side = std::round(std::sqrt(static_cast<double>(bytes) / static_cast<double>(bytes_of(type))));
    const auto side = std::max<std::int64_t>(1, static_cast<std::int64_t>(nearest_side));
    const GridSize size = asked ? checked_size(asked->width, asked->height) : checked_size(side, side);
    const std::size_t expected = cells_in(size) * bytes_of(type);
    if (expected == bytes) return size;
    throw Error(fmt::format("expected {} bytes for {} x {} {} samples{}, found {}", expected, size.width, size.height,
                            described(type), asked ? "" : " (the nearest square)", bytes),
                ways_that_fit(bytes, type, asked));
}

// The typical step between neighbours, from a sample of them. Swapped bytes turn gentle ground into static.
double roughness(std::string_view bytes, SampleType type, ByteOrder order) {
    constexpr std::size_t pairs = 4096;
    const std::size_t size = bytes_of(type);
    const std::size_t count = bytes.size() / size;
    double sum = 0;
    for (std::size_t index = 0; index + 1 < count; index += count / pairs + 1) {
        std::array<float, 2> pair{};
        unpack_samples(bytes.data() + index * size, size, type, order, pair);
        const double step = std::abs(static_cast<double>(pair[1]) - pair[0]);
        if (std::isfinite(step)) sum += step;
    }
    return sum;
}

// Whole numbers that only ever use one byte look smoother when that byte is the low one, whichever is right.
bool uses_both_bytes(std::string_view bytes) {
    std::array<bool, 2> varies{};
    for (std::size_t at = 2; at < bytes.size() && !(varies[0] && varies[1]); ++at) {
        if (bytes[at] != bytes[at % 2]) varies[at % 2] = true;
    }
    return varies[0] && varies[1];
}

bool looks_big_endian(std::string_view bytes, SampleType type) {
    constexpr double telling_ratio = 4;
    return type == SampleType::U16 && uses_both_bytes(bytes) &&
           roughness(bytes, type, ByteOrder::Little) > telling_ratio * roughness(bytes, type, ByteOrder::Big);
}

}  // namespace

Raster decode_raw(std::string_view bytes, const HeightmapOptions& options) {
    const std::string extension = extension_of(options.file);
    const bool srtm = extension == ".hgt";
    const SampleType type = options.sample_type.value_or(type_for(extension));
    const GridSize size = size_of(bytes.size(), type, options.raw_size);
    const bool found_swapped = !options.byte_order && !srtm && looks_big_endian(bytes, type);
    const ByteOrder order = options.byte_order.value_or(srtm || found_swapped ? ByteOrder::Big : ByteOrder::Little);

    Raster raster{.samples = Grid<float>(size.width, size.height), .format = srtm ? "SRTM" : "raw"};
    set_sample_type(raster, type);
    unpack_samples(bytes.data(), bytes_of(type), type, order, raster.samples.values());
    if (type != SampleType::U8) raster.byte_order = order;
    if (srtm) {
        // A tile spans one degree, and its voids hold the lowest value.
        const double step_deg = 1.0 / std::max(1, size.width - 1);
        raster.cell_size = Vec2{step_deg, step_deg};
        raster.cell_in_degrees = true;
        raster.units = SampleUnits::Metres;
        raster.no_data = raster.lowest_level;
    }
    if (found_swapped) {
        raster.warnings.emplace_back(
            "read as big-endian (Unity's \"Mac\" byte order), in which the ground is far smoother: give "
            "--byte-order big to confirm that, or --byte-order little");
    }
    return raster;
}

}  // namespace deadfall
