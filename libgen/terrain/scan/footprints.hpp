#pragma once

#include <vector>

#include "libgen/terrain/scan/way.hpp"

namespace deadfall::scan {

// The ground that a set of ways stand on. A seed there has nothing more to find.
class Footprints {
public:
    explicit Footprints(const GridFrame& frame)
        : cell_m_(frame.cell_m),
          squares_{frame.width / square_cells + 1, frame.height / square_cells + 1, frame.cell_m * square_cells},
          filed_(squares_.width, squares_.height) {}

    void add(const Way& way) {
        // Tall walls blur into the floor between them, which then measures too narrow.
        constexpr double blur_cells = 2;
        const Footprint print{way.climb, way.width_m / 2 + blur_cells * cell_m_};
        const Vec2 half_size =
            Vec2{std::abs(way.climb.uphill.x), std::abs(way.climb.uphill.z)} * (way.climb.length_m / 2) +
            Vec2{std::abs(way.climb.uphill.z), std::abs(way.climb.uphill.x)} * print.half_width_m;
        const Vec2 middle = way.climb.point_at(way.climb.length_m / 2);
        const Cell first = squares_.nearest_cell(middle - half_size);
        const Cell last = squares_.nearest_cell(middle + half_size);
        for (int z = first.z; z <= last.z; ++z) {
            for (int x = first.x; x <= last.x; ++x) filed_[{x, z}].push_back(print);
        }
    }

    [[nodiscard]] bool cover(Vec2 point) const {
        const std::vector<Footprint>& near = filed_[squares_.nearest_cell(point)];
        return std::any_of(near.begin(), near.end(),
                           [&](const Footprint& print) { return print.climb.passes(point, print.half_width_m); });
    }

private:
    struct Footprint {
        Climb climb;
        double half_width_m = 0;
    };

    static constexpr int square_cells = 32;
    double cell_m_;
    GridFrame squares_;
    Grid<std::vector<Footprint>> filed_;
};

}  // namespace deadfall::scan
