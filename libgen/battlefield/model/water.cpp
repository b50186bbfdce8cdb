#include "libgen/battlefield/model/water.hpp"

#include <cmath>
#include <map>
#include <numeric>

#include "libgen/battlefield/model/hill.hpp"
#include "libgen/core/portable_math.hpp"

namespace deadfall::model {
namespace {

constexpr double bed_depth_m = 0.1;
constexpr double shore_cut_cells = 0.85;
constexpr double most_shore_wander = 0.08;
constexpr double least_lake_half_axis_cells = 1e-4;
constexpr double least_bank_cells = 4.5;
constexpr double bank_per_map_side = 0.025;
constexpr double most_bank_by_map_cells = 16;
constexpr double bank_per_half_width = 0.9;
constexpr double bank_grade = 0.35;
constexpr double most_bank_cells = 26;
constexpr double channel_margin_cells = 27;  // and out to the next whole cell
constexpr double barred_per_width = 0.81;
constexpr double barred_margin_m = 0.6;
constexpr double joint_tolerance_cells = 0.01;

Pool plan_pool(Vec2 centre, CellVec half_axes, double rotation_deg, const Site& site) {
    Pool pool{.axes = {site.to_cells(centre), portable::heading(portable::radians(rotation_deg))},
              .half_axes = {std::max(half_axes.x, least_lake_half_axis_cells),
                            std::max(half_axes.z, least_lake_half_axis_cells)},
              .phase = 0.071 * centre.x + 0.113 * centre.z};
    const CellVec extent = pool.half_axes * (1 + most_shore_wander) + CellVec{2, 2};
    pool.strip = {site.box(pool.axes.centre, pool.axes.centre, std::max(extent.x, extent.z)), pool.axes, extent.z};
    return pool;
}

// Whether a point on the pool's own axes is in the water, with the shore moved out by `margin`.
bool in_pool(const Pool& pool, CellVec local, double margin = 0) {
    const Vec2 scaled{local.x / (pool.half_axes.x + margin), local.z / (pool.half_axes.z + margin)};
    const double reach = length(scaled);
    if (!pool.wavy || std::abs(reach - 1) > most_shore_wander) return reach <= 1;
    const double angle = portable::atan2(scaled.z, scaled.x);
    return reach <=
           1 + 0.055 * portable::sin(3 * angle + pool.phase) + 0.025 * portable::sin(7 * angle - 1.7 * pool.phase);
}

CellVec shore_between(const Pool& pool, CellVec wet, CellVec dry) {
    for (int halving = 0; halving < 32; ++halving) {
        const CellVec middle = lerp(wet, dry, 0.5);
        (in_pool(pool, pool.axes.local(middle)) ? wet : dry) = middle;
    }
    return dry;
}

// False if nothing is left of the leg.
bool trim_by_lakes(RiverLeg& leg, const std::vector<Pool>& pools) {
    for (std::size_t index = 0; index < pools.size(); ++index) {
        const Pool& pool = pools[index];
        const bool from_wet = in_pool(pool, pool.axes.local(leg.from));
        const bool to_wet = in_pool(pool, pool.axes.local(leg.to));
        if (from_wet && to_wet) return false;
        if (from_wet) {
            leg.from = shore_between(pool, leg.from, leg.to);
            leg.from_pool = index;
        } else if (to_wet) {
            leg.to = shore_between(pool, leg.to, leg.from);
            leg.to_pool = index;
        }
    }
    return leg.from != leg.to;
}

void lay_pool(Pool& pool, Sheet& sheet) {
    pool.level_m = pool.level_m.value_or(sheet.height_at(pool.axes.centre));
    const auto bed_m = static_cast<float>(*pool.level_m - bed_depth_m);
    for_each_cell(pool.strip, [&](Cell cell, CellVec local) {
        if (sheet.has(cell, cell_flag::mountain) || !in_pool(pool, local, shore_cut_cells)) return;
        float& height_m = sheet.field.heights_m[cell];
        if (in_pool(pool, local)) {
            height_m = bed_m;
            sheet.flags[cell] = cell_flag::water;
        } else {
            height_m = std::min(height_m, bed_m);
        }
    });
}

// For each leg, the first of the legs that it is joined to end to end.
std::vector<std::size_t> networks_of(const std::vector<RiverLeg>& legs) {
    std::vector<std::size_t> first(legs.size());
    std::iota(first.begin(), first.end(), std::size_t{0});
    const auto root_of = [&](std::size_t leg) {
        while (first[leg] != leg) leg = first[leg] = first[first[leg]];
        return leg;
    };
    std::map<Cell, std::size_t> leg_ending_at;
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
        for (const CellVec end : {legs[leg].from, legs[leg].to}) {
            const std::size_t theirs =
                root_of(leg_ending_at.emplace(rounded_cell(end / joint_tolerance_cells), leg).first->second);
            const std::size_t ours = root_of(leg);
            first[std::max(ours, theirs)] = std::min(ours, theirs);
        }
    }
    for (std::size_t leg = 0; leg < legs.size(); ++leg) first[leg] = root_of(leg);
    return first;
}

void settle_river_levels(Water& water, const Sheet& sheet) {
    const auto level_at = [&](CellVec end, std::optional<std::size_t> pool) {
        return pool ? water.pools[*pool].level_m.value_or(0) : sheet.height_at(end);
    };
    const std::vector<std::size_t> network = networks_of(water.legs);
    std::vector<double> lowest_m(water.legs.size(), std::numeric_limits<double>::max());
    for (std::size_t index = 0; index < water.legs.size(); ++index) {
        const RiverLeg& leg = water.legs[index];
        double& level_m = lowest_m[network[index]];
        level_m = std::min({level_m, level_at(leg.from, leg.from_pool), level_at(leg.to, leg.to_pool)});
    }
    for (std::size_t index = 0; index < water.legs.size(); ++index) {
        water.legs[index].level_m = water.legs[index].level_m.value_or(lowest_m[network[index]]);
    }
}

void lay_leg(const RiverLeg& leg, const Grid<float>& before_rivers_m, const Site& site, Sheet& sheet) {
    const double bed_m = leg.level_m.value_or(0) - bed_depth_m;
    const double by_map =
        std::min(bank_per_map_side * std::max(site.frame.width, site.frame.height), most_bank_by_map_cells);
    const double least_bank = std::max({least_bank_cells, by_map, bank_per_half_width * leg.half_width});
    const double run_per_metre = site.cells_in(1 / bank_grade);
    const double leg_length = distance(leg.from, leg.to);
    for_each_cell(leg.strip, [&](Cell cell, CellVec local) {
        const double rise_m = before_rivers_m[cell] - bed_m;
        const double bank = std::min(std::max(least_bank, std::abs(rise_m) * run_per_metre), most_bank_cells);
        if (std::abs(local.z) > std::max(leg.half_width + bank, leg.barred_half_width)) return;

        const CellVec from_leg{local.x - std::clamp(local.x, 0.0, leg_length), local.z};
        const double from_water = (leg.overshoots ? std::abs(local.z) : length(from_leg)) - leg.half_width;
        float& height_m = sheet.field.heights_m[cell];
        const double above_bed_m = rise_m * ease(from_water / bank);
        if (from_water < bank && std::abs(above_bed_m) < std::abs(height_m - bed_m)) {
            height_m = static_cast<float>(bed_m + above_bed_m);
        }
        if (from_water <= 0) {
            sheet.flags[cell] = leg.wadeable ? cell_flag::water | cell_flag::walkable : cell_flag::water;
        } else if (dot(from_leg, from_leg) <= leg.barred_half_width * leg.barred_half_width && !leg.wadeable) {
            sheet.flags[cell] &= static_cast<CellFlags>(~cell_flag::walkable);
        }
    });
}

}  // namespace

Water plan_water(const BattlefieldMap& map, const Site& site, WorkBudget& budget) {
    Water water;
    for (const Lake& lake : map.lakes) {
        const CellVec half_axes{site.cells_in(lake.width_m) / 2, site.cells_in(lake.depth_m) / 2};
        Pool& pool = water.pools.emplace_back(plan_pool(lake.centre, half_axes, lake.rotation_deg, site));
        pool.wavy = lake.shape == LakeShape::Natural;
        pool.level_m = lake.level_m;
        budget.add_cells(pool.strip.cells(), lake.pointer);
    }
    for (const Feature& feature : map.terrain) {
        if (feature.type != FeatureType::Lake) continue;
        water.pools.push_back(plan_pool(feature.centre, half_axes_of(feature, site), feature.rotation_deg, site));
        budget.add_cells(water.pools.back().strip.cells(), feature.pointer);
    }
    for (std::size_t index = 0; index < map.rivers.size(); ++index) {
        const River& river = map.rivers[index];
        for (std::size_t point = 1; point < river.points.size(); ++point) {
            RiverLeg leg{.river = index,
                         .from = site.to_cells(river.points[point - 1]),
                         .to = site.to_cells(river.points[point]),
                         .half_width = site.cells_in(std::max(0.0, river.width_m)) / 2,
                         .barred_half_width = site.cells_in(barred_per_width * river.width_m + barred_margin_m),
                         .level_m = river.level_m,
                         .wadeable = river.ford.has_value(),
                         .overshoots = !river.ring};
            budget.add_cells(static_cast<double>(water.pools.size()), river.pointer);
            if (!trim_by_lakes(leg, water.pools)) continue;
            leg.strip = site.strip(leg.from, leg.to, std::max(leg.half_width + most_bank_cells, leg.barred_half_width),
                                   std::max(leg.half_width + channel_margin_cells, leg.barred_half_width));
            budget.add_cells(leg.strip.cells(), river.pointer);
            water.legs.push_back(leg);
        }
    }
    return water;
}

void lay_water(Water& water, const Site& site, Sheet& sheet) {
    for (Pool& pool : water.pools) lay_pool(pool, sheet);
    if (water.legs.empty()) return;
    settle_river_levels(water, sheet);
    const Grid<float> before_rivers_m = sheet.field.heights_m;
    for (const RiverLeg& leg : water.legs) lay_leg(leg, before_rivers_m, site, sheet);
}

}  // namespace deadfall::model
