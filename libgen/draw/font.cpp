#include "libgen/draw/font.hpp"

#include <algorithm>
#include <cmath>

#include "libgen/core/embedded.hpp"
#include "libgen/core/text.hpp"

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_truetype.h>

namespace deadfall::draw {
namespace {

constexpr std::string_view ellipsis = "…";
// No line of ours is wide enough to show more, even of combining marks, which take no room.
constexpr std::size_t longest_line_bytes = 1200;

const stbtt_fontinfo& face() {
    static const stbtt_fontinfo loaded = [] {
        stbtt_fontinfo info{};
        stbtt_InitFont(&info, reinterpret_cast<const unsigned char*>(embedded_fonts().front().bytes.data()), 0);
        return info;
    }();
    return loaded;
}

float scale_of(Font font) { return stbtt_ScaleForMappingEmToPixels(&face(), static_cast<float>(font.size_px)); }

// Bold is the same glyph struck twice, this far apart.
double bold_offset_px(Font font) { return font.bold ? font.size_px / 22 : 0; }

// Calls `visit` with each glyph and where it starts, and returns the line's width.
template <typename Visit>
double lay_out(std::string_view text, Font font, const Visit& visit) {
    const double scale = scale_of(font);
    double pen = 0;
    int previous = 0;
    for (const char32_t character : code_points(printable(text))) {
        const int glyph = stbtt_FindGlyphIndex(&face(), static_cast<int>(character));
        if (previous != 0) pen += scale * stbtt_GetGlyphKernAdvance(&face(), previous, glyph);
        visit(glyph, pen);
        int advance = 0;
        stbtt_GetGlyphHMetrics(&face(), glyph, &advance, nullptr);
        pen += scale * advance + bold_offset_px(font);
        previous = glyph;
    }
    return pen;
}

void strike(Grid<std::uint8_t>& cover, int glyph, float scale, double x, int baseline) {
    const double column = std::floor(x);
    int width = 0;
    int height = 0;
    Cell corner;
    unsigned char* bitmap = stbtt_GetGlyphBitmapSubpixel(&face(), scale, scale, static_cast<float>(x - column), 0,
                                                         glyph, &width, &height, &corner.x, &corner.z);
    if (bitmap == nullptr) return;
    corner = corner + Cell{static_cast<int>(column), baseline};
    for (int z = 0; z < height; ++z) {
        for (int across = 0; across < width; ++across) {
            const Cell cell = corner + Cell{across, z};
            if (!cover.contains(cell)) continue;
            const int added = bitmap[z * width + across];
            cover[cell] = static_cast<std::uint8_t>(cover[cell] + added - cover[cell] * added / 255);
        }
    }
    stbtt_FreeBitmap(bitmap, nullptr);
}

// The first `count` bytes, less any part of a character.
std::string_view start_of(std::string_view text, std::size_t count) {
    if (count >= text.size()) return text;
    while (count > 0 && continues_a_character(text[count])) --count;
    return text.substr(0, count);
}

}  // namespace

double width_of(std::string_view text, Font font) {
    return lay_out(text, font, [](int, double) {});
}

std::string shortened(std::string_view text, Font font, double width_px) {
    std::string whole = printable(start_of(text, longest_line_bytes));
    if (text.size() <= longest_line_bytes && width_of(whole, font) <= width_px) return whole;
    const auto cut_at = [&](std::size_t count) { return std::string(start_of(whole, count)).append(ellipsis); };
    std::size_t fits = 0;
    std::size_t too_long = whole.size() + 1;
    while (too_long - fits > 1) {
        const std::size_t tried = (fits + too_long) / 2;
        (width_of(cut_at(tried), font) <= width_px ? fits : too_long) = tried;
    }
    return cut_at(fits);
}

std::vector<std::string> wrapped(std::string_view text, Font font, double width_px, std::size_t most_lines) {
    std::vector<std::string> lines;
    while (!text.empty() && lines.size() < most_lines) {
        const auto word_end = [&](std::size_t from) { return std::min(text.find(' ', from), text.size()); };
        std::size_t end = lines.size() + 1 == most_lines ? text.size() : word_end(0);
        while (end < text.size() && word_end(end + 1) <= longest_line_bytes &&
               width_of(text.substr(0, word_end(end + 1)), font) <= width_px) {
            end = word_end(end + 1);
        }
        lines.push_back(shortened(text.substr(0, end), font, width_px));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines;
}

Grid<std::uint8_t> glyphs_of(std::string_view text, Font font) {
    const auto with_margins = [](double px) { return static_cast<int>(std::ceil(px)) + 2 * glyph_margin_px; };
    Grid<std::uint8_t> cover(with_margins(width_of(text, font)), with_margins(font.height_px()));
    const int baseline = glyph_margin_px + static_cast<int>(std::round(font.size_px * 0.92));
    lay_out(text, font, [&](int glyph, double x) {
        strike(cover, glyph, scale_of(font), glyph_margin_px + x, baseline);
        if (font.bold) strike(cover, glyph, scale_of(font), glyph_margin_px + x + bold_offset_px(font), baseline);
    });
    return cover;
}

}  // namespace deadfall::draw
