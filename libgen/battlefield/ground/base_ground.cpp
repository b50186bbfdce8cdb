#include <cmath>
#include <vector>

#include "libgen/battlefield/ground/curves.hpp"
#include "libgen/battlefield/ground/layers.hpp"
#include "libgen/battlefield/ground/noise.hpp"
#include "libgen/core/parallel.hpp"
#include "libgen/core/vectorised.hpp"

namespace deadfall::model {
namespace {

constexpr double least_amplitude_m = 0.0001;

// The biome has two kinds of noise: an irregularity, whose coordinates are warped, and `height_noise` on top of it.
class BaseNoise {
public:
    BaseNoise(const GridFrame& frame, const Biome& biome)
        : seed_(biome.seed),
          irregularity_m_(biome.irregularity_m),
          height_noise_m_(biome.height_noise_m),
          frequency_(std::max(std::clamp(0.28 * biome.irregularity_scale, 0.022, 0.07),
                              2.5 / (std::max({frame.width - 1, frame.height - 1, 1}) * frame.cell_m))),
          height_frequency_(std::max(biome.height_noise_per_m, 0.0001)) {}

    [[nodiscard]] std::vector<double> heights_m(const std::vector<Vec2>& points) const {
        std::vector<double> found_m(points.size());
        if (irregularity_m_ > least_amplitude_m) {
            const std::vector<Vec2> places = map_vectorised(points, [*this](Vec2 point) { return warped(point); });
            found_m = map_vectorised(places, [*this](Vec2 place) { return irregular_m(place); });
        }
        if (height_noise_m_ <= least_amplitude_m) return found_m;
        const std::vector<double> more_m = map_vectorised(points, [*this](Vec2 point) { return noise_m(point); });
        for (std::size_t index = 0; index < points.size(); ++index) {
            found_m[index] = std::max(0.0, found_m[index] + more_m[index]);
        }
        return found_m;
    }

private:
    // Where on the lattice the irregularity of a point is read.
    [[nodiscard]] Vec2 warped(Vec2 point) const {
        const auto warp = [&](Vec2 at, NoiseSeed salt) {
            return 1.65 * (quintic_noise(static_cast<float>(at.x), static_cast<float>(at.z), seed_ ^ salt) - 0.5);
        };
        const Vec2 at = point * (0.43 * frequency_);
        return point * frequency_ + Vec2{warp(at, 0x19B4C7A1U), warp(at + Vec2{23.7, -11.3}, 0x63D2E95BU)};
    }

    [[nodiscard]] double irregular_m(Vec2 place) const {
        const auto x = static_cast<float>(place.x);
        const auto z = static_cast<float>(place.z);
        const auto octave = [&](float scale, NoiseSeed salt) {
            return 2 * quintic_noise(x * scale, z * scale, seed_ ^ salt) - 1;
        };
        const float fine = octave(2.25F, 0xA21C9E37U);
        const double rill = whole_power<6>(1.0 - std::abs(fine));
        return 0.12 + irregularity_m_ * (1 + 0.46 * octave(0.52F, 0xC36E71D9U) + 0.29 * octave(1, 0) + 0.13 * fine +
                                         0.035 * octave(4.8F, 0x7E4B92F1U) - 0.055 * rill);
    }

    [[nodiscard]] double noise_m(Vec2 point) const {
        const float x = lattice_coordinate(height_frequency_ * point.x);
        const float z = lattice_coordinate(height_frequency_ * point.z);
        const double noise =
            0.65 * quintic_noise(x, z, seed_) + 0.35 * quintic_noise(2 * x, 2 * z, seed_ ^ 0xA21C9E37U);
        return height_noise_m_ * (0.28 + 1.7 * (noise - 0.5));
    }

    NoiseSeed seed_;
    double irregularity_m_;
    double height_noise_m_;
    double frequency_;
    double height_frequency_;
};

}  // namespace

GroundLayers base_ground(const MapGrid& grid, const Biome& biome) {
    const GridFrame& frame = grid.frame;
    const BaseNoise noise(frame, biome);
    Grid<float> base_m(frame.width, frame.height);
    parallel_for(static_cast<std::size_t>(frame.height), [&](std::size_t row) {
        const int z = static_cast<int>(row);
        std::vector<Vec2> points(static_cast<std::size_t>(frame.width));
        for (int x = 0; x < frame.width; ++x) points[static_cast<std::size_t>(x)] = frame.centre_of({x, z});
        const std::vector<double> row_m = noise.heights_m(points);
        std::transform(row_m.begin(), row_m.end(), &base_m[{0, z}],
                       [](double height_m) { return static_cast<float>(height_m); });
    });
    HeightField field{base_m, frame.cell_m};
    return {.field = std::move(field),
            .base_m = std::move(base_m),
            .softness = Grid<float>(frame.width, frame.height),
            .state = Grid<CellState>(frame.width, frame.height)};
}

}  // namespace deadfall::model
