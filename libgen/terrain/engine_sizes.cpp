#include "libgen/terrain/engine_sizes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "libgen/core/parallel.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

constexpr std::array unity_sides{33, 65, 129, 257, 513, 1025, 2049, 4097};
constexpr std::array unreal_recommended_sides{127, 253, 505, 1009, 2017, 4033, 8129};

// A landscape is up to 32 components each way, each of one section or of two by two, and they share their edges.
bool suits_unreal(GridSize size) {
    constexpr int most_components = 32;
    return std::ranges::any_of(std::array{7, 14, 15, 30, 31, 62, 63, 126, 127, 254, 255, 510}, [&](int quads) {
        const auto fits = [&](int side) {
            return side > 1 && (side - 1) % quads == 0 && (side - 1) / quads <= most_components;
        };
        return fits(size.width) && fits(size.height);
    });
}

// Of two that are equally near, the larger, which loses no detail.
template <std::size_t Count>
int nearest_side(const std::array<int, Count>& sides, int wanted) {
    return *std::min_element(sides.rbegin(), sides.rend(),
                             [&](int a, int b) { return std::abs(a - wanted) < std::abs(b - wanted); });
}

}  // namespace

std::string engine_size_advice(GridSize size) {
    const int longer = std::max(size.width, size.height);
    std::vector<std::string> advice;
    if (const int side = nearest_side(unity_sides, longer); size != GridSize{side, side}) {
        advice.push_back(fmt::format("for Unity give --resample {}", side));
    }
    if (!suits_unreal(size)) {
        advice.push_back(fmt::format("for Unreal give --resample {}", nearest_side(unreal_recommended_sides, longer)));
    }
    return joined(advice, ", and ");
}

Grid<float> resampled(const HeightField& field, int side) {
    Grid<float> heights_m(side, side);
    const auto place = [&](int index, int cells) { return static_cast<double>(index) * (cells - 1) / (side - 1); };
    parallel_for(static_cast<std::size_t>(side), [&](std::size_t row) {
        const int z = static_cast<int>(row);
        for (int x = 0; x < side; ++x) {
            heights_m[{x, z}] =
                static_cast<float>(field.height_on_grid({place(x, field.width()), place(z, field.height())}));
        }
    });
    return heights_m;
}

}  // namespace deadfall
