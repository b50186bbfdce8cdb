#pragma once

#include "libgen/battlefield/ground/layers.hpp"

namespace deadfall::model {

// An entry of `terrain` that acts on a plain ellipse: a flat, a forest, or a pool, whose type is `river`.
struct FlatPlan {
    const Feature* feature = nullptr;
    FeatureAxes axes;
    CellVec half_axes;
    CellBox box;
};

[[nodiscard]] FlatPlan plan_flat(const Feature& feature, const MapGrid& grid, WorkBudget& budget);

void lay_flat(const FlatPlan& flat, GroundLayers& layers);

}  // namespace deadfall::model
