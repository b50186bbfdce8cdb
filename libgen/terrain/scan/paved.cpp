#include "libgen/terrain/scan/paved.hpp"

#include <algorithm>

#include "libgen/terrain/scan/endings.hpp"
#include "libgen/terrain/scan/extent.hpp"
#include "libgen/terrain/scan/flanks.hpp"
#include "libgen/terrain/scan/floors.hpp"
#include "libgen/terrain/scan/footprints.hpp"
#include "libgen/terrain/scan/rounding.hpp"
#include "libgen/terrain/scan/scales.hpp"

namespace deadfall::scan {
namespace {

// The line along the middle of a floor, from the centre of its lowest patch to that of its highest.
Way way_along(const Surface& ground, Floor floor) {
    Vec2 rises_m;
    for (const Patch& patch : floor) rises_m = rises_m + patch.rise_m;
    const Vec2 uphill = normalized(rises_m);
    const Vec2 aside = perpendicular(uphill);
    Extent along;
    Extent across;
    for (const Patch& patch : floor) {
        const Vec2 centre = ground.frame().to_world({patch.corner.x + 0.5, patch.corner.z + 0.5});
        along.add(dot(centre, uphill));
        across.add(dot(centre, aside));
    }
    return {
        .climb = {.foot = uphill * along.least + aside * across.middle(), .uphill = uphill, .length_m = along.size()},
        .width_m = across.size() + ground.cell_m()};
}

// Where a floor meets a flank that climbs the same way, a patch or two of the flank may join it, so the very steepest
// are left out.
double steepest_grade_on(Floor floor, double cell_m) {
    std::vector<double> steepnesses_m;
    for (const Patch& patch : floor) steepnesses_m.push_back(patch.steepness_m);
    const auto steep = steepnesses_m.begin() + std::ssize(floor) * 3 / 4;
    std::ranges::nth_element(steepnesses_m, steep);
    return *steep / cell_m;
}

// Rounding breaks a gentle floor into stripes, each of which has a slightly wrong heading.
bool fills_its_outline(Floor floor, const Way& way, double cell_m) {
    constexpr double least_share = 0.5;
    const double area_m2 = static_cast<double>(floor.size()) * cell_m * cell_m;
    return area_m2 >= least_share * (way.width_m - cell_m) * way.climb.length_m;
}

// To the first quarter of a cell from which the ground is level for two cells.
std::optional<double> distance_to_level(const Surface& ground, const Way& floor, Vec2 from, Vec2 direction) {
    constexpr double level_share_of_grade = 0.01;
    constexpr double nearly_level_share_of_grade = 0.15;
    constexpr double spare_cells = 4;
    const double cell_m = ground.cell_m();
    const double floor_cells = floor.climb.length_m / cell_m;
    const double most_gain_m = level_share_of_grade * floor.steepest_grade * cell_m;
    const auto gain_m = [&](double first_cell, double cells) {
        return std::abs(ground.at(from + direction * ((first_cell + cells) * cell_m)) -
                        ground.at(from + direction * (first_cell * cell_m)));
    };
    // Uneven ground is level somewhere too, but further out than a rounded foot or brow would reach.
    double nearly_level_cells_left = spare_cells + floor_cells / 8;
    for (int cell = 0; cell < floor_cells + spare_cells; ++cell) {
        const double next_gain_m = gain_m(cell + 1, 1);
        if (next_gain_m < nearly_level_share_of_grade * floor.steepest_grade * cell_m) --nearly_level_cells_left;
        if (is_hole(next_gain_m) || nearly_level_cells_left < 0) break;
        if (next_gain_m > 2 * most_gain_m) continue;
        for (const double start : {cell + 0.0, cell + 0.25, cell + 0.5, cell + 0.75}) {
            if (gain_m(start, 1) < most_gain_m && gain_m(start, 2) < 2 * most_gain_m) return start * cell_m;
        }
    }
    return std::nullopt;
}

// A floor's line, carried on both ways to level ground.
std::optional<Climb> whole_climb(const Surface& ground, const Way& floor) {
    const Climb& part = floor.climb;
    const std::optional<double> above_m = distance_to_level(ground, floor, part.top(), part.uphill);
    if (!above_m) return std::nullopt;
    const std::optional<double> below_m = distance_to_level(ground, floor, part.foot, -part.uphill);
    if (!below_m) return std::nullopt;
    Climb climb{
        .foot = part.point_at(-*below_m), .uphill = part.uphill, .length_m = *below_m + part.length_m + *above_m};
    climb.rise_m = ground.at(climb.top()) - ground.at(climb.foot);
    // Beyond its edge the ground only seems to be level.
    if (!ground.frame().contains(climb.point_at(climb.length_m + 2 * ground.cell_m()))) return std::nullopt;
    return climb;
}

// Whether the floor is what gains the height, and is not just the rounded foot or brow of a flank.
bool is_an_even_climb(const Scale& scale, const Way& way, double floor_length_m) {
    // A flank that runs across the grid has even ledges shorter than this.
    constexpr double least_run_cells = 2.9;
    constexpr double least_share_of_length = 0.3;
    constexpr double most_mean_steepening = 1.05;
    const Climb& climb = way.climb;
    const double cell_m = scale.ground.cell_m();
    if (!(climb.rise_m >= std::max(least_listed_climb_m, least_run_cells * cell_m * way.steepest_grade))) return false;
    return floor_length_m + cell_m >= least_share_of_length * climb.length_m &&
           climb.grade() <= most_mean_steepening * way.steepest_grade;
}

// Whether the line meets something much steeper than its floor, or the floor is a gully.
bool is_too_steep(const Scale& scale, const Way& way, Floor floor) {
    // Samples between the cells of a narrow floor lean on its walls.
    constexpr double most_steepening = 1.6;
    const double of_line = steepest_grade_of(scale.ground, way.climb);
    if (!(of_line <= most_steepening * way.steepest_grade)) return true;
    // And one patch of a wall can stray into the floor.
    const double allowed = steepest_grade_allowed(scale, way);
    const auto is_beyond = [&](const Patch& patch) { return patch.steepness_m > allowed * scale.ground.cell_m(); };
    return of_line > allowed && std::ranges::count_if(floor, is_beyond) > 1;
}

std::optional<Way> paved_way(const Scale& scale, Floor floor) {
    // One row of patches is the whole of a steep flank.
    constexpr double shortest_floor_cells = 0.3;
    const double cell_m = scale.ground.cell_m();
    Way way = way_along(scale.ground, floor);
    const double floor_length_m = way.climb.length_m;
    if (floor_length_m < shortest_floor_cells * cell_m || !fills_its_outline(floor, way, cell_m)) return std::nullopt;
    way.steepest_grade = steepest_grade_on(floor, cell_m);
    const std::optional<Climb> climb = whole_climb(scale.ground, way);
    if (!climb) return std::nullopt;
    way.climb = *climb;
    if (!is_an_even_climb(scale, way, floor_length_m) || is_too_steep(scale, way, floor) ||
        !lies_between_flanks(scale, way))
        return std::nullopt;
    return way;
}

// A few patches of a soft shoulder can pass for a floor, whose line then slants off the ramp that they belong to.
void drop_scraps_of_shoulders(const GridFrame& frame, std::vector<Candidate>& paved) {
    constexpr double most_patches_of_a_scrap = 4;
    Footprints larger(frame);
    for (const Candidate& candidate : paved) {
        if (candidate.merit > most_patches_of_a_scrap) larger.add(candidate.way);
    }
    std::erase_if(paved, [&](const Candidate& candidate) {
        const Climb& climb = candidate.way.climb;
        return candidate.merit <= most_patches_of_a_scrap && larger.cover(climb.point_at(climb.length_m / 4));
    });
}

}  // namespace

std::vector<Candidate> paved_ramps(const HeightField& field) {
    if (std::min(field.width(), field.height()) < smallest_side_cells) return {};
    const Scale scale = finest_scale(field);
    const std::vector<BandOfBrinks> brinks = find_brinks(field);
    const double step_m = rounding_step_m(field, brinks);
    // Heights that are rounded more coarsely make treads of every gentle slope, and hide the floors of most ramps.
    constexpr double coarsest_step_per_cell = 0.021;
    if (step_m > coarsest_step_per_cell * field.cell_m) return {};
    std::vector<std::vector<Candidate>> bands(brinks.size());
    parallel_for(bands.size(), [&](std::size_t band) {
        visit_floors(field, brinks[band], step_m, [&](Floor floor) {
            // A row of a soft shoulder can pass too, but is smaller than the floor beside it.
            if (const std::optional<Way> way = paved_way(scale, floor))
                bands[band].push_back(
                    {.way = *way, .verdict = Verdict::paved, .merit = static_cast<double>(floor.size())});
        });
    });
    std::vector<Candidate> all;
    for (const std::vector<Candidate>& band : bands) all.insert(all.end(), band.begin(), band.end());
    drop_scraps_of_shoulders(field.frame(), all);
    return all;
}

}  // namespace deadfall::scan
