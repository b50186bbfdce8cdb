#pragma once

#include <algorithm>

#include "libgen/terrain/scan/squares.hpp"
#include "libgen/terrain/scan/way.hpp"

namespace deadfall::scan {

// The ground that a set of ways stand on. A seed there has nothing more to find.
class Footprints {
public:
    explicit Footprints(const GridFrame& frame) : cell_m_(frame.cell_m), prints_(frame, square_cells) {}

    void add(const Way& way) {
        // Tall walls blur into the floor between them, which then measures too narrow.
        constexpr double blur_cells = 2;
        const Footprint print{way.climb, way.width_m / 2 + blur_cells * cell_m_};
        const Vec2 half_size =
            Vec2{std::abs(way.climb.uphill.x), std::abs(way.climb.uphill.z)} * (way.climb.length_m / 2) +
            Vec2{std::abs(way.climb.uphill.z), std::abs(way.climb.uphill.x)} * print.half_width_m;
        const Vec2 middle = way.climb.point_at(way.climb.length_m / 2);
        prints_.add(print, middle - half_size, middle + half_size);
    }

    [[nodiscard]] bool cover(Vec2 point) const {
        return std::ranges::any_of(
            prints_.near(point), [&](const Footprint& print) { return print.climb.passes(point, print.half_width_m); });
    }

private:
    struct Footprint {
        Climb climb;
        double half_width_m = 0;
    };

    static constexpr int square_cells = 32;
    double cell_m_;
    Squares<Footprint> prints_;
};

}  // namespace deadfall::scan
