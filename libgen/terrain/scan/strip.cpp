#include "libgen/terrain/scan/strip.hpp"

#include <array>

#include "libgen/terrain/scan/extent.hpp"

namespace deadfall::scan {
namespace {

constexpr double widest_strip_cells = 3.5;
constexpr double shortest_strip_cells = 2;
constexpr double shortest_plane_cells = 0.6;
constexpr std::size_t most_patches = 600;
// A longer strip nearly always has a leading seed of its own, and following it from every other seed is slow.
constexpr std::size_t most_patches_from_a_spare_seed = 120;
// How far a patch may be from a plane that faces along the strip, as a share of its grade.
constexpr double patch_tolerance = 0.2;

// The square between four neighbouring heights.
struct StripPatch {
    Cell offset;  // from the seed's
    Vec2 gradient;
};

std::optional<StripPatch> patch_at(const Surface& ground, const Seed& seed, Cell offset) {
    const double cell_m = ground.cell_m();
    const Vec2 centre = seed.at + Vec2{offset.x * cell_m, offset.z * cell_m};
    const auto corner = [&](double x, double z) { return ground.at(centre + Vec2{x, z} * (cell_m / 2)); };
    const std::array heights_m{corner(-1, -1), corner(1, 1), corner(1, -1), corner(-1, 1)};
    const double falling = heights_m[1] - heights_m[0];
    const double rising = heights_m[2] - heights_m[3];
    const Vec2 gradient = Vec2{falling + rising, falling - rising} / (2 * cell_m);
    const double twist = (heights_m[0] + heights_m[1] - heights_m[2] - heights_m[3]) / (2 * cell_m);
    const double astray = std::abs(twist) + std::abs(cross(gradient, normalized(seed.gradient)));
    if (!(astray < patch_tolerance * length(gradient)) || dot(gradient, seed.gradient) < 0) return std::nullopt;
    return StripPatch{offset, gradient};
}

// Empty if the floor spreads too far to be a strip.
std::vector<StripPatch> floor_from(const Surface& ground, const Seed& seed, const StripPatch& first) {
    constexpr double greatest_change = 2;
    const Vec2 uphill = normalized(seed.gradient);
    std::vector<StripPatch> floor{first};
    for (std::size_t next = 0; next < floor.size(); ++next) {
        const StripPatch from = floor[next];
        for (const Cell step : eight_steps) {
            const Cell offset = from.offset + step;
            const auto is_it = [offset](const StripPatch& known) { return known.offset == offset; };
            if (std::any_of(floor.rbegin(), floor.rend(), is_it)) continue;
            const std::optional<StripPatch> patch = patch_at(ground, seed, offset);
            const double change = patch ? length(patch->gradient) / length(from.gradient) : 0;
            if (change > greatest_change || change < 1 / greatest_change) continue;
            const double aside_cells = std::abs(offset.z * uphill.x - offset.x * uphill.z);
            if (aside_cells > widest_strip_cells ||
                floor.size() == (seed.leads ? most_patches : most_patches_from_a_spare_seed))
                return {};
            floor.push_back(*patch);
        }
    }
    return floor;
}

Extent extent_in_cells(const std::vector<StripPatch>& floor, Vec2 direction) {
    Extent extent;
    for (const StripPatch& patch : floor) extent.add(patch.offset.x * direction.x + patch.offset.z * direction.z);
    return extent;
}

// The smaller of the steps, up or down, to the ground at either side.
double lower_wall_m(const Surface& ground, Vec2 point, Vec2 aside) {
    const double floor_m = ground.at(point);
    return std::min(std::abs(ground.at(point + aside) - floor_m), std::abs(ground.at(point - aside) - floor_m));
}

// The last few centimetres decide whether there is a cache.
void follow_out_both_ends(const Surface& ground, Climb& climb) {
    constexpr int most_steps = 3;
    const double step_m = ground.cell_m() / 2;
    const double least_gain_m = 0.002 * (ground.at(climb.top()) - ground.at(climb.foot));
    const auto gain_m = [&](double from_m) {
        return ground.at(climb.point_at(from_m + step_m)) - ground.at(climb.point_at(from_m));
    };
    for (int step = 0; step < most_steps && gain_m(climb.length_m) > least_gain_m; ++step) climb.length_m += step_m;
    for (int step = 0; step < most_steps && gain_m(-step_m) > least_gain_m; ++step) {
        climb.foot = climb.point_at(-step_m);
        climb.length_m += step_m;
    }
    climb.rise_m = ground.at(climb.top()) - ground.at(climb.foot);
}

void describe_walls(const Surface& ground, Way& way) {
    constexpr double wall_within_cells = 1.5;
    constexpr double least_contrast = 1.2;
    const double run_m = wall_within_cells * ground.cell_m();
    const Vec2 aside = perpendicular(way.climb.uphill) * (way.width_m / 2 + run_m);
    for (const Vec2 point : section_middles(way.climb)) {
        const double grade = length(Vec2{lower_wall_m(ground, point, aside) / run_m, way.climb.grade()});
        if (!(grade >= least_contrast * way.climb.grade())) continue;
        ++way.flanked_sections;
        way.flank_grade += (grade - way.flank_grade) / way.flanked_sections;
    }
    way.contrast = way.flank_grade / way.climb.grade();
}

}  // namespace

std::optional<Way> strip_through(const Surface& ground, const Seed& seed) {
    const double cell_m = ground.cell_m();
    constexpr double least_wall_cells_of_rise = 0.3;
    const Vec2 across_strip = perpendicular(normalized(seed.gradient)) * (widest_strip_cells * cell_m);
    const double least_wall_m = least_wall_cells_of_rise * length(seed.gradient) * cell_m;
    if (!seed.on_a_plane && !(lower_wall_m(ground, seed.at, across_strip) > least_wall_m)) return std::nullopt;
    const std::optional<StripPatch> first = patch_at(ground, seed, {});
    if (!first) return std::nullopt;
    const std::vector<StripPatch> floor = floor_from(ground, seed, *first);

    Way way;
    Vec2 sum;
    for (const StripPatch& patch : floor) {
        sum = sum + patch.gradient;
        way.steepest_grade = std::max(way.steepest_grade, length(patch.gradient));
    }
    const Vec2 uphill = normalized(sum);
    const Extent along = extent_in_cells(floor, uphill);
    const Extent across = extent_in_cells(floor, perpendicular(uphill));
    if (along.size() < (seed.on_a_plane ? shortest_plane_cells : shortest_strip_cells)) return std::nullopt;

    // The patches that hold the bends at the foot and the top are not planes, so the floor stops short of both.
    constexpr double bend_cells = 1.8;
    const Vec2 middle = seed.at + perpendicular(uphill) * (across.middle() * cell_m);
    way.width_m = (across.size() + 1) * cell_m;
    way.climb = {.foot = middle + uphill * ((along.least - bend_cells) * cell_m),
                 .uphill = uphill,
                 .length_m = (along.size() + 2 * bend_cells) * cell_m};
    follow_out_both_ends(ground, way.climb);
    const double below_foot = ground.grade(way.climb.point_at(-cell_m), uphill, cell_m);
    if (!(std::abs(below_foot) < way.climb.grade() / 2) || way.climb.grade() > way.steepest_grade) return std::nullopt;
    describe_walls(ground, way);
    return way;
}

}  // namespace deadfall::scan
