#include "libgen/battlefield/model/hill_ramps.hpp"

#include <cmath>

namespace deadfall::model {
namespace {

constexpr double group_distance_cells = 5;
constexpr double least_lattice_pitch_m = 0.5;
constexpr int plateau_run_in_cells = 7;
constexpr int past_centre_cells = 3;
constexpr double outer_per_inner_length = 1.08;
constexpr double least_outer_cells = 12;
constexpr double most_outer_cells = 32;
constexpr double compact_half_width_cells = 3;
constexpr double campaign_half_width_cells = 7.25;
constexpr double most_half_width_share = 0.62;  // of the plateau's shorter half axis
constexpr double least_half_width_cells = 1.5;
constexpr double end_overlap_cells = 0.5;
constexpr double level_core_share = 0.16;
constexpr double verge_cells = 2.5;
constexpr double walkable_sideways = 0.58;
constexpr double banks_begin = 0.48;
constexpr double banks_full = 0.88;

// From the foot to the top. All but `widening` are shares of the hill's height.
constexpr Tenths climb{0, 0.012, 0.066, 0.167, 0.303, 0.457, 0.612, 0.752, 0.864, 0.943, 1};
constexpr Tenths widening{1.95, 1.97, 2.04, 2.11, 1.93, 1.48, 1.31, 1.22, 1.15, 1.13, 1.12};
constexpr double most_widening = 2.11;
constexpr Tenths trough{-0.075, -0.075, -0.075, -0.075, -0.075, -0.075, -0.066, -0.037, -0.026, -0.026, -0.026};
constexpr Tenths scoop{-0.045, -0.045, -0.042, -0.038, -0.022, -0.002, 0, 0, 0, 0, 0};
constexpr Tenths bank{0.065, 0.065, 0.065, 0.065, 0.065, 0.065, 0.056, 0.027, 0.016, 0.016, 0.016};
// From the centre line to the edge.
constexpr Tenths old_ground_kept{0, 0.01, 0.053, 0.136, 0.257, 0.406, 0.569, 0.729, 0.867, 0.964, 1};
constexpr Tenths trough_weight{1, 0.89, 0.64, 0.38, 0.18, 0.06, 0.02, 0, 0, 0, 0};
constexpr Tenths scoop_weight{1, 1, 1, 0.99, 0.8, 0.45, 0.12, 0, 0, 0, 0};
constexpr Tenths bank_weight{0, 0, 0, 0.33, 0.93, 1, 0.7, 0.09, 0, 0, 0};

// Entrance points that lie together, and make one ramp.
struct Group {
    CellVec mean;
    double count = 1;
    double spread = 0;
    std::vector<std::size_t> entrances;
};

// The points that an entrance stands for, ordered by x and then z.
std::vector<CellVec> points_of(const Entrance& entrance, const Site& site, WorkBudget& budget) {
    const CellVec centre = site.to_cells(entrance.at);
    const double radius = site.cells_in(entrance.radius_m);
    const bool whole_cells = site.system == CoordSystem::Grid;
    const double pitch = whole_cells ? 1 : std::max(0.5, site.cells_in(least_lattice_pitch_m));
    budget.add_entrance_cells(std::max(1.0, 3.14 * (radius / pitch) * (radius / pitch)), entrance.pointer);

    const CellVec origin = whole_cells ? CellVec{std::round(centre.x), std::round(centre.z)} : centre;
    const int steps = radius > 0 ? static_cast<int>(radius / pitch) + 1 : -1;
    std::vector<CellVec> points;
    for (int x = -steps; x <= steps; ++x) {
        for (int z = -steps; z <= steps; ++z) {
            const CellVec point = origin + position_of({x, z}) * pitch;
            if (dot(point - centre, point - centre) <= radius * radius + 1e-4) points.push_back(point);
        }
    }
    if (points.empty()) points.push_back(centre);
    return points;
}

void join_group(std::vector<Group>& groups, CellVec point, std::size_t entrance) {
    for (Group& group : groups) {
        const CellVec offset = point - group.mean;
        if (dot(offset, offset) > group_distance_cells * group_distance_cells) continue;
        group.count += 1;
        const CellVec move = offset / group.count;
        group.mean = group.mean + move;
        group.spread = std::max(group.spread + length(move), distance(point, group.mean));
        if (group.entrances.back() != entrance) group.entrances.push_back(entrance);
        return;
    }
    groups.push_back({.mean = point, .entrances = {entrance}});
}

// The whole steps from the gate to the top, plus one.
int inner_length(Hill& hill, CellVec gate, CellVec aim, const Site& site) {
    const CellVec inward = normalized(aim - gate);
    const int most = static_cast<int>(std::min<double>(distance(gate, aim), site.frame.width + site.frame.height)) +
                     past_centre_cells;
    int steps = 0;
    while (steps < most && hill.reach_at(position_of(rounded_cell(gate + inward * steps))).plateau > 1) ++steps;
    return std::min(std::max(steps, 1) + plateau_run_in_cells, most);
}

HillRamp ramp_through(Cell gate, CellVec aim, double spread, Hill& hill, const Site& site) {
    const CellVec at = position_of(gate);
    const CellVec inward = normalized(aim - at);
    const int inner = inner_length(hill, at, aim, site);
    const double outer = std::clamp(std::round(outer_per_inner_length * inner), least_outer_cells, most_outer_cells);
    const double wanted = spread + (site.campaign ? campaign_half_width_cells : compact_half_width_cells);
    HillRamp ramp{.gate = gate, .foot = at - inward * outer, .top = at + inward * (inner - 1)};
    ramp.half_width =
        std::max(std::min(wanted, most_half_width_share * hill.plateau_half_width()), least_half_width_cells);
    const double widest = most_widening * ramp.half_width + verge_cells;
    ramp.strip = site.strip(ramp.foot, ramp.top, widest, widest);
    return ramp;
}

}  // namespace

std::vector<HillRamp> plan_ramps(const Feature& feature, Hill& hill, const Site& site, WorkBudget& budget,
                                 std::vector<DeadEntrance>& dead) {
    std::vector<Entrance> entrances = feature.entrances;
    if (entrances.empty()) entrances.push_back({feature.pointer, site.to_world(hill.default_entrance())});
    std::vector<Group> groups;
    for (std::size_t index = 0; index < entrances.size(); ++index) {
        for (const CellVec point : points_of(entrances[index], site, budget)) {
            budget.add_cells(static_cast<double>(groups.size()), entrances[index].pointer);
            join_group(groups, point, index);
        }
    }

    std::vector<HillRamp> ramps;
    std::vector<DeadEntrance::Why> why(entrances.size(), DeadEntrance::Why::OffGrid);
    std::vector<bool> used(entrances.size(), false);
    for (const Group& group : groups) {
        const Cell gate = rounded_cell(group.mean);
        if (!site.contains(gate)) continue;
        const std::string& pointer = entrances[group.entrances.front()].pointer;
        if (feature.shape != HillShape::Blob) budget.add_cells(hill.box().cells(), pointer);
        const CellVec aim = hill.aim_from(position_of(gate));
        const bool on_centre = distance(aim, position_of(gate)) < 1e-3;
        for (const std::size_t index : group.entrances) {
            why[index] = DeadEntrance::Why::OnCentre;
            used[index] = used[index] || !on_centre;
        }
        if (on_centre) continue;
        budget.add_ramp(pointer);
        HillRamp& ramp = ramps.emplace_back(ramp_through(gate, aim, group.spread, hill, site));
        ramp.pointer = pointer;
        budget.add_cells(ramp.strip.cells() + distance(ramp.foot, ramp.top), pointer);
    }
    for (std::size_t index = 0; index < entrances.size(); ++index) {
        if (!used[index]) dead.push_back({entrances[index].pointer, entrances[index].at, why[index]});
    }
    return ramps;
}

void lay_ramp(const HillRamp& ramp, Hill& hill, const Site& site, Sheet& sheet) {
    const double ramp_length = distance(ramp.foot, ramp.top);
    const double progress_per_cell = 1 / ramp_length;
    const double to_gate = distance(ramp.foot, position_of(ramp.gate));
    // For each whole step from the foot, whether the ramp is still an embankment on the plain.
    std::vector<bool> embankment(static_cast<std::size_t>(ramp_length) + 3);
    for (std::size_t step = 0; step < embankment.size(); ++step) {
        const auto along = static_cast<double>(step);
        const CellVec on_line = position_of(rounded_cell(ramp.strip.axes.placed({along, 0})));
        embankment[step] = along < to_gate - 0.5 || hill.reach_at(on_line).foot > 1;
    }

    for_each_cell(ramp.strip, [&](Cell cell, CellVec local) {
        if (local.x < -end_overlap_cells || local.x > ramp_length + end_overlap_cells) return;
        const double progress = local.x * progress_per_cell;
        const TenthsPlace up(progress);
        const double half_width = ramp.half_width * up.in(widening);
        if (std::abs(local.z) > half_width + verge_cells || sheet.has(cell, cell_flag::mountain)) return;

        const double core = level_core_share * half_width;
        const double sideways = (std::abs(local.z) - core) / (half_width + verge_cells - core);
        const TenthsPlace out(sideways);
        const bool on_embankment = embankment[static_cast<std::size_t>(local.x + end_overlap_cells)];
        const double banks = on_embankment ? ease((progress - banks_begin) / (banks_full - banks_begin)) : 1;
        const double relief = up.in(trough)*out.in(trough_weight) + up.in(scoop)*out.in(scoop_weight) +
                              up.in(bank)*out.in(bank_weight)*banks;
        const double slope_m = site.base_m + hill.height_m() * up.in(climb);
        float& height_m = sheet.field.heights_m[cell];
        const double mixed_m = slope_m + (height_m - slope_m) * out.in(old_ground_kept);
        height_m = static_cast<float>(std::max(0.0, mixed_m + hill.height_m() * relief));
        if (on_embankment || sideways <= walkable_sideways) {
            sheet.flags[cell] = cell_flag::hill | cell_flag::ramp | plateau_flag;
        } else if (!sheet.has(cell, cell_flag::hill)) {
            sheet.flags[cell] = cell_flag::hill;
        }
    });
}

void open_plateau(const std::vector<HillRamp>& ramps, Sheet& sheet) {
    std::vector<Cell> frontier;
    const auto open = [&](Cell cell) {
        if (!sheet.flags.contains(cell) || !sheet.has(cell, plateau_flag)) return;
        sheet.flags[cell] ^= plateau_flag;
        sheet.flags[cell] |= cell_flag::walkable;
        frontier.push_back(cell);
    };
    for (const HillRamp& ramp : ramps) open(ramp.gate);
    while (!frontier.empty()) {
        const Cell cell = frontier.back();
        frontier.pop_back();
        for (const Cell step : four_steps) open(cell + step);
    }
}

}  // namespace deadfall::model
