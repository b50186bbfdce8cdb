#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "libgen/core/geometry.hpp"

namespace deadfall {

// Pixels from the top left corner of a picture. The middle of the first pixel is (0.5, 0.5).
struct Pixel {
    double x = 0;
    double y = 0;
    constexpr bool operator==(const Pixel&) const = default;
};

constexpr Pixel operator+(Pixel a, Pixel b) { return {a.x + b.x, a.y + b.y}; }
constexpr Pixel operator-(Pixel a, Pixel b) { return {a.x - b.x, a.y - b.y}; }
constexpr Pixel operator*(Pixel a, double times) { return {a.x * times, a.y * times}; }

struct PixelBox {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    [[nodiscard]] constexpr double width() const { return right - left; }
    [[nodiscard]] constexpr double height() const { return bottom - top; }
    [[nodiscard]] constexpr Pixel middle() const { return {(left + right) / 2, (top + bottom) / 2}; }
    [[nodiscard]] constexpr PixelBox grown(double by) const { return {left - by, top - by, right + by, bottom + by}; }
    [[nodiscard]] constexpr PixelBox moved(Pixel by) const {
        return {left + by.x, top + by.y, right + by.x, bottom + by.y};
    }
    [[nodiscard]] constexpr bool contains(Pixel at) const {
        return at.x >= left && at.x <= right && at.y >= top && at.y <= bottom;
    }
    [[nodiscard]] constexpr bool overlaps(const PixelBox& other) const {
        return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
    }
};

// A window on the level, seen from above: x runs to the right and z down the page.
struct View {
    PixelBox box;
    Vec2 corner_m;  // what lies at the box's top left
    double px_per_m = 1;

    [[nodiscard]] constexpr Pixel pixel_of(Vec2 at) const {
        return {box.left + (at.x - corner_m.x) * px_per_m, box.top + (at.z - corner_m.z) * px_per_m};
    }
    [[nodiscard]] constexpr Vec2 world_of(Pixel at) const {
        return corner_m + Vec2{at.x - box.left, at.y - box.top} / px_per_m;
    }
};

// One line of text, as it was drawn.
struct Lettering {
    std::string text;
    PixelBox box;
};

// At most limits::picture_side_px a side. The same input gives the same pixels everywhere.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgb;  // row by row from the top, three bytes a pixel
    std::vector<Lettering> lettering;
    std::vector<View> views;  // one for each floor, map or frame
};

[[nodiscard]] std::string png_of(const Picture& picture);

}  // namespace deadfall
