#include <array>
#include <numbers>
#include <vector>

#include "libgen/battlefield/ground/layers.hpp"
#include "libgen/core/portable_math.hpp"

namespace deadfall::model {
namespace {

// In the game's order, since the first of equals wins.
constexpr std::array<Cell, 8> erosion_steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
constexpr int slump_passes = 3;
constexpr double grade_of_repose = 0.62;

bool is_loose(const GroundLayers& layers, Cell cell) {
    return layers.softness[cell] > 0 && !layers.state[cell].shielded;
}

std::vector<Cell> loose_cells_off_border(const GroundLayers& layers) {
    std::vector<Cell> loose;
    for_each_cell(CellBox{{1, 1}, {layers.field.width() - 2, layers.field.height() - 2}}, [&](Cell cell) {
        if (is_loose(layers, cell)) loose.push_back(cell);
    });
    return loose;
}

struct Drainage {
    std::uint32_t flow = 0;
    std::uint8_t waiting = 0;  // neighbours that drain to it and have not yet done so
    bool drains = false;
    std::uint8_t step = 0;  // in erosion_steps
};

Grid<Drainage> drain(const Grid<float>& heights_m, const std::vector<Cell>& sources) {
    Grid<Drainage> drainage(heights_m.width(), heights_m.height());
    for (const Cell cell : sources) {
        Drainage& here = drainage[cell];
        here.flow = 1;
        float lowest_m = heights_m[cell];
        for (std::size_t step = 0; step < erosion_steps.size(); ++step) {
            if (heights_m[cell + erosion_steps[step]] >= lowest_m) continue;
            lowest_m = heights_m[cell + erosion_steps[step]];
            here.drains = true;
            here.step = static_cast<std::uint8_t>(step);
        }
        if (here.drains) ++drainage[cell + erosion_steps[here.step]].waiting;
    }
    // A cell hands on its flow once it has all of it. That gives the sums of a pass from the highest down, unsorted.
    for (Cell cell : sources) {
        while (drainage[cell].drains && drainage[cell].waiting == 0) {
            Drainage& above = drainage[cell];
            cell = cell + erosion_steps[above.step];
            above.drains = false;
            drainage[cell].flow += above.flow;
            --drainage[cell].waiting;
        }
    }
    return drainage;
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

void cut_channels(GroundLayers& layers, const std::vector<Cell>& sources) {
    Grid<float>& heights_m = layers.field.heights_m;
    static const std::vector<double> depths_m = channel_depths_m();
    const Grid<Drainage> drainage = drain(heights_m, sources);
    for_each_cell(CellBox{{}, {heights_m.width() - 1, heights_m.height() - 1}}, [&](Cell cell) {
        if (drainage[cell].flow < 2 || !is_loose(layers, cell)) return;
        const double depth_m = depths_m[std::min<std::size_t>(drainage[cell].flow, depths_m.size() - 1)];
        heights_m[cell] = static_cast<float>(std::max(0.0, heights_m[cell] - layers.softness[cell] * depth_m));
    });
}

struct Slide {
    Cell from;
    Cell to;
    float depth_m = 0;
};

void slump(GroundLayers& layers, const std::vector<Cell>& sources) {
    Grid<float>& heights_m = layers.field.heights_m;
    std::vector<Slide> slides;
    for (const Cell cell : sources) {
        double most_m = 0;
        Cell lowest;
        for (const Cell step : erosion_steps) {
            const double apart_m = layers.field.cell_m * (step.x != 0 && step.z != 0 ? std::numbers::sqrt2 : 1);
            const double excess_m = heights_m[cell] - heights_m[cell + step] - grade_of_repose * apart_m;
            if (excess_m <= most_m || !is_loose(layers, cell + step)) continue;
            most_m = excess_m;
            lowest = cell + step;
        }
        if (most_m > 0) slides.push_back({cell, lowest, static_cast<float>(0.04 * layers.softness[cell] * most_m)});
    }
    for (const Slide& slide : slides) {
        heights_m[slide.from] -= slide.depth_m;
        heights_m[slide.to] += slide.depth_m;
    }
    for (float& height_m : heights_m.values()) height_m = std::max(height_m, 0.0F);
}

}  // namespace

void erode(GroundLayers& layers) {
    const std::vector<Cell> sources = loose_cells_off_border(layers);
    cut_channels(layers, sources);
    for (int pass = 0; pass < slump_passes; ++pass) slump(layers, sources);
}

}  // namespace deadfall::model
