#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

#include "libgen/core/geometry.hpp"
#include "libgen/core/grid.hpp"

namespace deadfall {

// A position in cell indices. Whole numbers are the centres of cells.
struct GridPoint {
    double x = 0;
    double z = 0;
    constexpr bool operator==(const GridPoint&) const = default;
};

// The unit vector along a step between cells.
inline Vec2 direction_of(Cell step) { return normalized(Vec2{1.0 * step.x, 1.0 * step.z}); }

// Where a grid lies in the world, whose origin is its centre. The one conversion between the two.
struct GridFrame {
    int width = 1;
    int height = 1;
    double cell_m = 1;

    [[nodiscard]] constexpr Vec2 to_world(GridPoint point) const {
        return {(point.x - (width - 1) * 0.5) * cell_m, (point.z - (height - 1) * 0.5) * cell_m};
    }
    [[nodiscard]] constexpr GridPoint to_grid(Vec2 point) const {
        return {point.x / cell_m + (width - 1) * 0.5, point.z / cell_m + (height - 1) * 0.5};
    }
    [[nodiscard]] constexpr Vec2 centre_of(Cell cell) const {
        return to_world({static_cast<double>(cell.x), static_cast<double>(cell.z)});
    }
    // Always a cell of the grid: a point off the map gives the nearest one on its border.
    [[nodiscard]] Cell nearest_cell(Vec2 point) const {
        const GridPoint at = clamped(to_grid(point));
        // Neither is negative, so truncation rounds down, and it costs far less than std::floor().
        const GridPoint from_edge{at.x + 0.5, at.z + 0.5};
        return {static_cast<int>(from_edge.x), static_cast<int>(from_edge.z)};
    }
    // Held between the centres of the outermost cells. Not-a-number becomes 0.
    [[nodiscard]] constexpr GridPoint clamped(GridPoint point) const {
        return {point.x > 0 ? std::min(point.x, width - 1.0) : 0, point.z > 0 ? std::min(point.z, height - 1.0) : 0};
    }
    // From the origin to the map's outer edge, which is half a cell past the outermost centres.
    [[nodiscard]] constexpr Vec2 half_extent_m() const { return {width * cell_m / 2, height * cell_m / 2}; }
    // Whether the point is within the outer edge, by at least `margin_m`.
    [[nodiscard]] bool contains(Vec2 point, double margin_m = 0) const {
        const Vec2 half = half_extent_m();
        return std::abs(point.x) <= half.x - margin_m && std::abs(point.z) <= half.z - margin_m;
    }
    constexpr bool operator==(const GridFrame&) const = default;
};

// A cell with no data has this in place of a height, and so does any sample that would lean on it.
inline constexpr float hole = std::numeric_limits<float>::quiet_NaN();
inline bool is_hole(double height_m) { return std::isnan(height_m); }

// One height for each cell, at least one cell each way. Off the map, the border's heights carry on.
struct HeightField {
    Grid<float> heights_m;
    double cell_m = 1;

    [[nodiscard]] int width() const { return heights_m.width(); }
    [[nodiscard]] int height() const { return heights_m.height(); }
    [[nodiscard]] GridFrame frame() const { return {width(), height(), cell_m}; }

    // On the triangles between cells. Test the result with is_hole() where the ground may have holes.
    [[nodiscard]] double height_at(Vec2 point) const { return triangle_height(frame().to_grid(point)); }

    // Two flat triangles to a square, split from (x + 1, z) to (x, z + 1).
    [[nodiscard]] double triangle_height(GridPoint point) const {
        const GridPoint at = frame().clamped(point);
        const Cell corner{static_cast<int>(at.x), static_cast<int>(at.z)};
        const double along_x = at.x - corner.x;
        const double along_z = at.z - corner.z;
        // A neighbour with no weight is not read, which keeps both the border and holes out of the sum.
        const std::ptrdiff_t next_x = along_x > 0 ? 1 : 0;
        const std::ptrdiff_t next_z = along_z > 0 ? width() : 0;
        const float* first = &heights_m[corner];
        const double past_x = first[next_x];
        const double past_z = first[next_z];
        if (along_x + along_z <= 1) return first[0] + (past_x - first[0]) * along_x + (past_z - first[0]) * along_z;
        const double opposite = first[next_x + next_z];
        return opposite + (past_z - opposite) * (1 - along_x) + (past_x - opposite) * (1 - along_z);
    }

    // Bilinear, which unlike the triangles favours neither diagonal.
    [[nodiscard]] double height_on_grid(GridPoint point) const {
        const GridPoint at = frame().clamped(point);
        const Cell corner{static_cast<int>(at.x), static_cast<int>(at.z)};
        const double along_x = at.x - corner.x;
        const double along_z = at.z - corner.z;
        // A neighbour with no weight is not read, which keeps both the border and holes out of the sum.
        const std::ptrdiff_t next_x = along_x > 0 ? 1 : 0;
        const float* first = &heights_m[corner];
        const float* second = first + (along_z > 0 ? width() : 0);
        const double in_first = first[0] + (static_cast<double>(first[next_x]) - first[0]) * along_x;
        const double in_second = second[0] + (static_cast<double>(second[next_x]) - second[0]) * along_x;
        return in_first + (in_second - in_first) * along_z;
    }

    // Metres of rise for each metre along x and z, from the heights one cell to either side. Beside a hole it
    // uses the side that has ground, so it is always a number.
    [[nodiscard]] Vec2 gradient_at(Vec2 point) const {
        const GridPoint at = frame().to_grid(point);
        const Vec2 rise{triangle_height({at.x + 1, at.z}) - triangle_height({at.x - 1, at.z}),
                        triangle_height({at.x, at.z + 1}) - triangle_height({at.x, at.z - 1})};
        return is_hole(rise.x + rise.z) ? gradient_beside_hole(at) : rise * (0.5 / cell_m);
    }
    // The same on the bilinear heights.
    [[nodiscard]] Vec2 gradient_on_grid(GridPoint at) const {
        const Vec2 rise{height_on_grid({at.x + 1, at.z}) - height_on_grid({at.x - 1, at.z}),
                        height_on_grid({at.x, at.z + 1}) - height_on_grid({at.x, at.z - 1})};
        return is_hole(rise.x + rise.z) ? gradient_beside_hole(at) : rise * (0.5 / cell_m);
    }
    [[nodiscard]] Vec2 gradient_beside_hole(GridPoint at) const;

    // The upward unit normal.
    [[nodiscard]] Vec3 normal_at(Vec2 point) const {
        const Vec2 gradient = gradient_at(point);
        return normalized(Vec3{-gradient.x, 1, -gradient.z});
    }
};

// Holes are left out. With nothing but holes, all three heights are 0.
struct HeightStats {
    double min_m = 0;
    double max_m = 0;
    double mean_m = 0;
    std::size_t holes = 0;
};

[[nodiscard]] HeightStats stats_of(const HeightField& field);

}  // namespace deadfall
