#include <cmath>
#include <vector>

#include "libgen/battlefield/ground/curves.hpp"
#include "libgen/battlefield/ground/layers.hpp"
#include "libgen/battlefield/ground/noise.hpp"
#include "libgen/core/parallel.hpp"

namespace deadfall::model {
namespace {

constexpr double least_amplitude_m = 0.0001;

// The biome has two kinds of noise: an irregularity, whose coordinates are warped, and `height_noise` on top of it.
class BaseNoise {
public:
    BaseNoise(const GridFrame& frame, const Biome& biome)
        : biome_(&biome),
          frequency_(std::max(std::clamp(0.28 * biome.irregularity_scale, 0.022, 0.07),
                              2.5 / (std::max({frame.width - 1, frame.height - 1, 1}) * frame.cell_m))),
          height_frequency_(std::max(biome.height_noise_per_m, 0.0001)) {}

    // Where along one axis unwarped() reads its four noises. `shift` parts the second warp from the first.
    [[nodiscard]] FloatLanes unwarped_at(double at_m, double shift) const {
        const double warp_at = 0.43 * frequency_ * at_m;
        const float noise_at = lattice_coordinate(height_frequency_ * at_m);
        return FloatLanes{static_cast<float>(warp_at), static_cast<float>(warp_at + shift), noise_at, 2 * noise_at};
    }

    // The warp along x, the warp along z, and the two octaves of `height_noise`.
    [[nodiscard]] FloatLanes unwarped(FloatLanes x, FloatLanes z) const {
        return quintic_noise(x, z, SeedLanes{0x19B4C7A1U, 0x63D2E95BU, 0, 0xA21C9E37U} ^ biome_->seed);
    }

    [[nodiscard]] double height_m(Vec2 point, FloatLanes unwarped) const {
        const double rough_m = biome_->irregularity_m > least_amplitude_m ? irregular_m(point, unwarped) : 0;
        if (biome_->height_noise_m <= least_amplitude_m) return rough_m;
        const double noise = 0.65 * unwarped[2] + 0.35 * unwarped[3];
        return std::max(0.0, rough_m + biome_->height_noise_m * (0.28 + 1.7 * (noise - 0.5)));
    }

private:
    [[nodiscard]] double irregular_m(Vec2 point, FloatLanes unwarped) const {
        constexpr FloatLanes scales{0.52F, 1, 2.25F, 4.8F};
        const auto x = static_cast<float>(point.x * frequency_ + 1.65 * (unwarped[0] - 0.5));
        const auto z = static_cast<float>(point.z * frequency_ + 1.65 * (unwarped[1] - 0.5));
        const SeedLanes seeds = SeedLanes{0xC36E71D9U, 0, 0xA21C9E37U, 0x7E4B92F1U} ^ biome_->seed;
        const FloatLanes octave = 2 * quintic_noise(x * scales, z * scales, seeds) - 1;
        const double rill = whole_power<6>(1.0 - std::abs(octave[2]));
        return 0.12 + biome_->irregularity_m * (1 + 0.46 * octave[0] + 0.29 * octave[1] + 0.13 * octave[2] +
                                                0.035 * octave[3] - 0.055 * rill);
    }

    const Biome* biome_;
    double frequency_;
    double height_frequency_;
};

}  // namespace

GroundLayers base_ground(const MapGrid& grid, const Biome& biome) {
    const GridFrame& frame = grid.frame;
    const BaseNoise noise(frame, biome);
    Grid<float> base_m(frame.width, frame.height);
    std::vector<FloatLanes> columns;
    for (int x = 0; x < frame.width; ++x) columns.push_back(noise.unwarped_at(frame.centre_of({x, 0}).x, 23.7));
    parallel_for(static_cast<std::size_t>(frame.height), [&](std::size_t row) {
        const auto cell_in = [row](std::size_t column) {
            return Cell{static_cast<int>(column), static_cast<int>(row)};
        };
        // The second sample of a cell waits for the first. In two passes, the processor overlaps neighbouring cells.
        std::vector<FloatLanes> unwarped(static_cast<std::size_t>(frame.width));
        const FloatLanes in_row = noise.unwarped_at(frame.centre_of(cell_in(0)).z, -11.3);
        for (std::size_t x = 0; x < unwarped.size(); ++x) unwarped[x] = noise.unwarped(columns[x], in_row);
        for (std::size_t x = 0; x < unwarped.size(); ++x) {
            base_m[cell_in(x)] = static_cast<float>(noise.height_m(frame.centre_of(cell_in(x)), unwarped[x]));
        }
    });
    HeightField field{base_m, frame.cell_m};
    return {.field = std::move(field),
            .base_m = std::move(base_m),
            .softness = Grid<float>(frame.width, frame.height),
            .state = Grid<CellState>(frame.width, frame.height)};
}

}  // namespace deadfall::model
