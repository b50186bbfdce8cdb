#include "libgen/terrain/formats/samples.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>

#include "libgen/core/error.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/vectorised.hpp"
#include "libgen/io/lines.hpp"

namespace deadfall {
namespace {

struct SampleFacts {
    std::size_t bytes;
    std::string_view words;
    SampleUnits units;
    double lowest = 0;
    double highest = 1;
};

const SampleFacts& facts_of(SampleType type) {
    static constexpr std::array<SampleFacts, 8> facts{{
        {1, "unsigned 8-bit", SampleUnits::Levels, 0, 255},
        {2, "unsigned 16-bit", SampleUnits::Levels, 0, 65535},
        {2, "signed 16-bit", SampleUnits::MetresOrLevels, -32768, 32767},
        {4, "unsigned 32-bit", SampleUnits::Levels, 0, 4294967295.0},
        {4, "signed 32-bit", SampleUnits::MetresOrLevels, -2147483648.0, 2147483647.0},
        {2, "16-bit float", SampleUnits::MetresOrShares},
        {4, "32-bit float", SampleUnits::MetresOrShares},
        {8, "64-bit float", SampleUnits::MetresOrShares},
    }};
    return facts.at(static_cast<std::size_t>(type));
}

float from_half(std::uint16_t bits) {
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    if (exponent == 31) return hole;
    const float size = std::ldexp(static_cast<float>(exponent == 0 ? 2 * fraction : 1024 + fraction), exponent - 25);
    return bits >> 15 != 0 ? -size : size;
}

template <typename Stored, typename Convert>
void unpack(const char* bytes, std::size_t stride, ByteOrder order, std::span<float> out, Convert convert) {
    const auto run = [&](auto reversed) {
        for (float& sample : out) {
            std::array<char, sizeof(Stored)> piece{};
            for (std::size_t at = 0; at < piece.size(); ++at) piece[at] = bytes[reversed ? piece.size() - 1 - at : at];
            sample = convert(std::bit_cast<Stored>(piece));
            bytes += stride;
        }
    };
    if ((order == ByteOrder::Little) == (std::endian::native == std::endian::little)) {
        run(std::false_type{});
    } else {
        run(std::true_type{});
    }
}

// What nearly every large heightmap holds, and so worth a loop of its own.
void unpack_packed_u16(const char* bytes, ByteOrder order, std::span<float> out) {
    const int first_shift = order == ByteOrder::Big ? 8 : 0;
    fill_vectorised(out.data(), std::ssize(out), [bytes, first_shift](std::ptrdiff_t index) {
        return static_cast<float>(static_cast<std::uint8_t>(bytes[2 * index]) << first_shift |
                                  static_cast<std::uint8_t>(bytes[2 * index + 1]) << (8 - first_shift));
    });
}

bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

}  // namespace

GridSize checked_size(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1) throw Error(fmt::format("a size of {} x {} holds no cells", width, height));
    if (std::max(width, height) > limits::ground_side_cells) {
        throw Error(fmt::format("{} x {} is past the limit for ground of {} cells a side", width, height,
                                limits::ground_side_cells),
                    "crop the heightmap or scale it down");
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

std::size_t cells_in(GridSize size) {
    return static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
}

std::size_t bytes_of(SampleType type) { return facts_of(type).bytes; }
std::string described(SampleType type) { return std::string(facts_of(type).words); }

void set_sample_type(Raster& raster, SampleType type) {
    raster.layout = described(type);
    raster.units = facts_of(type).units;
    raster.lowest_level = facts_of(type).lowest;
    raster.highest_level = facts_of(type).highest;
}

float narrowed(double value) {
    constexpr double largest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value, -largest, largest));
}

void unpack_samples(const char* bytes, std::size_t stride, SampleType type, ByteOrder order, std::span<float> out) {
    const auto cast = [](auto value) { return static_cast<float>(value); };
    switch (type) {
        case SampleType::U8:
            return unpack<std::uint8_t>(bytes, stride, order, out, cast);
        case SampleType::U16:
            if (stride == 2) return unpack_packed_u16(bytes, order, out);
            return unpack<std::uint16_t>(bytes, stride, order, out, cast);
        case SampleType::I16:
            return unpack<std::int16_t>(bytes, stride, order, out, cast);
        case SampleType::U32:
            return unpack<std::uint32_t>(bytes, stride, order, out, cast);
        case SampleType::I32:
            return unpack<std::int32_t>(bytes, stride, order, out, cast);
        case SampleType::F16:
            return unpack<std::uint16_t>(bytes, stride, order, out, from_half);
        case SampleType::F32:
            return unpack<float>(bytes, stride, order, out, cast);
        case SampleType::F64:
            return unpack<double>(bytes, stride, order, out, narrowed);
    }
}

std::string_view without_byte_order_mark(std::string_view text) { return text.substr(byte_order_mark_size(text)); }

std::string_view take_word(std::string_view& text) {
    std::size_t begin = 0;
    while (begin < text.size() && is_space(text[begin])) ++begin;
    std::size_t end = begin;
    while (end < text.size() && !is_space(text[end])) ++end;
    const std::string_view word = text.substr(begin, end - begin);
    text.remove_prefix(end);
    return word;
}

std::string line_of(std::string_view part, std::string_view text) {
    return fmt::format("line {}", 1 + std::count(text.data(), part.data(), '\n'));
}

bool could_be_on_globe(Vec2 corner) { return std::abs(corner.x) <= 361 && std::abs(corner.z) <= 91; }

}  // namespace deadfall
