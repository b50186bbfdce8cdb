#include "libgen/battlefield/ground/mountain.hpp"

#include <cmath>
#include <limits>

#include "libgen/battlefield/ground/curves.hpp"
#include "libgen/core/portable_math.hpp"

namespace deadfall::model {
namespace {

double bearing_of_nearest_deg(const Feature& mountain, std::span<const Feature> terrain) {
    Vec2 nearest;
    double least = std::numeric_limits<double>::max();
    for (const Feature& other : terrain) {
        const Vec2 offset = other.centre - mountain.centre;
        // Rounded as in the game, so that mountains in an even row tie and the first of them wins.
        const auto squared = static_cast<float>(dot(offset, offset));
        if (other.type != FeatureType::Mountain || &other == &mountain || squared >= least) continue;
        least = squared;
        nearest = offset;
    }
    return portable::degrees(portable::atan2(nearest.z, nearest.x));
}

// 1 on a line, and falling to 0 at `half_width` to either side of it.
double ridge(double off_line, double half_width, double sharpness) {
    return share_power(1 - std::abs(off_line) / half_width, sharpness);
}

// At a point given in half axes, which is `inside` its outline by that share. Where ridges overlap most points lose to
// an earlier one, so it gives up with 0 as soon as the share is sure to be under `least`.
double mountain_share(const MountainPlan& mountain, Vec2 point, double inside, double least) {
    const auto [x, y] = point;
    const double phase = mountain.phase;
    const NoiseSeed seed = mountain.seed;
    const double fade = ease(inside / 0.16);
    if (1.06 * fade < least) return 0;
    const double off_spine = y - 0.1 * portable::sin(3.1 * x + phase) -
                             0.075 * three_octaves(1.7 * x + phase, 0.31 * phase, seed ^ 0xD1B54A35U);
    const double face = ridge(off_spine, off_spine < 0 ? 0.59 : 0.74, 1.62);
    if (fade * (0.11 + (0.79 + 0.17) * face + 0.13 + 0.05) < least) return 0;
    const double spur =
        ridge(y + 0.34 * x - 0.1 * portable::sin(4.6 * x - phase), 0.46, 1.3) * ease((0.72 - std::abs(x + 0.1)) / 0.38);
    const double broad = five_octaves(2.6 * x + phase, 2.6 * y - phase, seed ^ 0xB7E15162U);
    const double fine = four_octaves(7.4 * x - phase, 7.4 * y + phase, seed ^ 0x94D049BBU);
    double body = 0.13 * spur;
    double gully = 0;
    if (face > 0) {
        const double shift = 1.25 * four_octaves(2.4 * x + phase, 0.47 * phase, seed ^ 0xA4093822U);
        const double wave = (1 + portable::sin(10.6 * x + 1.7 * phase + shift)) / 2;
        const double summit = 0.67 + 0.33 * smooth_step(0.12, 0.88, wave);
        body += 0.79 * face * summit + 0.17 * ridge(off_spine, 0.25, 1.18) * share_power(summit, 1.35);
        const double off_gully = four_octaves(5.2 * x + 0.55 * broad, 5.2 * y - 0.55 * broad, seed ^ 0x369DEA0FU);
        gully = face * fade * whole_power<8>(1 - std::abs(off_gully));
    }
    const double sum =
        0.11 * share_power(inside, 0.78) + ridge(x, 1, 0.3) * body + 0.04 * broad + 0.01 * fine - 0.04 * gully;
    return std::min(fade * std::clamp(sum, 0.0, 1.08), 1.06);
}

}  // namespace

MountainPlan plan_mountain(const Feature& mountain, std::span<const Feature> terrain, const MapGrid& grid,
                           WorkBudget& budget) {
    const CellVec centre = grid.to_cells(mountain.centre);
    CellVec half{std::max(grid.cells_in(mountain.width_m) / 2, 2.0),
                 std::max(grid.cells_in(mountain.depth_m) / 2, 2.0)};
    double rotation_deg = mountain.rotation_deg;
    if (mountain.width_m <= 0 || mountain.depth_m <= 0) {
        const double radius = std::max(grid.cells_in(mountain.radius_m), 1.0);
        half = {std::max(1.38 * radius, radius + 6), std::max(0.55 * radius, 5.0)};
        rotation_deg += bearing_of_nearest_deg(mountain, terrain) +
                        16 * (lattice_noise(rounded_cell(centre).x, rounded_cell(centre).z, 0x5A17) - 0.5);
    }
    MountainPlan plan{.axes = turned_axes(centre, rotation_deg),
                      .half_axes = half,
                      .height_m = mountain.height_m * (grid.campaign ? campaign_mountain_height_scale : 1),
                      .seed = 0xA17E35D9U ^ seed_from_position(centre, 31, 17),
                      .box = grid.box(centre, centre, std::max(half.x, half.z) + 2)};
    plan.phase = 0.071 * centre.x + 0.113 * centre.z + 0.19 * plan.height_m;
    plan.outline = WavyEllipse(half, plan.phase, 0.31, plan.seed ^ 0x4F1BBCDCU);
    budget.add_cells(plan.box.cells(), mountain.pointer);
    return plan;
}

void lay_mountain(const MountainPlan& mountain, GroundLayers& layers) {
    if (mountain.height_m <= 0) return;
    parallel_for_each_cell(mountain.box, [&](Cell cell) {
        const CellVec local = mountain.axes.local(position_of(cell));
        if (mountain.outline.least_reach(local) >= 1) return;
        const double inside = 1 - mountain.outline.reach(local);
        if (inside <= 0) return;
        const Vec2 point{local.x / mountain.half_axes.x, local.z / mountain.half_axes.z};
        const double present_share = (layers.field.heights_m[cell] - layers.base_m[cell]) / mountain.height_m;
        const double rise_m = mountain.height_m * mountain_share(mountain, point, inside, present_share);
        if (rise_m > 0.01) layers.raise(cell, rise_m, CellKind::Mountain, 1);
    });
}

}  // namespace deadfall::model
