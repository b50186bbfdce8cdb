#include "libgen/battlefield/ground/hill.hpp"

#include <cmath>
#include <span>

#include "libgen/battlefield/ground/curves.hpp"
#include "libgen/core/portable_series.hpp"
#include "libgen/core/vectorised.hpp"

namespace deadfall::model {
namespace {

constexpr double plateau_rim_reach = 0.85;

HillSize size_of(const Feature& hill, const MapGrid& grid) {
    const CellVec centre = grid.to_cells(hill.centre);
    const auto diameter_m = [&](double given_m) { return given_m > 0 ? given_m : 2 * hill.radius_m; };
    const auto is_of_radius = [&](double given_m) { return std::abs(diameter_m(given_m) - 2 * hill.radius_m) <= 0.01; };
    CellVec diameters{std::max(grid.cells_in(diameter_m(hill.width_m)), 1.0),
                      std::max(grid.cells_in(diameter_m(hill.depth_m)), 1.0)};
    double rotation_deg = hill.rotation_deg;
    if (grid.campaign && hill.shape == HillShape::Blob && !hill.shape_fell_back && is_of_radius(hill.width_m) &&
        is_of_radius(hill.depth_m)) {
        diameters.x *= 1.18;
        rotation_deg += 180 * lattice_noise(rounded_cell(centre).x, rounded_cell(centre).z, 0x81E7);
    }
    double height_m = hill.height_m * (grid.campaign ? campaign_hill_height_scale : 1);
    if (grid.campaign && !hill.exact_height) {
        height_m = std::max(height_m, 0.18 * std::min(diameters.x, diameters.z) * grid.frame.cell_m);
    }
    const double usual_plateau_share = grid.campaign ? 0.42 : 0.68;
    return {.axes = turned_axes(centre, rotation_deg),
            .half_axes = {std::max(diameters.x / 2, 2.0), std::max(diameters.z / 2, 2.0)},
            .height_m = height_m,
            .flank_run = grid.campaign ? std::max(4.2 * grid.cells_in(height_m), 7.0)
                                       : std::max(3.15 * grid.cells_in(height_m), 3.25),
            .least_plateau_share = hill.crown > 0 ? std::min(hill.crown, 0.9) : usual_plateau_share,
            .phase = 0.083 * centre.x + 0.127 * centre.z + 0.31 * height_m,
            .seed = 0x6A09E667U ^ seed_from_position(centre, 29, 43),
            .campaign = grid.campaign};
}

// A place on a hill's flank.
struct FlankSpot {
    double up = 0;  // from 0 at the foot to 1 at the plateau
    double bearing = 0;
    Vec2 texture;
};

// The share of the hill's height on its flank: an S-curve, cut by gullies, with a bench of scree near the foot.
double flank_share(const FlankSpot& spot, const HillSize& size) {
    const double up = spot.up;
    double share = 0.94 * mix(share_power(up, 1.28), 1 - share_power(1 - up, 1.38), smooth_step(0.42, 0.78, up));
    const double midslope = 4 * share * (1 - share);
    const double p = spot.texture.x;
    const double q = spot.texture.z;
    const double jitter = 1.25 * three_octaves(1.4 * p, 1.4 * q, size.seed ^ 0x03707344U);
    const auto groove = [](double angle) { return (1 + portable::inline_cos(angle)) / 2; };
    const double gully = std::max(whole_power<14>(groove(7 * spot.bearing + jitter + size.phase)),
                                  0.72 * whole_power<20>(groove(11 * spot.bearing - 0.7 * jitter - size.phase)));
    share = share * (1 - 0.11 * midslope * gully) +
            0.022 * midslope * four_octaves(3.1 * p + size.phase, 3.1 * q - size.phase, size.seed ^ 0xC2B2AE35U);
    const double scree = smooth_step(0.04, 0.22, share) * (1 - smooth_step(0.24, 0.42, share));
    share += 0.055 * (0.55 + 0.45 * cubic_noise(4 * p, 4 * q, size.seed ^ 0xA4093822U)) * scree;
    return clamp01(share);
}

void lay_body_band(const HillBody& body, const CellBox& band, HillCells& cells, GroundLayers& layers) {
    const HillSize& size = body.size;
    const auto raise = [&](Cell cell, double share) {
        layers.raise(cell, size.height_m * share, CellKind::Hill, 0.68 - 0.18 * share);
    };
    std::vector<Cell> nearby;
    std::vector<CellVec> points;
    for_each_cell(band, [&](Cell cell) {
        const CellVec point = size.axes.local(position_of(cell));
        if (body.outline->is_far_outside(point)) return;
        nearby.push_back(cell);
        points.push_back(point);
    });

    const std::vector<HillReach> reaches = body.outline->reaches(points);
    std::vector<Cell> flank;
    std::vector<FlankSpot> spots;
    for (std::size_t index = 0; index < nearby.size(); ++index) {
        const Cell cell = nearby[index];
        const HillReach& reach = reaches[index];
        if (reach.foot > 1) continue;
        if (reach.plateau > 1) {
            const double up = clamp01((1 - reach.foot) / std::max(reach.plateau - reach.foot, 0.08));
            flank.push_back(cell);
            spots.push_back({up, reach.bearing, reach.texture});
            continue;
        }
        raise(cell, size.campaign ? 0.94 + 0.06 * ease((1 - reach.plateau) / 0.22) : 1);
        if (layers.state[cell].kind != CellKind::Hill) continue;
        cells[cell].plateau = true;
        cells[cell].plateau_rim = reach.plateau > plateau_rim_reach;
        layers.state[cell].shielded = true;
    }

    const std::vector<double> shares =
        map_vectorised(spots, [size](const FlankSpot& spot) { return flank_share(spot, size); });
    for (std::size_t index = 0; index < flank.size(); ++index) raise(flank[index], shares[index]);
}

bool can_be_marked(Cell cell, const HillCell& here, const GroundLayers& layers) {
    if (here.lane || !here.plateau) return here.lane;
    const std::span<const Cell> steps = here.plateau_rim ? std::span<const Cell>(eight_steps) : four_steps;
    return std::all_of(steps.begin(), steps.end(), [&](Cell step) {
        return layers.state.value_or(cell + step, CellState{}).kind == CellKind::Hill;
    });
}

void mark_walking(const std::vector<HillGate>& gates, HillCells& cells, GroundLayers& layers) {
    std::vector<Cell> frontier;
    const auto visit = [&](Cell cell) {
        if (!cells.contains(cell) || cells[cell].reached) return;
        cells[cell].reached = true;
        if (!can_be_marked(cell, cells[cell], layers)) return;
        layers.state[cell].walking_mark = true;
        frontier.push_back(cell);
    };
    for (const HillGate& gate : gates) visit(gate.cell);
    while (!frontier.empty()) {
        const Cell cell = frontier.back();
        frontier.pop_back();
        for (const Cell step : four_steps) visit(cell + step);
    }
}

}  // namespace

Vec2 outline_warp(Vec2 texture, NoiseSeed seed) {
    const Vec2 at = texture * 0.75;
    return {four_octaves(at.x, at.z, seed ^ 0x243F6A88U), four_octaves(at.x + 11, at.z - 7, seed ^ 0x85A308D3U)};
}

std::vector<Vec2> outline_warps(const std::vector<CellVec>& points, double texture_size, NoiseSeed seed) {
    return map_vectorised(points, [=](CellVec point) { return outline_warp(point / texture_size, seed); });
}

HillBody plan_hill_body(const Feature& hill, const MapGrid& grid, WorkBudget& budget) {
    HillBody body{.size = size_of(hill, grid)};
    if (hill.shape == HillShape::Blob) {
        body.outline = blob_outline(body.size);
    } else if (hill.shape == HillShape::Mask) {
        body.outline = mask_outline(hill, body.size, grid, budget);
    } else {
        body.outline = band_outline(hill, body.size, grid);
    }
    body.box = grid.box(body.size.axes.centre, body.size.axes.centre, 1.18 * body.outline->extent() + 1);
    budget.add_cells(body.box.cells() * body.outline->cost(), hill.pointer);
    return body;
}

HillPlan plan_hill(const Feature& hill, const MapGrid& grid, WorkBudget& budget, std::vector<DeadEntrance>& dead) {
    // Keeping a cell's height aside costs far less than shaping it.
    constexpr double cost_of_kept_cell = 1.0 / 16;
    HillPlan plan{.body = plan_hill_body(hill, grid, budget)};
    plan.gates = plan_gates(plan.body, hill.entrances, hill.pointer, grid, budget, dead);
    plan.box = plan.body.box;
    for (const HillGate& gate : plan.gates) {
        plan.box = plan.box.with(gate.ramp ? gate.ramp->box : CellBox{gate.cell, gate.cell});
    }
    budget.add_cells(plan.box.cells() * cost_of_kept_cell, hill.pointer);
    return plan;
}

void lay_hill(const HillPlan& hill, GroundLayers& layers) {
    HillCells cells(hill.box);
    for_each_cell(hill.box, [&](Cell cell) { cells[cell].before_m = layers.field.heights_m[cell]; });
    parallel_for_each_band(hill.body.box, [&](const CellBox& band) { lay_body_band(hill.body, band, cells, layers); });
    for (const HillGate& gate : hill.gates) lay_gate(gate, hill.body, cells, layers);
    mark_walking(hill.gates, cells, layers);
}

}  // namespace deadfall::model
