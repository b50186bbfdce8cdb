#pragma once

#include <array>
#include <string_view>

#include "libgen/draw/canvas.hpp"
#include "libgen/terrain/ground.hpp"

// Ground seen from above: tinted by height, lit from the top left, with contours, water and holes.
namespace deadfall::draw {

inline constexpr Colour water_colour = rgb(0x7db6dd);
inline constexpr Colour ramp_colour = rgb(0xf7e39b);
inline constexpr Colour blocked_tint = rgb(0x6a645f).faded(0.32);
inline constexpr Colour contour_colour = rgb(0x5a4a36).faded(0.3);
inline constexpr Colour hole_colour = rgb(0x2b2633);
inline constexpr Colour hole_stripe_colour = rgb(0x6a5a7d);

struct ReliefStyle {
    HeightStats heights;
    std::array<Colour, 5> tints;  // from the lowest ground to the highest
    double contour_step_m = 0;    // 0 for no contours
    double steepening = 1;        // of the lighting, so that gentle ground still shows its shape
    double paleness = 0;          // 0 to 1, for ground that lies behind something brighter

    [[nodiscard]] Colour tint_at(double height_m) const;
};

// `ground_type` is the biome's.
[[nodiscard]] ReliefStyle relief_style(const Ground& ground, std::string_view ground_type);

// What a view turned out to hold, for its legend.
struct ReliefContents {
    bool blocked = false;
    bool ramp = false;
    bool water = false;
    bool holes = false;
};

// The view's box must be of whole pixels, and within the canvas. It may overhang the map.
ReliefContents draw_relief(Canvas& canvas, const View& view, const Ground& ground, const ReliefStyle& style);

}  // namespace deadfall::draw
