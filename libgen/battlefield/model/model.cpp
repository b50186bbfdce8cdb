#include "libgen/battlefield/model/model.hpp"

#include <cmath>
#include <variant>

#include "libgen/battlefield/model/approximate.hpp"
#include "libgen/battlefield/model/crossings.hpp"
#include "libgen/battlefield/model/hill_ramps.hpp"
#include "libgen/battlefield/model/mountain.hpp"
#include "libgen/core/portable_math.hpp"

namespace deadfall::model {
namespace {

constexpr int campaign_side_cells = 128;
constexpr double irregular_lift_m = 0.12;
constexpr double lift_per_height_noise = 0.28;
constexpr double default_flat_taper = 0.2;

struct RampedHill {
    Hill hill;
    std::vector<HillRamp> ramps;
};

// A flat, or a `terrain` entry of type river: an ellipse that replaces the ground.
struct Patch {
    const Feature* feature = nullptr;
    CellVec half_axes;
    Strip strip;
};

using Landform = std::variant<RampedHill, Mountain, Patch>;

Patch plan_patch(const Feature& feature, const Site& site, WorkBudget& budget) {
    const CellVec given = half_axes_of(feature, site);
    const CellVec half{std::max(given.x, 1e-6), std::max(given.z, 1e-6)};
    const double turn_deg = feature.type == FeatureType::Flat ? feature.rotation_deg : 0;
    const Axes axes{site.to_cells(feature.centre), portable::heading(portable::radians(turn_deg))};
    const Strip strip{site.box(axes.centre, axes.centre, std::max(half.x, half.z)), axes, half.z};
    budget.add_cells(strip.cells(), feature.pointer);
    return {&feature, half, strip};
}

void lay_patch(const Patch& patch, Sheet& sheet) {
    const Feature& feature = *patch.feature;
    const double taper = feature.taper > 0 ? feature.taper : default_flat_taper;
    for_each_cell(patch.strip, [&](Cell cell, CellVec local) {
        const double inside = 1 - ellipse_reach(local, patch.half_axes);
        float& height_m = sheet.field.heights_m[cell];
        if (inside < 0 || (feature.raise_only && height_m > feature.height_m)) return;
        const bool water = feature.type == FeatureType::River;
        height_m = water ? 0 : static_cast<float>(height_m + (feature.height_m - height_m) * ease(inside / taper));
        sheet.flags[cell] = water ? cell_flag::water : cell_flag::walkable;
    });
}

std::vector<Landform> plan_landforms(const BattlefieldMap& map, const Site& site, WorkBudget& budget,
                                     ModelledGround& ground) {
    std::vector<Landform> landforms;
    for (const Feature& feature : map.terrain) {
        if (feature.type == FeatureType::Hill) {
            Hill hill(feature, site, budget);
            std::vector<HillRamp> ramps = plan_ramps(feature, hill, site, budget, ground.dead_entrances);
            for (const HillRamp& ramp : ramps) {
                ground.ramps.push_back({.foot = site.to_world(ramp.foot),
                                        .top = site.to_world(ramp.top),
                                        .half_width_m = ramp.half_width * site.frame.cell_m,
                                        .pointer = ramp.pointer});
            }
            mark_later_hill(feature, hill, ramps, site, ground.approximate);
            landforms.emplace_back(RampedHill{std::move(hill), std::move(ramps)});
        } else if (feature.type == FeatureType::Mountain) {
            landforms.emplace_back(plan_mountain(feature, map.terrain, site, budget));
        } else if (feature.type == FeatureType::Flat || feature.type == FeatureType::River) {
            landforms.emplace_back(plan_patch(feature, site, budget));
        }
    }
    return landforms;
}

void lay_landform(Landform& landform, const Site& site, Sheet& sheet) {
    if (auto* ramped = std::get_if<RampedHill>(&landform)) {
        ramped->hill.lay_on(sheet);
        for (const HillRamp& ramp : ramped->ramps) lay_ramp(ramp, ramped->hill, site, sheet);
        open_plateau(ramped->ramps, sheet);
    } else if (const auto* mountain = std::get_if<Mountain>(&landform)) {
        lay_mountain(*mountain, site, sheet);
    } else {
        lay_patch(std::get<Patch>(landform), sheet);
    }
}

}  // namespace

// The game's ground noise is a few centimetres, so a level sheet at its mean stands in for it.
Site site_of(const BattlefieldMap& map) {
    const double irregularity_m = map.source.has("biome") ? map.biome.irregularity_m : 0.09;
    const double lift_m = irregularity_m > 0 ? irregular_lift_m + irregularity_m : 0;
    return {.frame = {map.frame.width, map.frame.height, map.frame.tile_size_m},
            .system = map.frame.system,
            .campaign = std::max(map.frame.width, map.frame.height) >= campaign_side_cells,
            .base_m = lift_m + lift_per_height_noise * map.biome.height_noise_m};
}

ModelledGround model_ground(const BattlefieldMap& map) {
    const Site site = site_of(map);
    WorkBudget budget;
    ModelledGround ground;
    std::vector<Landform> landforms = plan_landforms(map, site, budget, ground);
    Water water = plan_water(map, site, budget);
    const std::vector<Crossing> crossings = plan_crossings(map, water, site, budget);
    mark_later_features(map, ground.approximate);

    const GridFrame& frame = site.frame;
    Sheet sheet{{Grid<float>(frame.width, frame.height, static_cast<float>(site.base_m)), frame.cell_m},
                Grid<CellFlags>(frame.width, frame.height, cell_flag::walkable)};
    for (Landform& landform : landforms) lay_landform(landform, site, sheet);
    lay_water(water, site, sheet);
    for (const Crossing& crossing : crossings) lay_crossing(crossing, sheet);
    for (std::size_t index = 0; index < map.bridges.size(); ++index) {
        ground.bridges.push_back(span_of(map.bridges[index], crossings[index], water, site, sheet));
    }
    for (CellFlags& flags : sheet.flags.values()) flags &= static_cast<CellFlags>(~plateau_flag);

    ground.field = std::move(sheet.field);
    ground.flags = std::move(sheet.flags);
    return ground;
}

}  // namespace deadfall::model
