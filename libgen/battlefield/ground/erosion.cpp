#include <array>
#include <limits>
#include <numbers>
#include <utility>
#include <vector>

#include "libgen/battlefield/ground/layers.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/core/vectorised.hpp"

namespace deadfall::model {
namespace {

// In the game's order, since the first of equals wins.
constexpr std::array<Cell, 8> erosion_steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
constexpr int slump_passes = 3;
constexpr double grade_of_repose = 0.62;

// Calls `visit(step, slanted)` for each of erosion_steps, as a difference of indices in a grid of this width. It is
// unrolled, since only an innermost loop is vectorised.
template <typename Visit>
void for_each_erosion_step(int width, Visit visit) {
    [&]<std::size_t... Way>(std::index_sequence<Way...>) {
        (visit(erosion_steps[Way].z * width + erosion_steps[Way].x, Way >= 4), ...);
    }(std::make_index_sequence<erosion_steps.size()>());
}

bool is_loose(const GroundLayers& layers, std::size_t index) {
    return layers.softness.values()[index] > 0 && !layers.state.values()[index].shielded;
}

// Neighbouring loose cells of one row, by their indices in the grid.
struct LooseRun {
    std::size_t first = 0;
    std::ptrdiff_t count = 0;
};

std::vector<LooseRun> loose_runs_off_border(const GroundLayers& layers) {
    std::vector<LooseRun> runs;
    for (int z = 1; z + 1 < layers.field.height(); ++z) {
        const std::size_t end = layers.softness.index_of({layers.field.width() - 1, z});
        for (std::size_t index = layers.softness.index_of({1, z}); index < end; ++index) {
            const std::size_t first = index;
            while (index < end && is_loose(layers, index)) ++index;
            if (index > first) runs.push_back({first, static_cast<std::ptrdiff_t>(index - first)});
        }
    }
    return runs;
}

// For each cell of the runs, the step to its lowest neighbour. It is 0 where none is lower, and for all other cells.
DEADFALL_KERNEL std::vector<int> steps_downhill(const Grid<float>& heights_m, const std::vector<LooseRun>& runs) {
    std::vector<int> steps(heights_m.values().size());
    const int width = heights_m.width();
    for (const LooseRun& run : runs) {
        const float* const row_m = &heights_m.values()[run.first];
        fill_vectorised(&steps[run.first], run.count, [=](std::ptrdiff_t x) {
            float lowest_m = row_m[x];
            int down = 0;
            for_each_erosion_step(width, [&](int step, bool /*slanted*/) {
                const float there_m = row_m[x + step];
                down = there_m < lowest_m ? step : down;
                lowest_m = there_m < lowest_m ? there_m : lowest_m;
            });
            return down;
        });
    }
    return steps;
}

// For each cell, how many cells of the runs drain through it, itself included.
std::vector<std::uint32_t> flows_of(const Grid<float>& heights_m, const std::vector<LooseRun>& runs) {
    const std::vector<int> steps = steps_downhill(heights_m, runs);
    const auto below = [&](std::size_t index) { return index + static_cast<std::size_t>(steps[index]); };
    const auto for_each_loose = [&](auto visit) {
        for (const LooseRun& run : runs) {
            for (std::ptrdiff_t x = 0; x < run.count; ++x) visit(run.first + static_cast<std::size_t>(x));
        }
    };
    // How many cells have yet to hand their flow to each. One that drains nowhere waits for itself, and so for ever.
    std::vector<std::uint8_t> waiting(steps.size());
    std::vector<std::uint32_t> flows(steps.size());
    for_each_loose([&](std::size_t index) {
        flows[index] = 1;
        ++waiting[below(index)];
    });
    // A cell hands on its flow once it has all of it. That gives the sums of a pass from the highest down, unsorted.
    std::vector<std::uint32_t> ready(steps.size() + 1);
    std::size_t count = 0;
    const auto queue_if_ready = [&](std::size_t index) {
        ready[count] = static_cast<std::uint32_t>(index);
        count += static_cast<std::size_t>(waiting[index] == 0) & static_cast<std::size_t>(steps[index] != 0);
    };
    for_each_loose(queue_if_ready);
    for (std::size_t next = 0; next < count; ++next) {
        const std::size_t lower = below(ready[next]);
        flows[lower] += flows[ready[next]];
        --waiting[lower];
        queue_if_ready(lower);
    }
    return flows;
}

// By flow, up to that of the deepest channel.
std::vector<double> channel_depths_m() {
    constexpr double deepest_m = 0.22;
    std::vector<double> depths_m{0};
    while (depths_m.back() < deepest_m) {
        const auto flow = static_cast<double>(depths_m.size());
        depths_m.push_back(std::min(0.025 * std::numbers::log2e * portable::log(flow), deepest_m));
    }
    return depths_m;
}

void cut_channels(GroundLayers& layers, const std::vector<LooseRun>& runs) {
    static const std::vector<double> depths_m = channel_depths_m();
    const std::vector<std::uint32_t> flows = flows_of(layers.field.heights_m, runs);
    std::vector<float>& heights_m = layers.field.heights_m.values();
    for (std::size_t index = 0; index < flows.size(); ++index) {
        if (!is_loose(layers, index)) continue;
        const double depth_m = depths_m[std::min<std::size_t>(flows[index], depths_m.size() - 1)];
        const auto cut_m =
            static_cast<float>(std::max(0.0, heights_m[index] - layers.softness.values()[index] * depth_m));
        heights_m[index] = flows[index] < 2 ? heights_m[index] : cut_m;
    }
}

struct Slide {
    int step = 0;  // 0 if nothing slides
    float depth_m = 0;
};

// `loose_m` has the heights of loose cells, and is infinite elsewhere so that nothing slides there.
DEADFALL_KERNEL void find_slides(const GroundLayers& layers, const std::vector<float>& loose_m, LooseRun run,
                                 Slide* slides) {
    const float* const row_m = &loose_m[run.first];
    const float* const softness = &layers.softness.values()[run.first];
    const int width = layers.field.width();
    const double side_m = grade_of_repose * layers.field.cell_m;
    const double slant_m = grade_of_repose * (layers.field.cell_m * std::numbers::sqrt2);
    fill_vectorised(slides, run.count, [=](std::ptrdiff_t x) {
        double most_m = 0;
        double down = 0;
        for_each_erosion_step(width, [&](int step, bool slanted) {
            const double excess_m = row_m[x] - row_m[x + step] - (slanted ? slant_m : side_m);
            down = excess_m > most_m ? step : down;
            most_m = excess_m > most_m ? excess_m : most_m;
        });
        return Slide{static_cast<int>(down), static_cast<float>(0.04 * softness[x] * most_m)};
    });
}

void slump(GroundLayers& layers, const std::vector<LooseRun>& runs) {
    std::vector<float>& heights_m = layers.field.heights_m.values();
    std::vector<float> loose_m(heights_m.size(), std::numeric_limits<float>::infinity());
    std::vector<Slide> slides(static_cast<std::size_t>(layers.field.width()));
    for (int pass = 0; pass < slump_passes; ++pass) {
        for (std::size_t index = 0; index < heights_m.size(); ++index) {
            if (is_loose(layers, index)) loose_m[index] = heights_m[index];
        }
        for (const LooseRun& run : runs) {
            find_slides(layers, loose_m, run, slides.data());
            float* const row_m = &heights_m[run.first];
            for (std::ptrdiff_t x = 0; x < run.count; ++x) {
                const Slide slide = slides[static_cast<std::size_t>(x)];
                row_m[x] -= slide.depth_m;
                row_m[x + slide.step] += slide.depth_m;
            }
        }
        fill_vectorised(heights_m.data(), std::ssize(heights_m),
                        [all_m = heights_m.data()](std::ptrdiff_t index) { return std::max(all_m[index], 0.0F); });
    }
}

}  // namespace

void erode(GroundLayers& layers) {
    const std::vector<LooseRun> runs = loose_runs_off_border(layers);
    cut_channels(layers, runs);
    slump(layers, runs);
}

}  // namespace deadfall::model
