#pragma once

#include <span>
#include <vector>

#include "libgen/draw/picture.hpp"

// Outlines for the canvas to fill or stroke.
namespace deadfall::draw {

using Line = std::vector<Pixel>;

[[nodiscard]] inline double span_of(Pixel step) { return length(Vec2{step.x, step.y}); }
[[nodiscard]] Pixel unit(Pixel step);
[[nodiscard]] constexpr Pixel sideways(Pixel step) { return {-step.y, step.x}; }
[[nodiscard]] constexpr PixelBox box_round(Pixel middle, double half_width, double half_height) {
    return {middle.x - half_width, middle.y - half_height, middle.x + half_width, middle.y + half_height};
}
[[nodiscard]] PixelBox overlap_of(const PixelBox& a, const PixelBox& b);
// With its sides on whole pixels, which keeps them sharp.
[[nodiscard]] PixelBox snapped(const PixelBox& box);

[[nodiscard]] Line outline_of(const PixelBox& box);
[[nodiscard]] Line rounded_box(const PixelBox& box, double radius);
[[nodiscard]] Line circle(Pixel middle, double radius);
// All that lies within `radius` of a segment.
[[nodiscard]] Line capsule(Pixel from, Pixel to, double radius);
[[nodiscard]] Line star(Pixel middle, double radius);
// `shape` scaled by `size`, its +x turned to the unit step `along`, and moved to `at`.
[[nodiscard]] Line placed(Line shape, Pixel at, double size, Pixel along = {1, 0});
// The outline with its first point repeated, for stroking.
[[nodiscard]] Line closed(Line outline);
// The line with each corner replaced by a curve that starts at most `radius` from it.
[[nodiscard]] Line with_round_corners(const Line& line, double radius);
[[nodiscard]] Line line_in(const View& view, std::span<const Vec2> points);

// The stretches of a line that lie within `box`.
[[nodiscard]] std::vector<Line> clipped(const Line& line, const PixelBox& box);
[[nodiscard]] std::vector<Line> dashes_of(const Line& line, double dash, double gap);

struct Waymark {
    Pixel at;
    Pixel along;  // a unit step
};
// Places along a line, `spacing` apart from `first` on.
[[nodiscard]] std::vector<Waymark> waymarks_of(const Line& line, double first, double spacing);

}  // namespace deadfall::draw
