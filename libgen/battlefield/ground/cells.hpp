#pragma once

#include <algorithm>
#include <cstddef>
#include <string>

#include "libgen/battlefield/coordinates.hpp"
#include "libgen/core/parallel.hpp"
#include "libgen/terrain/height_field.hpp"

// The game shapes its ground cell by cell, so inside this folder positions and lengths are in cells unless their
// names say otherwise. Heights are always metres.
namespace deadfall::model {

// Fractional cell indices, or an offset in cells.
using CellVec = Vec2;

constexpr CellVec position_of(Cell cell) { return {static_cast<double>(cell.x), static_cast<double>(cell.z)}; }
// Halves round away from zero, as in the game. Far-off points stay far off, and within an int.
[[nodiscard]] Cell rounded_cell(CellVec point);

// A feature's own axes: u along its width and v along its depth.
struct FeatureAxes {
    CellVec centre;
    CellVec along{1, 0};

    [[nodiscard]] constexpr CellVec local(CellVec point) const {
        return {dot(point - centre, along), cross(along, point - centre)};
    }
    [[nodiscard]] constexpr CellVec placed(CellVec local_point) const {
        return centre + along * local_point.x + perpendicular(along) * local_point.z;
    }
};

[[nodiscard]] FeatureAxes turned_axes(CellVec centre, double rotation_deg);

// Both corners are included. A box whose `last` comes before its `first` is empty.
struct CellBox {
    Cell first;
    Cell last{-1, -1};

    [[nodiscard]] int width() const { return std::max(0, last.x - first.x + 1); }
    [[nodiscard]] int height() const { return std::max(0, last.z - first.z + 1); }
    [[nodiscard]] double cells() const { return static_cast<double>(width()) * height(); }
    // The smallest box that holds both.
    [[nodiscard]] CellBox with(const CellBox& other) const;
};

template <typename Visit>
void for_each_cell(const CellBox& box, const Visit& visit) {
    for (int z = box.first.z; z <= box.last.z; ++z) {
        for (int x = box.first.x; x <= box.last.x; ++x) visit(Cell{x, z});
    }
}

// Calls `visit` with bands of rows that together make up the box. It is for work that is costly, and touches no cell
// outside its band. A band is large enough to fill vectors, and small enough to stay in the cache.
template <typename Visit>
void parallel_for_each_band(const CellBox& box, const Visit& visit) {
    constexpr int band_cells = 2048;
    const int rows = 1 + band_cells / std::max(box.width(), 1);
    parallel_for(static_cast<std::size_t>((box.height() + rows - 1) / rows), [&](std::size_t band) {
        const int z = box.first.z + static_cast<int>(band) * rows;
        visit(CellBox{{box.first.x, z}, {box.last.x, std::min(z + rows - 1, box.last.z)}});
    });
}

// The cells of a box that lie within `half_width` of the u axis. The box of a long, diagonal feature is mostly empty.
struct CellStrip {
    CellBox box;
    FeatureAxes axes;
    double half_width = 0;

    [[nodiscard]] CellBox row(int z) const;
    [[nodiscard]] double cells() const;
};

template <typename Visit>
void for_each_cell(const CellStrip& strip, const Visit& visit) {
    for (int z = strip.box.first.z; z <= strip.box.last.z; ++z) for_each_cell(strip.row(z), visit);
}

// A map's grid, as every feature on it sees it.
struct MapGrid {
    explicit MapGrid(const MapFrame& map_frame);

    MapFrame map;
    GridFrame frame;
    bool campaign = false;  // the game makes hills and mountains larger and rougher on a large map, and erodes them

    // With the game's own roundings to single precision, since seeds are cut from the last bits of a position.
    [[nodiscard]] CellVec to_cells(Vec2 world) const;
    [[nodiscard]] Vec2 to_world(CellVec point) const { return frame.to_world({point.x, point.z}); }
    [[nodiscard]] double cells_in(double length_m) const { return length_m / frame.cell_m; }
    [[nodiscard]] bool contains(Cell cell) const {
        return cell.x >= 0 && cell.z >= 0 && cell.x < frame.width && cell.z < frame.height;
    }
    // The cells of the grid in the box that the two points span, widened by `margin` and rounded outwards.
    [[nodiscard]] CellBox box(CellVec a, CellVec b, double margin) const;
    // At least the cells of the grid within `radius` of a segment.
    [[nodiscard]] CellStrip strip(CellVec from, CellVec to, double radius) const;
};

// The game's height between cells, which is 0 before the first row or column and from one cell past the last.
[[nodiscard]] double sample_height_m(const HeightField& field, Vec2 point);

// Counts the work that a map asks for while its features are planned, so that it is refused before any is done.
class WorkBudget {
public:
    // Each throws GroundLimitError once its total is past the limit. `pointer` is the feature's.
    void add_cells(double count, const std::string& pointer);
    void add_entrance_cells(double count, const std::string& pointer);
    void add_ramp(const std::string& pointer);

private:
    double cells_ = 0;
    double entrance_cells_ = 0;
    std::size_t ramps_ = 0;
};

}  // namespace deadfall::model
