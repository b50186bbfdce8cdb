// The ESRI ASCII grid: keywords with a value each, in any order, and then the rows.
#include <fmt/core.h>

#include <array>
#include <map>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/terrain/formats/samples.hpp"

namespace deadfall {
namespace {

constexpr std::array<std::string_view, 10> keywords{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                                                    "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};

bool is_keyword(std::string_view word) {
    return word.size() < 16 && std::find(keywords.begin(), keywords.end(), lower_case(word)) != keywords.end();
}

// A number, with a decimal point or the comma that some locales write, or not-a-number for a word that means none.
std::optional<double> value_of(std::string_view word) {
    if (const std::optional<double> number = parse_number(word)) return number;
    std::string other = lower_case(word.substr(0, 64));
    if (other == "nan" || other == "-nan" || other == "null" || other == "na") return hole;
    std::replace(other.begin(), other.end(), ',', '.');
    return word.size() == other.size() ? parse_number(other) : std::nullopt;
}

using Header = std::map<std::string, double, std::less<>>;

// Takes the header off the front of `rest`.
Header take_header(std::string_view& rest, std::string_view text) {
    Header header;
    for (;;) {
        std::string_view ahead = rest;
        const std::string_view word = take_word(ahead);
        if (word.empty() || value_of(word)) return header;
        if (word.find_first_of(",;") != std::string_view::npos) {
            throw Error(
                fmt::format("{}: {} has a comma or semicolon between values", line_of(word, text), ticked(word)),
                "set the values apart with spaces");
        }
        if (!is_keyword(word)) {
            const auto meant = closest(word.substr(0, 64), keywords);
            throw Error(
                fmt::format("{}: {} is neither a number nor an ESRI ASC keyword", line_of(word, text), ticked(word)),
                meant ? fmt::format("did you mean `{}`?", *meant) : "the keywords are " + listed(keywords, "and"));
        }
        const std::string_view spelling = take_word(ahead);
        const std::optional<double> value = value_of(spelling);
        if (!value) {
            throw Error(fmt::format("{}: {} needs a number, not {}", line_of(word, text), word, ticked(spelling)));
        }
        if (!header.emplace(lower_case(word), *value).second) {
            throw Error(fmt::format("{}: the header gives {} twice", line_of(word, text), word));
        }
        rest = ahead;
    }
}

std::optional<double> first_of(const Header& header, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        if (const auto found = header.find(key); found != header.end()) return found->second;
    }
    return std::nullopt;
}

std::int64_t count_in(const Header& header, std::string_view key) {
    const std::optional<double> value = first_of(header, {key});
    if (!value) throw Error(fmt::format("the ESRI ASC header has no {}", key));
    if (*value != std::floor(*value)) throw Error(fmt::format("{} must be a whole number, not {}", key, *value));
    return static_cast<std::int64_t>(std::clamp(*value, -1e18, 1e18));
}

}  // namespace

bool starts_like_asc(std::string_view text) {
    text = without_byte_order_mark(text);
    return is_keyword(take_word(text));
}

Raster decode_asc(std::string_view text) {
    std::string_view rest = without_byte_order_mark(text);
    const Header header = take_header(rest, text);
    const std::int64_t columns = count_in(header, "ncols");
    const GridSize size = checked_size(columns, count_in(header, "nrows"));

    std::size_t found = 0;
    for (std::string_view ahead = rest; !take_word(ahead).empty();) ++found;
    if (found != cells_in(size)) {
        throw Error(fmt::format("expected {} values for {} x {} cells, found {}", cells_in(size), size.width,
                                size.height, found),
                    "the file is truncated, ncols or nrows is wrong, or the values are not set apart by spaces");
    }

    Raster raster{.samples = Grid<float>(size.width, size.height),
                  .format = "ESRI ASC",
                  .layout = "text",
                  .units = SampleUnits::MetresOrShares,
                  .no_data = first_of(header, {"nodata_value"})};
    for (float& sample : raster.samples.values()) {
        const std::string_view word = take_word(rest);
        const std::optional<double> value = value_of(word);
        if (!value) throw Error(fmt::format("{}: {} is not a number", line_of(word, text), ticked(word)));
        sample = narrowed(*value);
    }
    if (const std::optional<double> along_x = first_of(header, {"cellsize", "dx", "dy"})) {
        const Vec2 cell{*along_x, first_of(header, {"cellsize", "dy"}).value_or(*along_x)};
        const Vec2 corner{first_of(header, {"xllcorner", "xllcenter"}).value_or(0),
                          first_of(header, {"yllcorner", "yllcenter"}).value_or(0) + size.height * cell.z};
        raster.georeference.transform = {corner, {cell.x, 0}, {0, -cell.z}};
    }
    return raster;
}

}  // namespace deadfall
