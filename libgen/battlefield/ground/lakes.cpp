#include "libgen/battlefield/ground/curves.hpp"
#include "libgen/battlefield/ground/water.hpp"
#include "libgen/core/portable_math.hpp"

namespace deadfall::model {
namespace {

constexpr double widest_shore_wave = 0.08;

LakePlan plan_lake(const Lake& lake, const MapGrid& grid, WorkBudget& budget) {
    const CellVec centre = grid.to_cells(lake.centre);
    const LakePlan plan{
        .axes = turned_axes(lake.centre, lake.rotation_deg),
        .half_axes_m = {std::max(lake.width_m / 2, 0.00005), std::max(lake.depth_m / 2, 0.00005)},
        .shape = lake.shape,
        .given_level_m = lake.level_m,
        .box = grid.box(centre, centre, 0.55 * grid.cells_in(std::max(lake.width_m, lake.depth_m)) + 1)};
    budget.add_cells(plan.box.cells(), lake.pointer);
    return plan;
}

}  // namespace

bool LakePlan::holds(Vec2 point, double pad_m) const {
    // Whole cells often lie on a round or straight shore, as far as single precision can tell, and count as inside.
    constexpr double shore = 1 + 6e-8;
    const Vec2 local = axes.local(point);
    const Vec2 unit{local.x / (half_axes_m.x + pad_m), local.z / (half_axes_m.z + pad_m)};
    if (shape == LakeShape::Basin) return whole_power<12>(unit.x) + whole_power<12>(unit.z) <= whole_power<12>(shore);
    const double reach = length(unit);
    if (shape == LakeShape::Round || std::abs(reach - 1) > widest_shore_wave) return reach <= shore;
    const double angle = portable::atan2(unit.z, unit.x);
    const double phase = 0.071 * axes.centre.x + 0.113 * axes.centre.z;
    return reach <= 1 + 0.055 * portable::sin(3 * angle + phase) + 0.025 * portable::sin(7 * angle - 1.7 * phase);
}

std::vector<LakePlan> plan_lakes(const BattlefieldMap& map, const MapGrid& grid, WorkBudget& budget) {
    std::vector<LakePlan> lakes;
    for (const Feature& feature : map.terrain) {
        if (feature.type != FeatureType::Lake) continue;
        const auto diameter_m = [&](double given_m) { return given_m > 0 ? given_m : 2 * feature.radius_m; };
        const Lake lake{feature.pointer, feature.centre, diameter_m(feature.width_m), diameter_m(feature.depth_m),
                        feature.rotation_deg};
        lakes.push_back(plan_lake(lake, grid, budget));
    }
    for (const Lake& lake : map.lakes) lakes.push_back(plan_lake(lake, grid, budget));
    return lakes;
}

void dig_lakes(std::vector<LakePlan>& lakes, GroundLayers& layers) {
    const GridFrame frame = layers.field.frame();
    for (LakePlan& lake : lakes) {
        lake.level_m = lake.given_level_m.value_or(sample_height_m(layers.field, lake.axes.centre));
        const double bed_m = lake.level_m - water_depth_m;
        for_each_cell(lake.box, [&](Cell cell) {
            if (layers.state[cell].kind == CellKind::Mountain) return;
            if (lake.holds(frame.centre_of(cell))) {
                layers.field.heights_m[cell] = static_cast<float>(bed_m);
                layers.state[cell].kind = CellKind::Water;
            } else if (lake.holds(frame.centre_of(cell), 0.85 * frame.cell_m)) {
                layers.cut_to(cell, bed_m);
            }
        });
    }
}

}  // namespace deadfall::model
