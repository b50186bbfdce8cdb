#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>

#include "libgen/battlefield/coordinates.hpp"
#include "libgen/terrain/ground.hpp"

// What the parts of the ground model share. The game shapes its ground cell by cell, so inside this folder
// positions and lengths are in cells unless their names say otherwise. Heights are always metres.
namespace deadfall::model {

// Fractional cell indices, or an offset in cells.
using CellVec = Vec2;

constexpr CellVec position_of(Cell cell) { return {static_cast<double>(cell.x), static_cast<double>(cell.z)}; }
// Halves round away from zero, as in the game. Far-off points stay far off, and within an int.
[[nodiscard]] Cell rounded_cell(CellVec point);

// A feature's own axes: u along its width and v along its depth.
struct Axes {
    CellVec centre;
    CellVec along{1, 0};

    [[nodiscard]] constexpr CellVec local(CellVec point) const {
        return {dot(point - centre, along), cross(along, point - centre)};
    }
    [[nodiscard]] constexpr CellVec placed(CellVec local_point) const {
        return centre + along * local_point.x + perpendicular(along) * local_point.z;
    }
};

// Both corners are included. A box whose `last` comes before its `first` is empty.
struct CellBox {
    Cell first;
    Cell last{-1, -1};

    [[nodiscard]] int width() const { return std::max(0, last.x - first.x + 1); }
    [[nodiscard]] int height() const { return std::max(0, last.z - first.z + 1); }
    [[nodiscard]] double cells() const { return static_cast<double>(width()) * height(); }
};

template <typename Visit>
void for_each_cell(const CellBox& box, const Visit& visit) {
    for (int z = box.first.z; z <= box.last.z; ++z) {
        for (int x = box.first.x; x <= box.last.x; ++x) visit(Cell{x, z});
    }
}

// The cells of a box that lie within `half_width` of the u axis. Long diagonal features are mostly empty box.
struct Strip {
    CellBox box;
    Axes axes;
    double half_width = 0;

    [[nodiscard]] CellBox row(int z) const;
    [[nodiscard]] double cells() const;
};

// Calls `visit` with each cell and its position on the strip's axes.
template <typename Visit>
void for_each_cell(const Strip& strip, const Visit& visit) {
    for (int z = strip.box.first.z; z <= strip.box.last.z; ++z) {
        for_each_cell(strip.row(z), [&](Cell cell) { visit(cell, strip.axes.local(position_of(cell))); });
    }
}

// What is the same for every feature of a map.
struct Site {
    GridFrame frame;
    CoordSystem system = CoordSystem::Grid;
    bool campaign = false;  // the game makes hills and mountains larger and rougher on large maps
    double base_m = 0;      // the level sheet that they stand on

    [[nodiscard]] CellVec to_cells(Vec2 world) const;
    [[nodiscard]] Vec2 to_world(CellVec point) const { return frame.to_world({point.x, point.z}); }
    [[nodiscard]] double cells_in(double length_m) const { return length_m / frame.cell_m; }
    [[nodiscard]] bool contains(Cell cell) const {
        return cell.x >= 0 && cell.z >= 0 && cell.x < frame.width && cell.z < frame.height;
    }
    // The cells of the grid within `margin` of the box that the two points span, along both x and z.
    [[nodiscard]] CellBox box(CellVec a, CellVec b, double margin) const;
    // The cells of the grid within `half_width` of the line through `from` and `to`, and within that box.
    [[nodiscard]] Strip strip(CellVec from, CellVec to, double half_width, double margin) const;
};

// A hill cell that can be walked on if it turns out to be joined to a gate. It never leaves the model.
inline constexpr CellFlags plateau_flag = 128;

// The ground while features are laid on it.
struct Sheet {
    HeightField field;
    Grid<CellFlags> flags;

    [[nodiscard]] bool has(Cell cell, CellFlags wanted) const { return (flags[cell] & wanted) != 0; }
    // Hills and mountains keep the higher of themselves and what is there, and own the cells that they raise.
    void raise(Cell cell, double height_m, CellFlags kind) {
        if (height_m <= field.heights_m[cell]) return;
        field.heights_m[cell] = static_cast<float>(height_m);
        flags[cell] = kind;
    }
    // Bilinear, and 0 off the grid as in the game.
    [[nodiscard]] double height_at(CellVec point) const;
};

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

// A place in a curve that is sampled evenly from 0 to 1. Several curves can be read at one place.
template <std::size_t Samples>
class CurvePlace {
public:
    explicit constexpr CurvePlace(double share)
        : before_(std::min(static_cast<std::size_t>(static_cast<int>(clamp01(share) * (Samples - 1))), Samples - 2)),
          past_(clamp01(share) * (Samples - 1) - static_cast<double>(before_)) {}

    [[nodiscard]] constexpr double in(const std::array<double, Samples>& curve) const {
        return curve[before_] + (curve[before_ + 1] - curve[before_]) * past_;
    }

private:
    std::size_t before_;
    double past_;
};

// A curve sampled at every tenth.
using Tenths = std::array<double, 11>;
using TenthsPlace = CurvePlace<11>;

}  // namespace deadfall::model
