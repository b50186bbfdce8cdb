#include "libgen/battlefield/model/outline.hpp"

#include <cmath>

#include "libgen/core/portable_math.hpp"

namespace deadfall::model {
namespace {

constexpr std::uint32_t seed_step_per_octave = 97;
constexpr std::array<double, 3> wave_sizes{0.35, 0.28, 0.2};
constexpr std::array<double, 3> wave_phases{1, -1.31, 0.73};

// Chris Wellons's public-domain mixer.
constexpr std::uint32_t triple32(std::uint32_t bits) {
    bits = (bits ^ (bits >> 17U)) * 0xED5AD4BBU;
    bits = (bits ^ (bits >> 11U)) * 0xAC4C1B51U;
    bits = (bits ^ (bits >> 15U)) * 0x31848BABU;
    return bits ^ (bits >> 14U);
}

// std::floor is a library call on plain x86-64, and this runs for every cell of every hill.
int floor_of(double value) {
    const auto whole = static_cast<int>(std::clamp(value, -1e9, 1e9));
    return value < whole ? whole - 1 : whole;
}

}  // namespace

double lattice_value(Cell at, std::uint32_t seed) {
    const std::uint32_t mixed =
        triple32((static_cast<std::uint32_t>(at.x) * 73856093U) ^ (static_cast<std::uint32_t>(at.z) * 19349663U) ^
                 (seed * 83492791U + 0x9E3779B9U));
    return (mixed & 0xFFFFFFU) * 0x1p-24;
}

std::uint32_t seed_at(CellVec centre, float x_weight, float z_weight, std::uint32_t salt) {
    const float sum = static_cast<float>(centre.x) * x_weight + static_cast<float>(centre.z) * z_weight;
    return salt ^ static_cast<std::uint32_t>(static_cast<std::uint64_t>(std::abs(sum)));
}

double Noise::at(Vec2 point) {
    double sum = 0;
    double weights = 0;
    double weight = 1;
    for (std::size_t octave = 0; octave < octaves_; ++octave) {
        Square& square = squares_[octave];
        const Cell corner{floor_of(point.x), floor_of(point.z)};
        if (corner != square.corner) {
            const std::uint32_t seed = seed_ + static_cast<std::uint32_t>(octave) * seed_step_per_octave;
            square = {corner,
                      {lattice_value(corner, seed), lattice_value(corner + Cell{1, 0}, seed),
                       lattice_value(corner + Cell{0, 1}, seed), lattice_value(corner + Cell{1, 1}, seed)}};
        }
        const double along_x = ease(point.x - corner.x);
        const double near = square.values[0] + (square.values[1] - square.values[0]) * along_x;
        const double far = square.values[2] + (square.values[3] - square.values[2]) * along_x;
        sum += weight * (near + (far - near) * ease(point.z - corner.z));
        weights += weight;
        weight /= 2;
        point = point * 2;
    }
    return 2 * sum / weights - 1;
}

WavyOutline::WavyOutline(CellVec centre, CellVec half_axes, double phase, double roughness)
    : centre_(centre), half_axes_(half_axes), per_half_axis_{1 / half_axes.x, 1 / half_axes.z}, roughness_(roughness) {
    for (std::size_t wave = 0; wave < waves_.size(); ++wave) {
        waves_[wave] = portable::heading(phase * wave_phases[wave]) * (wave_sizes[wave] * roughness);
    }
}

double WavyOutline::reach(CellVec point) const {
    const Vec2 scaled{(point.x - centre_.x) * per_half_axis_.x, (point.z - centre_.z) * per_half_axis_.z};
    const double plain = length(scaled);
    if (plain <= 0) return 0;
    const Vec2 once = scaled * (1 / plain);
    const Vec2 twice = turned(once, once);
    const Vec2 thrice = turned(twice, once);
    const Vec2 five_times = turned(thrice, twice);
    return plain / (1 + turned(twice, waves_[0]).z + turned(thrice, waves_[1]).z + turned(five_times, waves_[2]).z);
}

CellVec WavyOutline::extent() const {
    const double swell = 1 + roughness_ * (wave_sizes[0] + wave_sizes[1] + wave_sizes[2]);
    return {std::abs(centre_.x) + half_axes_.x * swell, std::abs(centre_.z) + half_axes_.z * swell};
}

}  // namespace deadfall::model
