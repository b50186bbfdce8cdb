#pragma once

#include <algorithm>
#include <cstdint>

#include "libgen/core/geometry.hpp"

// The game's value noise. Four samples are worked out at once in the lanes of a vector, which suits its sums of up to
// four octaves. Lanes round as single floats do, so every processor gives the same bits.
namespace deadfall::model {

using NoiseSeed = std::uint32_t;
using FloatLanes = float __attribute__((vector_size(16)));
using SeedLanes = std::uint32_t __attribute__((vector_size(16)));

// The public-domain integer mixer triple32, by Christopher Wellons.
template <typename Bits>
[[nodiscard]] inline Bits scramble(Bits bits) {
    bits = (bits ^ (bits >> 17U)) * 0xED5AD4BBU;
    bits = (bits ^ (bits >> 11U)) * 0xAC4C1B51U;
    bits = (bits ^ (bits >> 15U)) * 0x31848BABU;
    return bits ^ (bits >> 14U);
}

// The value at one lattice point, from 0 to 1.
[[nodiscard]] double lattice_noise(int x, int z, NoiseSeed seed);

// The whole part of a weighted sum of a feature's cell coordinates, worked out in single precision as in the game.
[[nodiscard]] NoiseSeed seed_from_position(Vec2 centre, float per_x, float per_z);

// Keeps a coordinate where eight times it still fits the lattice's integers.
[[nodiscard]] inline float lattice_coordinate(double value) { return static_cast<float>(std::clamp(value, -1e8, 1e8)); }

// The lattice blended with quintic weights, from 0 to 1.
[[nodiscard]] FloatLanes quintic_noise(FloatLanes x, FloatLanes z, SeedLanes seeds);
// The lattice blended with cubic weights, from 0 to 1.
[[nodiscard]] double cubic_noise(double x, double z, NoiseSeed seed);
// Octaves of cubic_noise(), each of half the weight and twice the frequency of the last, from -1 to 1.
[[nodiscard]] double three_octaves(double x, double z, NoiseSeed seed);
[[nodiscard]] double four_octaves(double x, double z, NoiseSeed seed);
[[nodiscard]] double five_octaves(double x, double z, NoiseSeed seed);
// The unseeded noise by which drawn water wanders, blended with linear weights, from 0 to 1.
[[nodiscard]] FloatLanes water_noise(FloatLanes x, FloatLanes z);

// An ellipse whose outline wanders, as those of hills and mountains do.
class WavyEllipse {
public:
    WavyEllipse() = default;
    WavyEllipse(Vec2 half_axes, double phase, double roughness, NoiseSeed seed);

    // 0 near the centre and 1 on the outline, at an offset along the two axes.
    [[nodiscard]] double reach(Vec2 offset) const;
    // A lower bound on reach() that needs no noise, for an offset that is itself uncertain by `slack` of each half
    // axis.
    [[nodiscard]] double least_reach(Vec2 offset, double slack = 0) const;

private:
    [[nodiscard]] double wave(Vec2 direction) const;

    Vec2 per_cell_;
    double frequency_ = 0;
    double phase_ = 0;
    double roughness_ = 0;
    NoiseSeed seed_ = 0;
    Vec2 second_phase_;  // the cosine and sine of each harmonic's phase
    Vec2 third_phase_;
    Vec2 fifth_phase_;
};

}  // namespace deadfall::model
