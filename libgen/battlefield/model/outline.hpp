#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "libgen/battlefield/model/sheet.hpp"

// The repeatable irregularity of the game's hills and mountains.
namespace deadfall::model {

// From 0 to 1.
[[nodiscard]] double lattice_value(Cell at, std::uint32_t seed);
// The seed of a feature at `centre`: `salt` mixed with the whole part of a weighted sum of its coordinates.
[[nodiscard]] std::uint32_t seed_at(CellVec centre, float x_weight, float z_weight, std::uint32_t salt);

// Fractal value noise from -1 to 1. It remembers the lattice squares last used, since neighbouring cells share them.
class Noise {
public:
    static constexpr std::size_t most_octaves = 4;

    Noise(std::uint32_t seed, std::size_t octaves) : seed_(seed), octaves_(octaves) {}
    [[nodiscard]] double at(Vec2 point);

private:
    struct Square {
        Cell corner{std::numeric_limits<int>::min(), 0};
        std::array<double, 4> values{};
    };
    std::uint32_t seed_;
    std::size_t octaves_;
    std::array<Square, most_octaves> squares_{};
};

// An ellipse with three sine waves round its edge.
class WavyOutline {
public:
    WavyOutline() = default;
    WavyOutline(CellVec centre, CellVec half_axes, double phase, double roughness);

    // 0 at the centre and 1 on the outline, for a point on the feature's own axes.
    [[nodiscard]] double reach(CellVec point) const;
    // No point of the outline lies further from the feature's centre along u or v.
    [[nodiscard]] CellVec extent() const;

private:
    CellVec centre_;
    CellVec half_axes_{1, 1};
    CellVec per_half_axis_{1, 1};
    double roughness_ = 0;
    std::array<Vec2, 3> waves_{};  // each wave's phase as a unit vector, times its size
};

[[nodiscard]] inline double ellipse_reach(CellVec point, CellVec half_axes) {
    return length(Vec2{point.x / half_axes.x, point.z / half_axes.z});
}

// Adds the angles of two vectors and multiplies their lengths, which gives multiples of an angle with no sines.
[[nodiscard]] constexpr Vec2 turned(Vec2 a, Vec2 by) { return {a.x * by.x - a.z * by.z, a.x * by.z + a.z * by.x}; }

}  // namespace deadfall::model
