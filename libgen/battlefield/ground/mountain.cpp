#include "libgen/battlefield/ground/mountain.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "libgen/battlefield/ground/curves.hpp"
#include "libgen/core/portable_series.hpp"
#include "libgen/core/vectorised.hpp"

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

// A place on a mountain.
struct MountainSpot {
    Vec2 point;            // in half axes
    double inside = 0;     // from 0 on the outline to 1 at the centre
    double off_spine = 0;  // across the mountain, in half axes
};

// The sum of the two terms by which off_spine_at() strays from the u axis.
constexpr double most_spine_wander = 0.175;
// WavyEllipse::least_reach() is over 1 this many half axes from a mountain's centre.
constexpr double furthest_mountain_outline = 1.4;

Vec2 in_half_axes(const MountainPlan& mountain, CellVec offset) {
    return {offset.x / mountain.half_axes.x, offset.z / mountain.half_axes.z};
}

double off_spine_at(const MountainPlan& mountain, Vec2 point) {
    const double phase = mountain.phase;
    return point.z - 0.1 * portable::inline_sin(3.1 * point.x + phase) -
           0.075 * three_octaves(1.7 * point.x + phase, 0.31 * phase, mountain.seed ^ 0xD1B54A35U);
}

double fade_at(const MountainSpot& spot) { return ease(spot.inside / 0.16); }

// The share of the mountain's height at a spot.
double mountain_share(const MountainPlan& mountain, const MountainSpot& spot) {
    const double x = spot.point.x;
    const double y = spot.point.z;
    const double phase = mountain.phase;
    const NoiseSeed seed = mountain.seed;
    const double fade = fade_at(spot);
    const double face = ridge(spot.off_spine, spot.off_spine < 0 ? 0.59 : 0.74, 1.62);
    const double spur = ridge(y + 0.34 * x - 0.1 * portable::inline_sin(4.6 * x - phase), 0.46, 1.3) *
                        ease((0.72 - std::abs(x + 0.1)) / 0.38);
    const double broad = five_octaves(2.6 * x + phase, 2.6 * y - phase, seed ^ 0xB7E15162U);
    const double fine = four_octaves(7.4 * x - phase, 7.4 * y + phase, seed ^ 0x94D049BBU);
    const double shift = 1.25 * four_octaves(2.4 * x + phase, 0.47 * phase, seed ^ 0xA4093822U);
    const double wave = (1 + portable::inline_sin(10.6 * x + 1.7 * phase + shift)) / 2;
    const double summit = 0.67 + 0.33 * smooth_step(0.12, 0.88, wave);
    const double body =
        0.13 * spur + (0.79 * face * summit + 0.17 * ridge(spot.off_spine, 0.25, 1.18) * share_power(summit, 1.35));
    const double off_gully = four_octaves(5.2 * x + 0.55 * broad, 5.2 * y - 0.55 * broad, seed ^ 0x369DEA0FU);
    const double gully = face * fade * whole_power<8>(1 - std::abs(off_gully));
    const double sum =
        0.11 * share_power(spot.inside, 0.78) + ridge(x, 1, 0.3) * body + 0.04 * broad + 0.01 * fine - 0.04 * gully;
    return std::min(fade * std::clamp(sum, 0.0, 1.08), 1.06);
}

// An upper bound on mountain_share() that needs no noise. It is 0 outside the outline, grows with `inside`, and falls
// away from the spine.
double most_mountain_share(const MountainSpot& spot) {
    // A power of at most 1 lies under its tangent at 1.
    const auto most_power = [](double share, double power) { return 1 - power + power * share; };
    const auto up = [](double off_line, double per_width) { return std::max(0.0, 1 - std::abs(off_line) * per_width); };
    const double face = up(spot.off_spine, spot.off_spine < 0 ? 1 / 0.59 : 1 / 0.74);
    const double body = 0.13 + 0.79 * face * most_power(face, 0.62) + 0.17 * up(spot.off_spine, 4);
    return fade_at(spot) * (0.11 * most_power(spot.inside, 0.78) + most_power(up(spot.point.x, 1), 0.3) * body + 0.051);
}

// most_mountain_share() along a row, from what is known of each cell without noise.
DEADFALL_KERNEL void bound_row(const MountainPlan& plan, const CellBox& row, double* most_shares) {
    fill_vectorised(most_shares, row.width(), [mountain = plan, first = row.first](std::ptrdiff_t x) {
        const CellVec offset = mountain.axes.local(position_of({first.x + static_cast<int>(x), first.z}));
        const Vec2 point = in_half_axes(mountain, offset);
        const double nearest_to_spine = point.z - std::clamp(point.z, -most_spine_wander, most_spine_wander);
        return most_mountain_share({point, 1 - mountain.outline.least_reach(offset), nearest_to_spine});
    });
}

// Where ridges overlap most cells lose to another, so a cell is dropped as soon as a bound shows that it will.
void lay_mountain_band(const MountainPlan& mountain, const CellBox& band, GroundLayers& layers) {
    const auto may_raise = [&](Cell cell, double most_share) {
        return most_share > 0 && layers.base_m[cell] + mountain.height_m * most_share >= layers.field.heights_m[cell];
    };
    const CellStrip strip{band, mountain.axes, furthest_mountain_outline * mountain.half_axes.z};
    std::vector<double> most_shares(static_cast<std::size_t>(band.width()));
    std::vector<Cell> cells;
    cells.reserve(static_cast<std::size_t>(band.cells()));
    for (int z = band.first.z; z <= band.last.z; ++z) {
        const CellBox row = strip.row(z);
        bound_row(mountain, row, most_shares.data());
        for_each_cell(row, [&](Cell cell) {
            if (may_raise(cell, most_shares[static_cast<std::size_t>(cell.x - row.first.x)])) cells.push_back(cell);
        });
    }

    std::vector<CellVec> offsets(cells.size());
    std::ranges::transform(cells, offsets.begin(), [&](Cell cell) { return mountain.axes.local(position_of(cell)); });
    const std::vector<double> reaches = mountain.outline.reaches(offsets);
    const std::vector<double> off_spine = map_vectorised(
        offsets, [mountain](CellVec offset) { return off_spine_at(mountain, in_half_axes(mountain, offset)); });
    std::vector<MountainSpot> spots(cells.size());
    for (std::size_t index = 0; index < cells.size(); ++index) {
        spots[index] = {in_half_axes(mountain, offsets[index]), 1 - reaches[index], off_spine[index]};
    }
    most_shares = map_vectorised(spots, [](const MountainSpot& spot) { return most_mountain_share(spot); });
    std::size_t kept = 0;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        if (!may_raise(cells[index], most_shares[index])) continue;
        cells[kept] = cells[index];
        spots[kept++] = spots[index];
    }
    spots.resize(kept);

    const std::vector<double> shares =
        map_vectorised(spots, [mountain](const MountainSpot& spot) { return mountain_share(mountain, spot); });
    for (std::size_t index = 0; index < shares.size(); ++index) {
        const double rise_m = mountain.height_m * shares[index];
        if (rise_m > 0.01) layers.raise(cells[index], rise_m, CellKind::Mountain, 1);
    }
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
    parallel_for_each_band(mountain.box, [&](const CellBox& band) { lay_mountain_band(mountain, band, layers); });
}

}  // namespace deadfall::model
