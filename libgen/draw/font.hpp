#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/core/grid.hpp"

// Text in the embedded DejaVu Sans. Characters that would break a line are spelt out, as by printable().
namespace deadfall::draw {

struct Font {
    double size_px = 13;  // the em
    bool bold = false;

    // From the top of a capital's accent to the foot of a descender.
    [[nodiscard]] constexpr double height_px() const { return size_px * 1.16; }
};

[[nodiscard]] double width_of(std::string_view text, Font font);
// The text, cut short with an ellipsis if it is wider than `width_px`.
[[nodiscard]] std::string shortened(std::string_view text, Font font, double width_px);
// The text broken at spaces into at most `most_lines` lines, the last of them shortened.
[[nodiscard]] std::vector<std::string> wrapped(std::string_view text, Font font, double width_px,
                                               std::size_t most_lines);

inline constexpr int glyph_margin_px = 4;
// How much of each pixel the text covers, from 0 to 255. The line's box starts glyph_margin_px in from the corner.
[[nodiscard]] Grid<std::uint8_t> glyphs_of(std::string_view text, Font font);

}  // namespace deadfall::draw
