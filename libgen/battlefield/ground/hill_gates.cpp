// From a hill's entrances to its gates, and the centre line of the ramp through each.
#include <cmath>

#include "libgen/battlefield/ground/hill.hpp"

namespace deadfall::model {
namespace {

constexpr float merging_distance = 5;
constexpr double same_point = 0.001;
constexpr double ramp_into_plateau = 7;

// Entrance points that make one gate. Which points join is decided in single precision, as in the game: the cells of
// a wide entrance are often exactly the merging distance from a mean.
struct EntranceGroup {
    float x = 0;
    float z = 0;
    float count = 1;
    float spread = 0;
    const Entrance* first = nullptr;
};

float single(double value) { return static_cast<float>(value); }

float single_length(float x, float z) { return std::sqrt(x * x + z * z); }

void add_to_groups(CellVec point, const Entrance& entrance, std::vector<EntranceGroup>& groups, WorkBudget& budget) {
    const auto x = single(point.x);
    const auto z = single(point.z);
    for (EntranceGroup& group : groups) {
        const float away_x = x - group.x;
        const float away_z = z - group.z;
        if (away_x * away_x + away_z * away_z > merging_distance * merging_distance) continue;
        const EntranceGroup before = group;
        ++group.count;
        group.x += away_x / group.count;
        group.z += away_z / group.count;
        group.spread = std::max(group.spread + single_length(group.x - before.x, group.z - before.z),
                                single_length(x - group.x, z - group.z));
        return;
    }
    budget.add_ramp(entrance.pointer);
    groups.push_back({.x = x, .z = z, .first = &entrance});
}

// A wide entrance stands for the whole cells in its disc, or under `world` for a lattice about its centre. Single
// precision decides for those on the rim.
std::vector<CellVec> points_of(const Entrance& entrance, const MapGrid& grid, WorkBudget& budget) {
    if (entrance.radius_m <= 0) return {grid.to_cells(entrance.at)};
    const bool whole_cells = grid.map.system == CoordSystem::Grid;
    const double pitch = whole_cells ? 1 : std::max(0.5, grid.frame.cell_m / 2);
    const double radius = entrance.radius_m / grid.map.unit_m();
    const double across = 2 * radius / pitch;
    budget.add_entrance_cells(0.785 * across * across, entrance.pointer);

    const MapPoint centre = grid.map.to_map(entrance.at);
    const MapPoint origin = whole_cells ? MapPoint{std::round(centre.x), std::round(centre.z)} : centre;
    const int steps = static_cast<int>(radius / pitch) + 1;
    std::vector<CellVec> points;
    for (int x = -steps; x <= steps; ++x) {
        for (int z = -steps; z <= steps; ++z) {
            const MapPoint point{origin.x + x * pitch, origin.z + z * pitch};
            const float away_x = whole_cells ? single(point.x) - single(centre.x) : single(x * pitch);
            const float away_z = whole_cells ? single(point.z) - single(centre.z) : single(z * pitch);
            if (away_x * away_x + away_z * away_z > single(radius) * single(radius)) continue;
            points.push_back(grid.to_cells(grid.map.to_world(point)));
        }
    }
    return points;
}

CellVec default_entrance_of(const HillBody& body, const MapGrid& grid) {
    HillRay ray = body.outline->default_entrance();
    const double furthest = 1.5 * std::max(body.size.half_axes.x, body.size.half_axes.z) + 8;
    const auto point = [&](double beyond) {
        return body.size.axes.placed(ray.from + ray.direction * (ray.distance + beyond));
    };
    const CellVec middle = position_of({grid.frame.width, grid.frame.height}) / 2;
    while (ray.distance < furthest && body.foot_reach(point(0)) <= 1) {
        // A gate off the grid makes nothing, wherever exactly it is, so a vast hill is crossed in strides out there.
        ray.distance += std::max(1.0, std::floor((distance(point(0), middle) - length(middle)) / 2));
    }
    return point(2);
}

// From the gate to one past the top. The ramp ends a little way inside the plateau, or just past its target.
double inner_length(const HillBody& body, const FeatureAxes& from_gate, double to_target, const MapGrid& grid) {
    const double limit = std::floor(to_target + 1e-9) + 3;
    for (int step = 0; step < limit; ++step) {
        const Cell cell = rounded_cell(from_gate.placed({static_cast<double>(step), 0}));
        if (!grid.contains(cell)) break;
        if (body.plateau_reach(position_of(cell)) <= 1) return std::min(limit, std::max(step, 1) + ramp_into_plateau);
    }
    return limit;
}

std::optional<RampPlan> plan_ramp(const HillBody& body, CellVec gate, double spread, const MapGrid& grid) {
    const FeatureAxes& hill = body.size.axes;
    CellVec target = hill.placed(body.outline->ramp_target(hill.local(gate)));
    if (distance(target, gate) < same_point) target = hill.centre;
    if (distance(target, gate) < same_point) return std::nullopt;
    const CellVec direction = normalized(target - gate);
    const double inner = inner_length(body, {gate, direction}, distance(target, gate), grid);
    const double outer = std::clamp(std::round(9 * inner / 10), 8.0, 24.0);
    const double wanted_half_width = spread + (grid.campaign ? 7.25 : 3);
    RampPlan ramp{.axes = {gate - direction * outer, direction},
                  .length = outer + inner - 1,
                  .outer_length = outer,
                  .half_width = std::max(std::min(wanted_half_width, 0.62 * body.outline->plateau_half_extent()), 1.5)};
    ramp.furthest_side = 1.38 * ramp.half_width + std::max(4.0, 1.2 * body.size.height_m);
    ramp.box = grid.box(ramp.axes.centre, ramp.top(), ramp.furthest_side + 1);
    return ramp;
}

}  // namespace

std::vector<HillGate> plan_gates(const HillBody& body, const std::vector<Entrance>& entrances,
                                 const std::string& pointer, const MapGrid& grid, WorkBudget& budget,
                                 std::vector<DeadEntrance>& dead) {
    std::vector<EntranceGroup> groups;
    for (const Entrance& entrance : entrances) {
        for (const CellVec point : points_of(entrance, grid, budget)) add_to_groups(point, entrance, groups, budget);
    }
    const Entrance given{.pointer = pointer};
    if (groups.empty()) add_to_groups(default_entrance_of(body, grid), given, groups, budget);

    std::vector<HillGate> gates;
    for (const EntranceGroup& group : groups) {
        const std::string& source = group.first->pointer;
        const CellVec mean{group.x, group.z};
        const Cell cell = rounded_cell(mean);
        if (!grid.contains(cell)) {
            dead.push_back({source, grid.to_world(mean), DeadEntrance::Why::OffGrid});
            continue;
        }
        const std::optional<RampPlan> ramp = plan_ramp(body, position_of(cell), group.spread, grid);
        if (ramp) {
            const double centre_line = ramp->box.width() + ramp->box.height();
            budget.add_cells(ramp->box.cells() + 4 * centre_line * (body.outline->cost() - 1), source);
        } else {
            dead.push_back({source, grid.to_world(mean), DeadEntrance::Why::OnCentre});
        }
        gates.push_back({cell, ramp, source});
    }
    return gates;
}

}  // namespace deadfall::model
