#include "libgen/dungeon/dungeon.hpp"

#include <fmt/core.h>

namespace deadfall {

std::string square_text(Square square) { return fmt::format("[{}, {}, {}]", square.x, square.floor, square.z); }

SquareRange squares_under(const Dungeon& dungeon, Footprint area) {
    const Footprint inside = grown(area, -fit_tolerance_m);
    // Truncation rounds down once the value is held above zero, and is much quicker than std::floor.
    const auto index = [&](double at_m, int count) {
        return static_cast<int>(std::clamp(at_m / dungeon.square_m + 1, 0.0, count + 1.0)) - 1;
    };
    const int width = dungeon.width();
    const int depth = dungeon.depth();
    return {{std::max(index(inside.min.x, width), 0), std::max(index(inside.min.z, depth), 0)},
            {std::min(index(inside.max.x, width), width - 1), std::min(index(inside.max.z, depth), depth - 1)}};
}

}  // namespace deadfall
