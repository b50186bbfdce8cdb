// The bars were chosen on made-up mesas, ground noise, the game's maps and a natural heightmap together.
#include "libgen/terrain/scan/judge.hpp"

#include "libgen/terrain/scan/strip.hpp"

namespace deadfall::scan {
namespace {

constexpr double least_listed_climb_m = 1;
// About 35 degrees, which a ramp may reach for a few cells. Anything steeper is a gully, unless it is as broad as the
// game's entrances to its tallest hills, which reach 47, and unlike a mountainside ends on a plateau.
constexpr double steepest_ramp_grade = 0.7;
constexpr double steepest_broad_grade = 1.1;
constexpr double broad_cells = 15;
// At a coarse scale two terraces blur into one short slope that is far wider than this.
constexpr double most_width_per_length = 2.5;
constexpr double most_off_centre = 0.35;
constexpr double plateau_cells = 3;
constexpr int fewest_flanked_sections = 3;
constexpr int straightening_rounds = 2;

// What a way has to show to be a ramp. One that looks built is asked only for the first group.
struct Bar {
    double steepness_beside = 0;
    double built_contrast = 0;
    double built_bow = 0;
    double built_side_slope = 0;

    int flanked_sections = 0;
    double length_cells = 0;
    double contrast = 0;
    double contrast_times_beside = 0;
    // To stand out from ground noise it is either this high, or has flanks this steep and this clear.
    double rise_m = 0;
    double low_flank_grade = 0;
    double low_contrast = 0;
    double bow = 0;
    double side_slope = 0;
};

constexpr Bar final_bar{.steepness_beside = 1.3,
                        .built_contrast = 1.3,
                        .built_bow = 0.13,
                        .built_side_slope = 0.3,
                        .flanked_sections = way_sections / 2,
                        .length_cells = 11,
                        .contrast = 1.15,
                        .contrast_times_beside = 3.2,
                        .rise_m = 3.5,
                        .low_flank_grade = 0.28,
                        .low_contrast = 2.2,
                        .bow = 0.45,
                        .side_slope = 1};

// For a line that has yet to be straightened. On rough ground it spares nine seeds in ten a full survey.
constexpr double any = std::numeric_limits<double>::infinity();
constexpr Bar early_bar{.steepness_beside = 1.2,
                        .built_contrast = 1.2,
                        .built_bow = any,
                        .built_side_slope = any,
                        .length_cells = 10,
                        .contrast = 1.1,
                        .contrast_times_beside = 2.6,
                        .rise_m = 3,
                        .low_flank_grade = 0.24,
                        .low_contrast = 1.8,
                        .bow = any,
                        .side_slope = any};

// Neither the brink of a cliff nor a point partway across a hillside.
bool ends_on_a_top(const Surface& ground, const Climb& climb) {
    constexpr double cliff_grade = 0.7;
    constexpr double hillside_grade = 0.55;
    const double cell_m = ground.cell_m();
    const double beyond_m = plateau_cells * cell_m;
    const double drop_m = ground.at(climb.top()) - ground.at(climb.point_at(climb.length_m + beyond_m));
    const auto across = [&](double along_m) {
        return std::abs(ground.grade(climb.point_at(along_m), perpendicular(climb.uphill), cell_m));
    };
    return drop_m < cliff_grade * beyond_m &&
           std::min(across(climb.length_m - cell_m), across(climb.length_m + cell_m)) < hillside_grade;
}

bool ends_on_a_plateau(const Surface& ground, const Climb& climb) {
    constexpr double level_share_of_grade = 0.3;
    const double beyond_m = plateau_cells * ground.cell_m();
    const Vec2 inside = climb.point_at(climb.length_m + beyond_m);
    const double along = (ground.at(inside) - ground.at(climb.top())) / beyond_m;
    const double across = ground.grade(inside, perpendicular(climb.uphill), 2 * ground.cell_m());
    return std::abs(along) + std::abs(across) < level_share_of_grade * climb.grade();
}

// The nose of a natural hill has soft sides, but a walker still picks it out.
bool is_long_and_easy(const Surface& ground, const Climb& climb) {
    constexpr double easy_grade = 0.2;
    return climb.grade() <= easy_grade && climb.length_m >= 30 * ground.cell_m();
}

// A flat floor that runs straight up to a level plateau was made by someone, however short or low it is.
bool looks_built(const Bar& bar, const Scale& scale, const Way& way) {
    return way.contrast > bar.built_contrast && way.bow < bar.built_bow && way.side_slope < bar.built_side_slope &&
           ends_on_a_plateau(scale.ground, way.climb);
}

bool clears(const Bar& bar, const Scale& scale, const Way& way) {
    const bool built = looks_built(bar, scale, way);
    const bool above_noise =
        way.climb.rise_m >= bar.rise_m || (way.flank_grade >= bar.low_flank_grade && way.contrast >= bar.low_contrast);
    const bool walked = way.flanked_sections >= bar.flanked_sections &&
                        way.climb.length_m >= bar.length_cells * scale.ground.cell_m() && above_noise &&
                        way.contrast > bar.contrast && way.bow < bar.bow && way.side_slope < bar.side_slope;
    if (!built && !walked) return false;
    // A gully or a rib down a flank has steep sides too, but it is no easier than the ground next to it.
    constexpr double share_asked_of_a_nose = 0.65;
    const double needed =
        bar.contrast_times_beside * (is_long_and_easy(scale.ground, way.climb) ? share_asked_of_a_nose : 1);
    return is_steeper_beside(scale, way, std::max(bar.steepness_beside, built ? 0 : needed / way.contrast));
}

bool is_ramp(const Scale& scale, const Way& way) {
    const bool broad = way.width_m > broad_cells * scale.ground.cell_m() && ends_on_a_plateau(scale.ground, way.climb);
    return way.climb.rise_m >= least_listed_climb_m && way.flanked_sections >= fewest_flanked_sections &&
           way.width_m < most_width_per_length * way.climb.length_m && way.off_centre <= most_off_centre &&
           way.steepest_grade <= (broad ? steepest_broad_grade : steepest_ramp_grade) &&
           ends_on_a_top(scale.ground, way.climb) && clears(final_bar, scale, way);
}

std::optional<Way> surveyed_ramp(const Scale& scale, const Seed& seed) {
    std::optional<Way> way = glance_at(scale, seed);
    if (!way || !clears(early_bar, scale, *way)) return std::nullopt;
    way = surveyed(scale, *way);
    for (int round = 0; round < straightening_rounds; ++round) {
        if (!way || way->flanked_sections < fewest_flanked_sections || !clears(early_bar, scale, *way)) {
            return std::nullopt;
        }
        way = refitted(scale, *way);
    }
    if (!way) return std::nullopt;
    way->climb = carried_on(scale.ground, way->climb);
    return is_ramp(scale, *way) ? way : std::nullopt;
}

}  // namespace

std::optional<Way> ramp_through(const Scale& scale, const Seed& seed) {
    if (std::optional<Way> way = surveyed_ramp(scale, seed)) return way;
    if (scale.smooth.cell_m() > scale.ground.cell_m()) return std::nullopt;
    const std::optional<Way> strip = strip_through(scale.ground, seed);
    return strip && looks_built(final_bar, scale, *strip) && is_ramp(scale, *strip) ? strip : std::nullopt;
}

}  // namespace deadfall::scan
