#pragma once

#include "libgen/draw/plot.hpp"
#include "libgen/sim/vent/film.hpp"

// A vent, its room and the floor above, cut open and seen from the side.
namespace deadfall::draw {

inline constexpr double section_height_px = 200;
// To each side of the vent: a little past the range at which an ambush springs.
inline constexpr double section_reach_m = vent_figures::spring_range_m + 1;
inline constexpr Colour rust_colour = rgb(0xb5693a);
inline constexpr Colour party_colour = rgb(0x1d5fd1);
inline constexpr Colour monster_colour = rgb(0xf28ba8);

// An upright plane through the middle of a square.
struct Cut {
    Square through;
    bool along_x = true;

    // Where a point falls on the plane: along it, and down the page.
    [[nodiscard]] Vec2 flat(Vec3 point) const { return {along_x ? point.x : point.z, -point.y}; }
    [[nodiscard]] bool crosses(Square square) const { return along_x ? square.z == through.z : square.x == through.x; }
};

// Through the frame's vent, the way that its crawl first runs. With no vent, through the party.
[[nodiscard]] Cut cut_for(const Dungeon& dungeon, const Plan& plan, const VentFrame& frame);

[[nodiscard]] Picture section_of(const Dungeon& dungeon, const Plan& plan, const VentFrame& frame, const Cut& cut,
                                 Legend& legend);

}  // namespace deadfall::draw
