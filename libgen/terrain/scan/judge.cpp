#include "libgen/terrain/scan/judge.hpp"

#include <algorithm>

#include "libgen/core/portable_math.hpp"
#include "libgen/terrain/scan/built.hpp"
#include "libgen/terrain/scan/measures.hpp"
#include "libgen/terrain/scan/strip.hpp"

namespace deadfall::scan {
namespace {

constexpr double least_listed_climb_m = 1;
// A steep flank that runs across the grid is a stair of ledges, each shorter than this.
constexpr double shortest_cells = 3.5;
// At a coarse scale two terraces blur into one short slope that is far wider than this.
constexpr double most_width_per_length = 2.5;
// About 40 degrees, which a ramp may reach for a few cells. Anything steeper is a gully, unless it is as broad as the
// game's entrances to its tallest hills, which reach 51.
constexpr double steepest_ramp_grade = 0.84;
constexpr double steepest_broad_grade = 1.25;
constexpr int straightening_rounds = 2;

// Many seeds lie on each ramp, so the first two networks may each lose a few. These are chances of 5%, 5% and 30%.
constexpr double least_seed_log_odds = -3;
constexpr double least_glance_log_odds = -3;
constexpr double least_ramp_log_odds = -0.85;

bool is_within_limits(const Scale& scale, const Way& way) {
    const double cell_m = scale.ground.cell_m();
    return way.climb.rise_m >= least_listed_climb_m && way.climb.length_m >= shortest_cells * cell_m &&
           way.width_m < most_width_per_length * way.climb.length_m &&
           way.steepest_grade <= (is_broad(scale, way) ? steepest_broad_grade : steepest_ramp_grade);
}

Candidate built_candidate(const Way& way) {
    const double merit = way.flanked_sections * std::sqrt(std::min(way.contrast, 4.0)) * way.climb.rise_m /
                         (1 + way.side_slope + way.off_centre);
    return {.way = way, .built = true, .merit = merit};
}

bool is_built_ramp(const Scale& scale, const Way& way) { return is_within_limits(scale, way) && is_built(scale, way); }

// Where a floor's walls are too low to be seen, the line through it is centred far off, on some flank.
bool keeps_to_its_plane(const Seed& seed, const Way& way) {
    constexpr double most_steepening = 1.2;
    return !seed.on_a_plane || way.steepest_grade < most_steepening * length(seed.gradient);
}

Way ended_at(const Surface& ground, Way way, double length_m) {
    way.climb.length_m = length_m;
    way.climb.rise_m = ground.at(way.climb.top()) - ground.at(way.climb.foot);
    return way;
}

// The top is put between the best endings, since none of them is likely to be exact.
std::optional<Candidate> likeliest_ending(const Scale& scale, const Way& way) {
    constexpr double sharpness = 4;
    double best = least_ramp_log_odds;
    double weights = 0;
    double weighted_lengths_m = 0;
    for (const Way& ending : endings_of(scale, way)) {
        const double log_odds = survey_network.log_odds(survey_measures(scale, ending));
        const double weight = portable::exp(sharpness * std::clamp(log_odds, -20.0, 20.0));
        best = std::max(best, log_odds);
        weights += weight;
        weighted_lengths_m += weight * ending.climb.length_m;
    }
    if (best <= least_ramp_log_odds) return std::nullopt;
    return Candidate{.way = ended_at(scale.ground, way, weighted_lengths_m / weights), .merit = best};
}

std::optional<Candidate> surveyed_candidate(const Scale& scale, const Seed& seed, bool made) {
    const std::optional<Way> glanced = glance_at(scale, seed);
    if (!glanced) return std::nullopt;
    if (!made && glance_network.log_odds(glance_measures(scale, *glanced)) < least_glance_log_odds) return std::nullopt;
    const std::optional<Way> way = fitted(scale, *glanced);
    if (!way) return std::nullopt;
    if (is_built_ramp(scale, *way) && keeps_to_its_plane(seed, *way)) return built_candidate(*way);
    return seed.leads ? likeliest_ending(scale, *way) : std::nullopt;
}

}  // namespace

std::optional<Way> fitted(const Scale& scale, const Way& glanced) {
    std::optional<Way> way = surveyed(scale, glanced);
    for (int round = 0; way && round < straightening_rounds; ++round) {
        const std::optional<Way> straighter = refitted(scale, *way);
        if (!straighter) break;
        way = straighter;
    }
    return way;
}

std::vector<Way> endings_of(const Scale& scale, const Way& way) {
    const double length_m = way.climb.length_m;
    std::vector<Way> endings;
    for (const double share : {1.0, 0.95, 0.9, 0.8}) endings.push_back(ended_at(scale.ground, way, share * length_m));
    if (const std::optional<Climb> longer = carried_on(scale, way.climb)) {
        for (const double share : {0.2, 0.35, 0.5, 0.75, 1.0}) {
            endings.push_back(ended_at(scale.ground, way, std::lerp(length_m, longer->length_m, share)));
        }
    }
    std::erase_if(endings, [&](const Way& ending) { return !is_within_limits(scale, ending); });
    return endings;
}

std::optional<Way> built_strip(const Scale& scale, const Seed& seed) {
    if (scale.smooth.cell_m() > scale.ground.cell_m()) return std::nullopt;
    const std::optional<Way> strip = strip_through(scale.ground, seed);
    if (!strip || !is_within_limits(scale, *strip)) return std::nullopt;
    // The walls of a very small ramp are too low to measure, but a floor that is exactly plane needs none.
    return (seed.on_a_plane ? is_the_easy_way_up(scale, *strip) : is_built(scale, *strip)) ? strip : std::nullopt;
}

void add_candidates(const Scale& scale, const Seed& seed, std::vector<Candidate>& candidates) {
    // Only made ground is exactly plane, or has the same height twice. No short cut is risked there.
    bool made = seed.on_a_plane;
    if (!made) {
        const SeedNetwork::Inputs measures = seed_measures(scale, seed);
        made = std::adjacent_find(measures.begin(), measures.end()) != measures.end();
        if (!made && seed_network.log_odds(measures) < least_seed_log_odds) return;
    }
    if (const std::optional<Candidate> found = surveyed_candidate(scale, seed, made)) {
        candidates.push_back(*found);
        if (found->built) return;
    }
    const std::optional<Way> strip = made ? built_strip(scale, seed) : std::nullopt;
    if (strip) candidates.push_back(built_candidate(*strip));
}

}  // namespace deadfall::scan
