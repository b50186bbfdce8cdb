#include <cmath>
#include <limits>
#include <map>

#include "libgen/battlefield/ground/curves.hpp"
#include "libgen/battlefield/ground/noise.hpp"
#include "libgen/battlefield/ground/water.hpp"
#include "libgen/core/portable_math.hpp"

namespace deadfall::model {
namespace {

constexpr double longest_bank = 26;
constexpr double bank_grade = 0.35;
constexpr double joined_within_m = 0.01;
constexpr int shore_halvings = 24;
// Drawn water reaches no further than this many widths from its leg.
constexpr double widest_drawn_water = 0.145 + 0.54 * 1.15;

Vec2 shore_between(const LakePlan& lake, Vec2 wet, Vec2 dry) {
    for (int halving = 0; halving < shore_halvings; ++halving) {
        const Vec2 middle = lerp(wet, dry, 0.5);
        (lake.holds(middle) ? wet : dry) = middle;
    }
    return dry;
}

// False if nothing is left of it.
bool trim_to_shores(RiverLeg& leg, const std::vector<LakePlan>& lakes) {
    for (const LakePlan& lake : lakes) {
        const bool starts_inside = lake.holds(leg.from);
        if (starts_inside == lake.holds(leg.to)) continue;
        Vec2& wet = starts_inside ? leg.from : leg.to;
        wet = shore_between(lake, wet, starts_inside ? leg.to : leg.from);
    }
    return std::none_of(lakes.begin(), lakes.end(),
                        [&](const LakePlan& lake) { return lake.holds(leg.from) && lake.holds(leg.to); });
}

// Sets each leg's `network`, by union and find over ends that are sorted into squares of the joining distance.
void join_networks(std::vector<RiverLeg>& legs, const std::vector<River>& rivers, WorkBudget& budget) {
    struct LegEnd {
        Vec2 at;
        std::size_t leg = 0;
    };
    const auto root_of = [&](std::size_t leg) {
        while (legs[leg].network != leg) leg = legs[leg].network = legs[legs[leg].network].network;
        return leg;
    };
    std::map<Cell, std::vector<LegEnd>> squares;
    const auto join = [&](const LegEnd& end) {
        const Cell home = rounded_cell(end.at / joined_within_m);
        for_each_cell(CellBox{home - Cell{1, 1}, home + Cell{1, 1}}, [&](Cell square) {
            const auto found = squares.find(square);
            if (found == squares.end()) return;
            budget.add_cells(static_cast<double>(found->second.size()), rivers[legs[end.leg].river].pointer);
            for (const LegEnd& other : found->second) {
                if (distance(other.at, end.at) > joined_within_m) continue;
                const std::size_t ours = root_of(end.leg);
                const std::size_t theirs = root_of(other.leg);
                legs[std::max(ours, theirs)].network = std::min(ours, theirs);
            }
        });
        squares[home].push_back(end);
    };
    for (std::size_t index = 0; index < legs.size(); ++index) {
        legs[index].network = index;
        if (legs[index].given_level_m) continue;
        join({legs[index].from, index});
        join({legs[index].to, index});
    }
    for (std::size_t index = 0; index < legs.size(); ++index) legs[index].network = root_of(index);
}

void find_levels(Waters& waters, const HeightField& field) {
    const auto level_at = [&](Vec2 end) {
        for (const LakePlan& lake : waters.lakes) {
            if (lake.holds(end, 1.25 * field.cell_m)) return lake.level_m;
        }
        return sample_height_m(field, end);
    };
    std::vector<double> lowest_m(waters.legs.size(), std::numeric_limits<double>::max());
    for (const RiverLeg& leg : waters.legs) {
        lowest_m[leg.network] = std::min({lowest_m[leg.network], level_at(leg.from), level_at(leg.to)});
    }
    for (RiverLeg& leg : waters.legs) leg.level_m = leg.given_level_m.value_or(lowest_m[leg.network]);
}

double least_bank(double half_width, const GridFrame& frame) {
    return std::max(0.9 * half_width, std::clamp(0.025 * std::max(frame.width, frame.height), 4.5, 16.0));
}

void cut_leg(const RiverLeg& leg, const Grid<float>& land_m, GroundLayers& layers) {
    const GridFrame frame = layers.field.frame();
    const double half_width = leg.width_m / 2 / frame.cell_m;
    const double shortest_run = least_bank(half_width, frame);
    const double bed_m = leg.level_m - water_depth_m;
    for_each_cell(leg.banks, [&](Cell cell) {
        const double up_bank = distance_to_segment(frame.centre_of(cell), leg.from, leg.to) / frame.cell_m - half_width;
        if (up_bank > std::max(shortest_run, longest_bank)) return;
        // Whole cells often lie exactly on the water's edge, and count as water.
        if (up_bank <= 1e-9) {
            layers.field.heights_m[cell] = static_cast<float>(bed_m);
            CellState& state = layers.state[cell];
            state.kind = CellKind::Water;
            state.ramp = false;
            state.walking_mark = false;
            return;
        }
        const double drop_m = land_m[cell] - bed_m;
        const double run =
            std::min(std::max(std::abs(drop_m) / (bank_grade * frame.cell_m), shortest_run), longest_bank);
        const double bank_m = mix(bed_m, land_m[cell], ease(up_bank / run));
        if (drop_m > 0) {
            layers.cut_to(cell, bank_m);
        } else {
            layers.lift_to(cell, bank_m);
        }
    });
    for_each_cell(leg.margins, [&](Cell cell) {
        if (leg.drawn_near(frame.centre_of(cell))) layers.state[cell].beside_river = true;
    });
}

}  // namespace

DrawnWater RiverLeg::drawn_at(double share) const {
    const Vec2 on_leg = lerp(from, to, share);
    const auto noise = [&](double per_m) { return water_noise(per_m * on_leg.x, per_m * on_leg.z); };
    const double swell = 2 * (0.45 * noise(0.015) + 0.36 * noise(0.055) + 0.19 * noise(0.14)) - 1;
    const double wander = 2.0 * water_noise(3.6 * share, 0.1 * distance(from, to)) - 1;
    const double shift_m = 0.145 * width_m * portable::sin(portable::pi * share) * wander;
    return {on_leg + perpendicular(direction()) * shift_m, shift_m, 0.54 * width_m * (1 + 0.15 * swell)};
}

std::optional<DrawnWater> RiverLeg::drawn_near(Vec2 point) const {
    const double share = share_along(point, from, to);
    if (distance(point, lerp(from, to, share)) > widest_drawn_water * std::abs(width_m) + water_margin_m)
        return std::nullopt;
    const DrawnWater water = drawn_at(share);
    if (distance(point, water.centre) > water_margin_m + std::max(width_m / 2, water.half_width_m)) return std::nullopt;
    return water;
}

std::vector<RiverLeg> plan_rivers(const BattlefieldMap& map, const std::vector<LakePlan>& lakes, const MapGrid& grid,
                                  WorkBudget& budget) {
    std::vector<RiverLeg> legs;
    for (std::size_t index = 0; index < map.rivers.size(); ++index) {
        const River& river = map.rivers[index];
        const double half_width = grid.cells_in(river.width_m) / 2;
        budget.add_cells(static_cast<double>(lakes.size() * river.points.size()), river.pointer);
        for (std::size_t point = 1; point < river.points.size(); ++point) {
            RiverLeg leg{index, river.points[point - 1], river.points[point], river.width_m, river.level_m};
            if (!trim_to_shores(leg, lakes)) continue;
            const auto within = [&](double radius) {
                return grid.strip(grid.to_cells(leg.from), grid.to_cells(leg.to), radius);
            };
            leg.banks = within(half_width + std::max(least_bank(half_width, grid.frame), longest_bank));
            leg.margins = within(grid.cells_in(widest_drawn_water * std::abs(river.width_m) + water_margin_m));
            budget.add_cells(std::max(leg.banks.cells(), leg.margins.cells()), river.pointer);
            legs.push_back(leg);
        }
    }
    join_networks(legs, map.rivers, budget);
    return legs;
}

void cut_rivers(Waters& waters, GroundLayers& layers) {
    if (waters.legs.empty()) return;
    find_levels(waters, layers.field);
    const Grid<float> land_m = layers.field.heights_m;
    for (const RiverLeg& leg : waters.legs) cut_leg(leg, land_m, layers);
}

}  // namespace deadfall::model
