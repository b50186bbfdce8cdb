#pragma once

#include <optional>

#include "libgen/battlefield/map.hpp"
#include "libgen/terrain/height_field.hpp"

// The ground that structures and forests take up.
namespace deadfall {

// The game snaps the ends of walls to a lattice of this pitch.
inline constexpr double wall_lattice_m = 2;

// A rectangle along the world's axes.
struct GroundBox {
    Vec2 low;
    Vec2 high;

    [[nodiscard]] Vec2 centre() const { return lerp(low, high, 0.5); }
    [[nodiscard]] Vec2 half_size_m() const { return (high - low) / 2; }
};

[[nodiscard]] constexpr GroundBox box_about(Vec2 centre, Vec2 half_m) { return {centre - half_m, centre + half_m}; }

// Both are boxed along the axes after the structure is turned, as in the game.
struct StructureBoxes {
    GroundBox body;
    GroundBox blocked;  // with the padding that keeps troops off its walls
};

// A wall snaps to the game's lattice and runs along its longer axis, and a gate lies along the axis nearer to its
// rotation. Nothing for a structure that blocks nothing, or whose type is unknown.
[[nodiscard]] std::optional<StructureBoxes> footprint_of(const Structure& structure, const GridFrame& frame);

// The wavy edge of a forest, which the game draws from where the file puts its centre.
class ForestOutline {
public:
    ForestOutline(const Forest& forest, const MapFrame& frame);

    // The distance from the centre to the edge, towards +x turned towards +z by this angle.
    [[nodiscard]] double radius_m(double angle_rad) const;
    [[nodiscard]] double greatest_radius_m() const;
    [[nodiscard]] bool contains(Vec2 point) const;

private:
    Vec2 centre_;
    double radius_m_;
    double phase_rad_;
};

}  // namespace deadfall
