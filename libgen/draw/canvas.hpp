#pragma once

#include <span>
#include <string_view>

#include "libgen/draw/colour.hpp"
#include "libgen/draw/font.hpp"
#include "libgen/draw/picture.hpp"
#include "libgen/draw/shapes.hpp"

namespace deadfall::draw {

// A map of a few megabytes can pile up enough map-sized shapes to paint for hours.
inline constexpr double most_painted_px = 1e9;

// Lines have round ends and joins. With a gap they are dashed.
struct Pen {
    Colour colour = ink;
    double width_px = 1;
    double dash_px = 0;
    double gap_px = 0;
};

enum class Align { left, centre, right };

struct TextStyle {
    Font font;
    Colour colour = ink;
    Align align = Align::left;
    Colour halo = no_colour;  // a rim that lifts the text off a busy ground
};

// Paints anti-aliased shapes and text. Coordinates may lie anywhere: what falls outside the clip costs nothing.
// Painting more than most_painted_px is an Error.
class Canvas {
public:
    Canvas(int width, int height, Colour background);

    [[nodiscard]] PixelBox bounds() const;
    // Later painting stays within this box, to whole pixels.
    void clip_to(const PixelBox& box);

    void fill(const PixelBox& box, Colour colour);
    void fill(const Line& outline, Colour colour);
    // The union of outlines that wind the same way.
    void fill(std::span<const Line> outlines, Colour colour);
    void stroke(const Line& line, const Pen& pen);
    // Where the lines cross, they are painted once.
    void stroke(std::span<const Line> lines, const Pen& pen);
    void fill_and_stroke(const Line& outline, Colour colour, const Pen& pen);
    // `at` lies half way up the line, and at the end or middle that the style's alignment names.
    PixelBox text(Pixel at, std::string_view words, const TextStyle& style);
    void paste(const Picture& other, int left, int top);
    // Ignores the clip, and the pixel must exist. Threads may call this at once for different pixels.
    void blend(int x, int y, const Colour& colour, double cover = 1);

    void note_view(const View& view) { picture_.views.push_back(view); }
    [[nodiscard]] Picture finished() && { return std::move(picture_); }

private:
    void stamp(const Grid<std::uint8_t>& cover, Cell corner, Colour colour);
    void charge(double pixels);

    Picture picture_;
    PixelBox clip_;
    double painted_px_ = 0;
};

inline void Canvas::blend(int x, int y, const Colour& colour, double cover) {
    const auto row = static_cast<std::size_t>(y) * static_cast<std::size_t>(picture_.width);
    std::uint8_t* channels = &picture_.rgb[(row + static_cast<std::size_t>(x)) * 3];
    const double share = cover * colour.opacity;
    // Twice the value, plus one, halved: rounding to the nearest without a call.
    const auto mix = [share](std::uint8_t& channel, double to) {
        channel = static_cast<std::uint8_t>((static_cast<int>(2 * (channel + (to - channel) * share)) + 1) / 2);
    };
    mix(channels[0], colour.red);
    mix(channels[1], colour.green);
    mix(channels[2], colour.blue);
}

}  // namespace deadfall::draw
