#pragma once

#include <string_view>

#include "libgen/draw/canvas.hpp"
#include "libgen/terrain/ground.hpp"

// Ground seen from above: tinted by height, lit from the top left, with contours, water and holes.
namespace deadfall::draw {

inline constexpr Colour water_colour = rgb(0x7db6dd);
inline constexpr Colour ramp_colour = rgb(0xf7e39b);
inline constexpr Colour blocked_tint = rgb(0x6f665f).faded(0.34);
inline constexpr Colour contour_colour = rgb(0x5a4a36).faded(0.3);
inline constexpr Colour hole_colour = rgb(0x2b2633);
inline constexpr Colour hole_stripe_colour = rgb(0x6a5a7d);
inline constexpr Colour off_map_colour = rgb(0xe9e7e1);

struct ReliefStyle {
    HeightStats heights;
    Colour lowland;
    double contour_step_m = 0;  // 0 for no contours
    double steepening = 1;      // of the lighting, so that gentle ground still shows its shape
    double paleness = 0;        // 0 to 1, for ground that lies behind something brighter

    [[nodiscard]] Colour tint_at(double height_m) const;
};

// `ground_type` is the biome's.
[[nodiscard]] ReliefStyle relief_style(const Ground& ground, std::string_view ground_type);

// The view's box must be of whole pixels, and within the canvas. It may overhang the map.
void draw_relief(Canvas& canvas, const View& view, const Ground& ground, const ReliefStyle& style);

}  // namespace deadfall::draw
