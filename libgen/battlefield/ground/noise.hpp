#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numbers>
#include <vector>

#include "libgen/core/geometry.hpp"

// The game's value noise, in single precision. Most of the time that the ground takes goes here, so all of it is inline
// and free of branches, for map_vectorised().
namespace deadfall::model {

using NoiseSeed = std::uint32_t;

namespace lattice {

inline constexpr std::uint32_t x_stride = 73856093;
inline constexpr std::uint32_t z_stride = 19349663;
inline constexpr std::uint32_t low_24_bits = 0xFFFFFF;
inline constexpr float per_24_bits = 1.0F / (1U << 24U);

// The public-domain integer mixer triple32, by Christopher Wellons.
constexpr std::uint32_t scramble(std::uint32_t bits) {
    bits = (bits ^ (bits >> 17U)) * 0xED5AD4BBU;
    bits = (bits ^ (bits >> 11U)) * 0xAC4C1B51U;
    bits = (bits ^ (bits >> 15U)) * 0x31848BABU;
    return bits ^ (bits >> 14U);
}

// Vector units convert signed integers only.
constexpr float as_float(std::uint32_t small) { return static_cast<float>(static_cast<std::int32_t>(small)); }

// From 0 to 2^24.
constexpr float seeded_value(std::uint32_t key, NoiseSeed seed) {
    return as_float(scramble(key ^ (seed * 83492791U + 0x9E3779B9U)) & low_24_bits);
}

// One coordinate of a sample: the lattice line before it, times its stride, and the share of a step past that line.
struct Axis {
    std::uint32_t key = 0;
    float past = 0;
};

constexpr Axis axis_of(float at, std::uint32_t stride) {
    auto whole = static_cast<std::int32_t>(at);
    whole -= static_cast<float>(whole) > at ? 1 : 0;
    return {static_cast<std::uint32_t>(whole) * stride, at - static_cast<float>(whole)};
}

template <typename Weight, typename ValueAt>
constexpr float blend(float x, float z, Weight weight, ValueAt value_at) {
    const Axis across = axis_of(x, x_stride);
    const Axis down = axis_of(z, z_stride);
    const float share_x = weight(across.past);
    const auto row = [&](std::uint32_t z_key) {
        const float first = value_at(across.key ^ z_key);
        return first + (value_at((across.key + x_stride) ^ z_key) - first) * share_x;
    };
    const float first_row = row(down.key);
    return first_row + (row(down.key + z_stride) - first_row) * weight(down.past);
}

template <typename Weight>
constexpr float blend_seeded(float x, float z, NoiseSeed seed, Weight weight) {
    return blend(x, z, weight, [seed](std::uint32_t key) { return seeded_value(key, seed); }) * per_24_bits;
}

}  // namespace lattice

// The value at one lattice point, from 0 to 1.
[[nodiscard]] double lattice_noise(int x, int z, NoiseSeed seed);

// The whole part of a weighted sum of a feature's cell coordinates, worked out in single precision as in the game.
[[nodiscard]] NoiseSeed seed_from_position(Vec2 centre, float per_x, float per_z);

// Keeps a coordinate where sixteen times it still fits the lattice's integers. The sizes of floats sort as their bits
// do, and GCC 12 vectorises this minimum of integers where it gives up on std::clamp().
constexpr float lattice_coordinate(double value) {
    constexpr std::int32_t size_bits = 0x7FFFFFFF;
    constexpr auto largest = std::bit_cast<std::int32_t>(1e8F);
    const auto bits = std::bit_cast<std::int32_t>(static_cast<float>(value));
    return std::bit_cast<float>((bits & ~size_bits) | std::min(bits & size_bits, std::int32_t{largest}));
}

// The lattice blended with quintic weights, from 0 to 1.
constexpr float quintic_noise(float x, float z, NoiseSeed seed) {
    return lattice::blend_seeded(x, z, seed, [](float t) { return t * t * t * (10 + t * (6 * t - 15)); });
}

// The lattice blended with cubic weights, from 0 to 1. Each octave, counted from 0, has twice the frequency of the
// last.
constexpr float cubic_noise(double x, double z, NoiseSeed seed, unsigned octave = 0) {
    constexpr NoiseSeed seed_step = 97;
    const auto frequency = static_cast<float>(1U << octave);
    return lattice::blend_seeded(lattice_coordinate(x) * frequency, lattice_coordinate(z) * frequency,
                                 seed + octave * seed_step, [](float t) { return t * t * (3 - 2 * t); });
}

// Sums of octaves of cubic_noise(), each of half the weight of the last, from -1 to 1.
constexpr double three_octaves(double x, double z, NoiseSeed seed) {
    const auto octave = [&](unsigned number) { return cubic_noise(x, z, seed, number); };
    return (4 * octave(0) + 2 * octave(1) + octave(2)) * (2.0 / 7) - 1;
}

constexpr double four_octaves(double x, double z, NoiseSeed seed) {
    const auto octave = [&](unsigned number) { return cubic_noise(x, z, seed, number); };
    return (8 * octave(0) + 4 * octave(1) + 2 * octave(2) + octave(3)) * (2.0 / 15) - 1;
}

constexpr double five_octaves(double x, double z, NoiseSeed seed) {
    return (30 * four_octaves(x, z, seed) + (2.0 * cubic_noise(x, z, seed, 4) - 1)) / 31;
}

// The unseeded noise by which drawn water wanders, blended with linear weights, from 0 to 1.
[[nodiscard]] float water_noise(double x, double z);

// An ellipse whose outline wanders, as those of hills and mountains do.
class WavyEllipse {
public:
    WavyEllipse() = default;
    WavyEllipse(Vec2 half_axes, double phase, double roughness, NoiseSeed seed);

    // 0 near the centre and 1 on the outline, at an offset along the two axes.
    [[nodiscard]] double reach(Vec2 offset) const;
    // The same for many offsets, several times as quickly.
    [[nodiscard]] std::vector<double> reaches(const std::vector<Vec2>& offsets) const;
    // A lower bound on reach() that needs no noise, for an offset that is itself uncertain by `slack` of each half
    // axis.
    [[nodiscard]] double least_reach(Vec2 offset, double slack = 0) const {
        const double plain = length(Vec2{offset.x * per_cell_.x, offset.z * per_cell_.z});
        return (plain - std::numbers::sqrt2 * (slack + 0.2 * roughness_)) / (1 + roughness_);
    }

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
