#pragma once

#include <span>

#include "libgen/battlefield/ground/layers.hpp"
#include "libgen/battlefield/ground/noise.hpp"

namespace deadfall::model {

inline constexpr double campaign_mountain_height_scale = 1.9;

// A ridge along its u axis.
struct MountainPlan {
    FeatureAxes axes;
    CellVec half_axes;
    double height_m = 0;
    double phase = 0;
    NoiseSeed seed = 0;
    WavyEllipse outline;
    CellBox box;
};

// One that is sized by its radius turns towards the nearest other mountain in `terrain`.
[[nodiscard]] MountainPlan plan_mountain(const Feature& mountain, std::span<const Feature> terrain, const MapGrid& grid,
                                         WorkBudget& budget);

void lay_mountain(const MountainPlan& mountain, GroundLayers& layers);

}  // namespace deadfall::model
