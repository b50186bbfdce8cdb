#pragma once

#include <cstdint>
#include <span>

#include "libgen/core/geometry.hpp"

namespace deadfall::draw {

// Channels from 0 to 255, and opacity from 0 to 1.
struct Colour {
    double red = 0;
    double green = 0;
    double blue = 0;
    double opacity = 1;

    [[nodiscard]] constexpr Colour faded(double share) const { return {red, green, blue, opacity * share}; }
};

constexpr Colour rgb(std::uint32_t hex) {
    return {static_cast<double>(hex >> 16U), static_cast<double>((hex >> 8U) & 255U), static_cast<double>(hex & 255U)};
}

constexpr Colour mixed(Colour from, Colour to, double share) {
    return {from.red + (to.red - from.red) * share, from.green + (to.green - from.green) * share,
            from.blue + (to.blue - from.blue) * share, from.opacity};
}

// The colour `share` of the way along evenly spaced stops.
constexpr Colour graded(std::span<const Colour> stops, double share) {
    const double place = clamp01(share) * static_cast<double>(stops.size() - 1);
    const auto before = static_cast<std::size_t>(place);
    if (before + 1 >= stops.size()) return stops.back();
    return mixed(stops[before], stops[before + 1], place - static_cast<double>(before));
}

// What every picture shares.
inline constexpr Colour no_colour{0, 0, 0, 0};
inline constexpr Colour white = rgb(0xffffff);
inline constexpr Colour paper = rgb(0xfbfaf7);
inline constexpr Colour blank_colour = rgb(0xe9e7e1);  // where there is no map
inline constexpr Colour ink = rgb(0x1f242c);
inline constexpr Colour soft_ink = rgb(0x626a75);
inline constexpr Colour danger = rgb(0xd81e28);
inline constexpr Colour deep_danger = rgb(0xa3131b);

}  // namespace deadfall::draw
