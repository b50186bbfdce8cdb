// Netpbm's grey map, as text (P2) or binary (P5).
#include <fmt/core.h>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/terrain/formats/samples.hpp"

namespace deadfall {
namespace {

// A comment runs from # to the end of its line, and may touch the word before it.
std::string_view take_uncommented_word(std::string_view& rest) {
    constexpr std::string_view spaces = " \t\n\v\f\r";
    for (;;) {
        rest.remove_prefix(std::min(rest.find_first_not_of(spaces), rest.size()));
        if (!rest.starts_with('#')) break;
        rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
    }
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t\n\v\f\r#"));
    rest.remove_prefix(word.size());
    return word;
}

std::int64_t take_number(std::string_view& rest, std::string_view text, std::string_view what) {
    const std::string_view word = take_uncommented_word(rest);
    if (word.empty()) throw Error(fmt::format("the PGM is truncated: it ends before its {}", what));
    const std::optional<std::int64_t> number = parse_integer(word);
    if (!number) {
        throw Error(fmt::format("{}: the {} must be a whole number, not {}", line_of(word, text), what, ticked(word)));
    }
    return *number;
}

Grid<float> text_samples(std::string_view rest, std::string_view text, GridSize size) {
    std::size_t found = 0;
    for (std::string_view ahead = rest; !take_uncommented_word(ahead).empty();) ++found;
    if (found != cells_in(size)) {
        throw Error(fmt::format("expected {} samples for {} x {} cells, found {}", cells_in(size), size.width,
                                size.height, found),
                    "the file is truncated, or its header gives the wrong size");
    }
    Grid<float> samples(size.width, size.height);
    for (float& sample : samples.values()) sample = static_cast<float>(take_number(rest, text, "sample"));
    return samples;
}

Grid<float> binary_samples(std::string_view rest, GridSize size, SampleType type) {
    const std::size_t expected = cells_in(size) * bytes_of(type);
    // One white space ends the header. Only the length tells a CRLF from a first sample that is a line feed.
    const std::size_t gap = rest.starts_with("\r\n") && rest.size() > expected + 1 ? 2 : 1;
    rest.remove_prefix(std::min(gap, rest.size()));
    if (rest.size() < expected || !trimmed(rest.substr(expected)).empty()) {
        throw Error(fmt::format("expected {} bytes after the header for {} x {} {} samples, found {}", expected,
                                size.width, size.height, described(type), rest.size()),
                    "the file is truncated, or its header gives the wrong size");
    }
    Grid<float> samples(size.width, size.height);
    unpack_samples(rest.data(), bytes_of(type), type, ByteOrder::Big, samples.values());
    return samples;
}

}  // namespace

bool starts_like_pgm(std::string_view bytes) {
    bytes = without_byte_order_mark(bytes);
    const std::string_view magic = take_uncommented_word(bytes);
    return magic == "P2" || magic == "P5";
}

Raster decode_pgm(std::string_view bytes) {
    std::string_view rest = without_byte_order_mark(bytes);
    const bool is_text = take_uncommented_word(rest) == "P2";
    const std::int64_t width = take_number(rest, bytes, "width");
    const GridSize size = checked_size(width, take_number(rest, bytes, "height"));
    const std::int64_t maximum = take_number(rest, bytes, "maximum");
    if (maximum < 1 || maximum > 65535) {
        throw Error(fmt::format("a PGM's maximum must be from 1 to 65535, not {}", maximum));
    }
    const SampleType type = maximum > 255 ? SampleType::U16 : SampleType::U8;
    Raster raster{.samples = is_text ? text_samples(rest, bytes, size) : binary_samples(rest, size, type),
                  .format = "PGM",
                  .layout = fmt::format("{} up to {}", is_text ? "text" : described(type), maximum),
                  .highest_level = static_cast<double>(maximum)};
    if (!is_text && type == SampleType::U16) raster.byte_order = ByteOrder::Big;
    const std::vector<float>& samples = raster.samples.values();
    for (std::size_t index = 0; index < samples.size(); ++index) {
        if (samples[index] >= 0 && samples[index] <= raster.highest_level) continue;
        const Cell cell = raster.samples.cell_at(index);
        throw Error(fmt::format("column {}, row {} holds {}, outside the header's range of 0 to {}", cell.x, cell.z,
                                samples[index], maximum));
    }
    return raster;
}

}  // namespace deadfall
