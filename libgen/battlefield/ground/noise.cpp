#include "libgen/battlefield/ground/noise.hpp"

#include <cmath>
#include <numbers>

#include "libgen/core/portable_math.hpp"

// Plain x86-64 cannot multiply 32-bit lanes in one instruction, which is most of what the noise does. GCC can compile
// a function twice and have the loader pick. Both give the same bits, since neither fuses a multiply with an add.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define DEADFALL_NOISE_KERNEL [[gnu::flatten, gnu::target_clones("avx2", "default")]]
#else
#define DEADFALL_NOISE_KERNEL [[gnu::flatten]]
#endif

namespace deadfall::model {
namespace {

using IntLanes = std::int32_t __attribute__((vector_size(16)));

constexpr std::uint32_t x_stride = 73856093;
constexpr std::uint32_t z_stride = 19349663;
constexpr std::uint32_t low_24_bits = 0xFFFFFF;
constexpr float per_24_bits = 1.0F / (1U << 24U);
constexpr NoiseSeed octave_seed_step = 97;

template <typename Seed>
Seed salt_of(Seed seed) {
    return seed * 83492791U + 0x9E3779B9U;
}

// One coordinate of four samples: the lattice line before each, times its stride, and the share of a step past it.
struct LatticeAxis {
    SeedLanes key;
    FloatLanes past;
};

LatticeAxis axis_of(FloatLanes at, std::uint32_t stride) {
    IntLanes whole = __builtin_convertvector(at, IntLanes);
    whole += __builtin_convertvector(whole, FloatLanes) > at;  // a true comparison is -1
    return {__builtin_convertvector(whole, SeedLanes) * stride, at - __builtin_convertvector(whole, FloatLanes)};
}

FloatLanes as_floats(SeedLanes small) {
    return __builtin_convertvector(__builtin_convertvector(small, IntLanes), FloatLanes);
}

template <typename Weight, typename Value>
FloatLanes blend_lattice(FloatLanes x, FloatLanes z, Weight weight, Value value_at) {
    const LatticeAxis across = axis_of(x, x_stride);
    const LatticeAxis down = axis_of(z, z_stride);
    const FloatLanes share_x = weight(across.past);
    const auto row = [&](SeedLanes z_key) {
        const FloatLanes first = value_at(across.key ^ z_key);
        return first + (value_at((across.key + x_stride) ^ z_key) - first) * share_x;
    };
    const FloatLanes first_row = row(down.key);
    return first_row + (row(down.key + z_stride) - first_row) * weight(down.past);
}

template <typename Weight>
FloatLanes seeded_noise(FloatLanes x, FloatLanes z, SeedLanes salts, Weight weight) {
    const auto value_at = [salts](SeedLanes key) { return as_floats(scramble(key ^ salts) & low_24_bits); };
    return blend_lattice(x, z, weight, value_at) * per_24_bits;
}

DEADFALL_NOISE_KERNEL FloatLanes first_four_octaves(double x, double z, NoiseSeed seed) {
    constexpr FloatLanes frequencies{1, 2, 4, 8};
    const SeedLanes seeds = SeedLanes{0, 1, 2, 3} * octave_seed_step + seed;
    return seeded_noise(lattice_coordinate(x) * frequencies, lattice_coordinate(z) * frequencies, salt_of(seeds),
                        [](FloatLanes t) { return t * t * (3 - 2 * t); });
}

DEADFALL_NOISE_KERNEL FloatLanes quintic_lanes(FloatLanes x, FloatLanes z, SeedLanes seeds) {
    return seeded_noise(x, z, salt_of(seeds), [](FloatLanes t) { return t * t * t * (10 + t * (6 * t - 15)); });
}

// Multiplying two unit vectors as complex numbers adds their angles.
constexpr Vec2 angle_sum(Vec2 a, Vec2 b) { return {a.x * b.x - a.z * b.z, a.x * b.z + a.z * b.x}; }

}  // namespace

double lattice_noise(int x, int z, NoiseSeed seed) {
    const std::uint32_t key = (static_cast<std::uint32_t>(x) * x_stride) ^ (static_cast<std::uint32_t>(z) * z_stride);
    return (scramble(key ^ salt_of(seed)) & low_24_bits) * static_cast<double>(per_24_bits);
}

NoiseSeed seed_from_position(Vec2 centre, float per_x, float per_z) {
    const float sum = static_cast<float>(centre.x) * per_x + static_cast<float>(centre.z) * per_z;
    return static_cast<NoiseSeed>(static_cast<std::uint64_t>(std::abs(sum)));
}

FloatLanes quintic_noise(FloatLanes x, FloatLanes z, SeedLanes seeds) { return quintic_lanes(x, z, seeds); }

double cubic_noise(double x, double z, NoiseSeed seed) { return first_four_octaves(x, z, seed)[0]; }

double three_octaves(double x, double z, NoiseSeed seed) {
    const FloatLanes octave = first_four_octaves(x, z, seed);
    return (4 * octave[0] + 2 * octave[1] + octave[2]) * (2.0 / 7) - 1;
}

double four_octaves(double x, double z, NoiseSeed seed) {
    const FloatLanes octave = first_four_octaves(x, z, seed);
    return (8 * octave[0] + 4 * octave[1] + 2 * octave[2] + octave[3]) * (2.0 / 15) - 1;
}

double five_octaves(double x, double z, NoiseSeed seed) {
    const double fifth = 2 * cubic_noise(16 * x, 16 * z, seed + 4 * octave_seed_step) - 1;
    return (30 * four_octaves(x, z, seed) + fifth) / 31;
}

[[gnu::flatten]] FloatLanes water_noise(FloatLanes x, FloatLanes z) {
    const auto value_at = [](SeedLanes key) { return as_floats(scramble(key) >> 8U); };
    return blend_lattice(x, z, [](FloatLanes t) { return t; }, value_at) / static_cast<float>(low_24_bits);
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

double WavyEllipse::least_reach(Vec2 offset, double slack) const {
    const double plain = length(Vec2{offset.x * per_cell_.x, offset.z * per_cell_.z});
    return (plain - std::numbers::sqrt2 * (slack + 0.2 * roughness_)) / (1 + roughness_);
}

}  // namespace deadfall::model
