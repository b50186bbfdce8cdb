#include "libgen/generate/battlefield/symmetry.hpp"

#include "libgen/core/portable_math.hpp"
#include "libgen/generate/battlefield/reserved_space.hpp"

namespace deadfall::compose {

Symmetry::Symmetry(int seats, const GridFrame& frame)
    : seats_(seats),
      half_m_(frame.half_extent_m()),
      mirrored_(seats == 4 && std::max(half_m_.x, half_m_.z) > 1.1 * std::min(half_m_.x, half_m_.z)) {}

Vec2 Symmetry::image(Vec2 first, int seat) const {
    if (!mirrored_) return turned(first, 2 * portable::pi * seat / seats_);
    return {seat == 1 || seat == 2 ? -first.x : first.x, seat >= 2 ? -first.z : first.z};
}

std::vector<Vec2> Symmetry::image(std::vector<Vec2> first, int seat) const {
    for (Vec2& point : first) point = image(point, seat);
    return first;
}

double Symmetry::reach_m(Vec2 direction, double margin_m) const {
    double least_m = 1e9;
    for (int seat = 0; seat < seats_; ++seat) {
        const Vec2 way = image(direction, seat);
        least_m = std::min({least_m, (half_m_.x - margin_m) / std::max(std::abs(way.x), 1e-9),
                            (half_m_.z - margin_m) / std::max(std::abs(way.z), 1e-9)});
    }
    return least_m;
}

}  // namespace deadfall::compose
