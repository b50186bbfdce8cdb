#include "libgen/battlefield/ground/flat.hpp"

#include "libgen/battlefield/ground/curves.hpp"

namespace deadfall::model {
namespace {

void level_cell(const Feature& flat, Cell cell, double reach, GroundLayers& layers) {
    const double taper = flat.taper > 0 ? std::clamp(flat.taper, 0.01, 1.0) : 0.2;
    const double weight = ease((1 - reach) / taper);
    float& height_m = layers.field.heights_m[cell];
    if (flat.raise_only) {
        layers.lift_to(cell, weight * flat.height_m);
    } else {
        height_m = static_cast<float>(mix(height_m, flat.height_m, weight));
    }
    if (weight < 0.5) return;
    CellState& state = layers.state[cell];
    state = CellState{.shielded = true, .fields = state.fields || (flat.fields && weight >= 1)};
    layers.softness[cell] = 0;
}

}  // namespace

FlatPlan plan_flat(const Feature& feature, const MapGrid& grid, WorkBudget& budget) {
    const auto half_axis = [&](double given_m) {
        return given_m > 0 ? grid.cells_in(given_m) / 2 : std::max(grid.cells_in(feature.radius_m), 1.0);
    };
    const CellVec centre = grid.to_cells(feature.centre);
    const CellVec half{std::max(half_axis(feature.width_m), 1e-9), std::max(half_axis(feature.depth_m), 1e-9)};
    const FlatPlan plan{&feature, turned_axes(centre, feature.type == FeatureType::Flat ? feature.rotation_deg : 0),
                        half, grid.box(centre, centre, std::max(half.x, half.z))};
    budget.add_cells(plan.box.cells(), feature.pointer);
    return plan;
}

void lay_flat(const FlatPlan& flat, GroundLayers& layers) {
    for_each_cell(flat.box, [&](Cell cell) {
        const CellVec local = flat.axes.local(position_of(cell));
        const double reach = length(Vec2{local.x / flat.half_axes.x, local.z / flat.half_axes.z});
        // The rim is included, and whole cells often lie exactly on it.
        if (reach > 1 + 1e-12) return;
        CellState& state = layers.state[cell];
        if (flat.feature->type == FeatureType::Flat) {
            level_cell(*flat.feature, cell, reach, layers);
        } else if (flat.feature->type == FeatureType::River) {
            layers.field.heights_m[cell] = 0;
            state.kind = CellKind::Water;
        } else if (state.kind == CellKind::Plain && !state.fields) {
            state.kind = CellKind::Forest;
        }
    });
}

}  // namespace deadfall::model
