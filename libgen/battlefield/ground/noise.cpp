#include "libgen/battlefield/ground/noise.hpp"

#include <cmath>

#include "libgen/core/portable_math.hpp"
#include "libgen/core/vectorised.hpp"

namespace deadfall::model {
namespace {

// Multiplying two unit vectors as complex numbers adds their angles.
constexpr Vec2 angle_sum(Vec2 a, Vec2 b) { return {a.x * b.x - a.z * b.z, a.x * b.z + a.z * b.x}; }

}  // namespace

double lattice_noise(int x, int z, NoiseSeed seed) {
    const std::uint32_t key =
        (static_cast<std::uint32_t>(x) * lattice::x_stride) ^ (static_cast<std::uint32_t>(z) * lattice::z_stride);
    return lattice::seeded_value(key, seed) * lattice::per_24_bits;
}

NoiseSeed seed_from_position(Vec2 centre, float per_x, float per_z) {
    const float sum = static_cast<float>(centre.x) * per_x + static_cast<float>(centre.z) * per_z;
    return static_cast<NoiseSeed>(static_cast<std::uint64_t>(std::abs(sum)));
}

float water_noise(double x, double z) {
    const auto value_at = [](std::uint32_t key) { return lattice::as_float(lattice::scramble(key) >> 8U); };
    const auto linear = [](float t) { return t; };
    return lattice::blend(lattice_coordinate(x), lattice_coordinate(z), linear, value_at) /
           static_cast<float>(lattice::low_24_bits);
}

WavyEllipse::WavyEllipse(Vec2 half_axes, double phase, double roughness, NoiseSeed seed)
    : per_cell_{1 / half_axes.x, 1 / half_axes.z},
      frequency_(0.72 / std::max(std::min(half_axes.x, half_axes.z), 1.0)),
      phase_(phase),
      roughness_(roughness),
      seed_(seed),
      second_phase_(portable::heading(phase)),
      third_phase_(portable::heading(-1.31 * phase)),
      fifth_phase_(portable::heading(0.73 * phase)) {}

double WavyEllipse::wave(Vec2 direction) const {
    const Vec2 twice = angle_sum(direction, direction);
    const Vec2 thrice = angle_sum(twice, direction);
    return 0.35 * angle_sum(twice, second_phase_).z + 0.28 * angle_sum(thrice, third_phase_).z +
           0.2 * angle_sum(angle_sum(twice, thrice), fifth_phase_).z +
           0.17 * three_octaves(1.7 * direction.x + phase_, 1.7 * direction.z - phase_, seed_ ^ 0x91E10DA5U);
}

double WavyEllipse::reach(Vec2 offset) const {
    const Vec2 at = offset * frequency_;
    const Vec2 warp{three_octaves(at.x, at.z, seed_ ^ 0xB71D4E29U),
                    three_octaves(at.x + 17.3, at.z - 9.1, seed_ ^ 0x5C93A167U)};
    const Vec2 unit = Vec2{offset.x * per_cell_.x, offset.z * per_cell_.z} + warp * (0.2 * roughness_);
    return length(unit) / (1 + roughness_ * wave(normalized(unit)));
}

std::vector<double> WavyEllipse::reaches(const std::vector<Vec2>& offsets) const {
    return map_vectorised(offsets, [*this](Vec2 offset) { return reach(offset); });
}

}  // namespace deadfall::model
