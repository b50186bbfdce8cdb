#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "libgen/io/json.hpp"
#include "libgen/terrain/height_field.hpp"
#include "libgen/terrain/ramp.hpp"

namespace deadfall {

// What a cell is, as a sum of these.
using CellFlags = std::uint8_t;
namespace cell_flag {
inline constexpr CellFlags walkable = 1;
inline constexpr CellFlags hill = 2;  // ramps included
inline constexpr CellFlags mountain = 4;
inline constexpr CellFlags water = 8;
inline constexpr CellFlags ramp = 16;
inline constexpr CellFlags bridge = 32;
}  // namespace cell_flag

// Where the ground is only our best guess, because the feature there is newer than the game revision we match.
struct ApproximateRegion {
    Vec2 from;  // everything within radius_m of the segment; for a disc the ends are equal
    Vec2 to;
    double radius_m = 0;
    std::string what;     // "a ring-shaped hill", "a ford"
    std::string pointer;  // of the feature in the map
};

enum class GroundOrigin : std::uint8_t { Model, Heightmap, ProbeDump };

// Everything that is known about a battlefield's terrain.
struct Ground {
    HeightField field;
    Grid<CellFlags> flags;  // the same size as the field
    std::vector<Ramp> ramps;
    std::vector<StoneCache> caches;
    GroundOrigin origin = GroundOrigin::Model;
    // What every verdict names as its ground: "our model of game revision ..." or a file's name.
    std::string source;
    std::vector<ApproximateRegion> approximate;

    [[nodiscard]] GridFrame frame() const { return field.frame(); }
    // Whether the cell has any of `wanted`. Cells and points off the map have none.
    [[nodiscard]] bool has(Cell cell, CellFlags wanted) const { return (flags.value_or(cell, 0) & wanted) != 0; }
    [[nodiscard]] bool has_at(Vec2 point, CellFlags wanted) const {
        return frame().contains(point) && has(frame().nearest_cell(point), wanted);
    }
    [[nodiscard]] bool walkable(Cell cell) const { return has(cell, cell_flag::walkable); }
    [[nodiscard]] bool walkable_at(Vec2 point) const { return has_at(point, cell_flag::walkable); }
};

// The first approximate region that comes within `margin_m` of the point, or null.
[[nodiscard]] const ApproximateRegion* approximate_near(const Ground& ground, Vec2 point, double margin_m = 0);

inline constexpr double default_max_slope_deg = 40;

// Walkable wherever the slope is at most `max_slope_deg`. Holes block.
[[nodiscard]] Grid<CellFlags> flags_from_slope(const HeightField& field, double max_slope_deg);

// The `ground` object of the JSON that commands print: source, size, height statistics, and `approximate`.
[[nodiscard]] Json ground_json(const Ground& ground);
// The same on one line: "SOURCE, 96 x 96 cells of 1 m, heights 0 to 4.04 m", and whether it is approximate.
[[nodiscard]] std::string ground_summary(const Ground& ground);

}  // namespace deadfall
