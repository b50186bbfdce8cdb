#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <tuple>

#include "libgen/battlefield/ground/water.hpp"

namespace deadfall::model {
namespace {

double half_breadth_m(const RiverLeg& host) { return 0.81 * host.width_m + 2.1; }

// Of the legs whose water or margin holds the point, the one whose drawn centre is nearest.
std::optional<std::size_t> host_of(Vec2 point, const std::vector<RiverLeg>& legs) {
    std::optional<std::size_t> host;
    double least_m = std::numeric_limits<double>::max();
    for (std::size_t index = 0; index < legs.size(); ++index) {
        const std::optional<DrawnWater> water = legs[index].drawn_near(point);
        if (!water || distance(water->centre, point) >= least_m) continue;
        least_m = distance(water->centre, point);
        host = index;
    }
    return host;
}

// The cells of a leg's margins that are also in `box`.
CellStrip margins_within(const RiverLeg& leg, const CellBox& box) {
    CellStrip part = leg.margins;
    part.box = {{std::max(part.box.first.x, box.first.x), std::max(part.box.first.z, box.first.z)},
                {std::min(part.box.last.x, box.last.x), std::min(part.box.last.z, box.last.z)}};
    if (part.box.cells() == 0) part.box = {};
    return part;
}

// The game keeps one level for fords that have equal settings and levels under a centimetre apart: the first one's.
class FordLevels {
public:
    [[nodiscard]] double shared(const Wading& wading, double level_m) {
        std::set<double>& known = levels_[{wading.depth_m, wading.speed, wading.cold, wading.exposure}];
        const auto near = known.upper_bound(level_m - 0.01);
        return near != known.end() && *near < level_m + 0.01 ? *near : *known.insert(level_m).first;
    }

private:
    std::map<std::tuple<double, double, double, double>, std::set<double>> levels_;
};

// Until the fords are done, each cut holds the cell's height before them.
void ford_cell(Cell cell, const RiverLeg& leg, double level_m, double depth_m, GroundLayers& layers,
               std::vector<FordCut>& cuts) {
    const Vec2 point = layers.field.frame().centre_of(cell);
    const std::optional<DrawnWater> water = leg.drawn_near(point);
    CellState& state = layers.state[cell];
    if (!water || state.kind == CellKind::Mountain) return;
    if (!state.forded) cuts.push_back({cell, layers.field.heights_m[cell]});
    state.forded = true;
    const double from_edge_m = water->half_width_m - std::abs(cross(leg.direction(), point - water->centre));
    const double shelf_m = std::clamp(0.45 * water->half_width_m, 0.8, 3.0);
    if (from_edge_m > 0) layers.cut_to(cell, level_m - depth_m * ease(from_edge_m / shelf_m));
}

}  // namespace

std::vector<FordPlan> plan_fords(const BattlefieldMap& map, const std::vector<RiverLeg>& legs, const MapGrid& grid,
                                 WorkBudget& budget, std::vector<std::size_t>& dropped) {
    std::vector<FordPlan> fords;
    for (std::size_t index = 0; index < legs.size(); ++index) {
        if (const std::optional<Wading>& wading = map.rivers[legs[index].river].ford) fords.push_back({index, *wading});
    }
    for (std::size_t index = 0; index < map.fords.size(); ++index) {
        const Ford& ford = map.fords[index];
        budget.add_cells(static_cast<double>(legs.size()), ford.pointer);
        const std::optional<std::size_t> host = host_of(ford.at, legs);
        if (!host) {
            dropped.push_back(index);
            continue;
        }
        const CellVec centre = grid.to_cells(ford.at);
        const CellBox box =
            grid.box(centre, centre, grid.cells_in(length(Vec2{ford.length_m / 2, half_breadth_m(legs[*host])})));
        for (const RiverLeg& leg : legs) budget.add_cells(margins_within(leg, box).cells(), ford.pointer);
        fords.push_back({*host, ford.wading, &ford, box});
    }
    return fords;
}

std::vector<FordCut> cut_fords(const std::vector<FordPlan>& fords, const std::vector<RiverLeg>& legs,
                               GroundLayers& layers) {
    // Whole cells often lie exactly at the end of a ford, and count as in it.
    constexpr double tie_m = 1e-9;
    std::vector<FordCut> cuts;
    FordLevels levels;
    for (const FordPlan& ford : fords) {
        const RiverLeg& host = legs[ford.host];
        const double level_m = levels.shared(ford.wading, host.level_m);
        if (ford.entry == nullptr) {
            for_each_cell(host.margins,
                          [&](Cell cell) { ford_cell(cell, host, level_m, ford.wading.depth_m, layers, cuts); });
            continue;
        }
        const FeatureAxes axes{ford.entry->at, host.direction()};
        for (const RiverLeg& leg : legs) {
            for_each_cell(margins_within(leg, ford.box), [&](Cell cell) {
                const Vec2 local = axes.local(layers.field.frame().centre_of(cell));
                if (std::abs(local.x) > ford.entry->length_m / 2 + tie_m || std::abs(local.z) > half_breadth_m(host))
                    return;
                ford_cell(cell, leg, level_m, ford.wading.depth_m, layers, cuts);
            });
        }
    }
    for (FordCut& cut : cuts) cut.depth_m -= layers.field.heights_m[cut.cell];
    return cuts;
}

}  // namespace deadfall::model
