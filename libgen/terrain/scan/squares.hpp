#pragma once

#include <vector>

#include "libgen/terrain/height_field.hpp"

namespace deadfall::scan {

// Things filed under each square of ground that they reach into, so that those near a point are quickly found.
template <typename Thing>
class Squares {
public:
    Squares(const GridFrame& ground, int side_cells)
        : frame_{ground.width / side_cells + 1, ground.height / side_cells + 1, ground.cell_m * side_cells},
          filed_(frame_.width, frame_.height) {}

    [[nodiscard]] double side_m() const { return frame_.cell_m; }
    [[nodiscard]] const std::vector<Thing>& near(Vec2 point) const { return filed_[frame_.nearest_cell(point)]; }

    void add(const Thing& thing, Vec2 least_corner, Vec2 most_corner) {
        const Cell first = frame_.nearest_cell(least_corner);
        const Cell last = frame_.nearest_cell(most_corner);
        for (int z = first.z; z <= last.z; ++z) {
            for (int x = first.x; x <= last.x; ++x) filed_[{x, z}].push_back(thing);
        }
    }

private:
    GridFrame frame_;
    Grid<std::vector<Thing>> filed_;
};

}  // namespace deadfall::scan
