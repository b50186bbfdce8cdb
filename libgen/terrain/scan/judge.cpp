#include "libgen/terrain/scan/judge.hpp"

#include <algorithm>

#include "libgen/core/portable_math.hpp"
#include "libgen/terrain/scan/built.hpp"
#include "libgen/terrain/scan/endings.hpp"
#include "libgen/terrain/scan/lookalikes.hpp"
#include "libgen/terrain/scan/measures.hpp"
#include "libgen/terrain/scan/strip.hpp"

namespace deadfall::scan {
namespace {

constexpr int straightening_rounds = 2;

// Many seeds lie on each ramp, so the first two networks may each lose a few. These are chances of 12%, 12% and 38%.
constexpr double least_seed_log_odds = -2;
constexpr double least_glance_log_odds = -2;
constexpr double least_ramp_log_odds = -0.5;

Candidate built_candidate(const Way& way, Verdict verdict = Verdict::built) {
    const double merit = way.flanked_sections * std::sqrt(std::min(way.contrast, 4.0)) * way.climb.rise_m /
                         (1 + way.side_slope + way.off_centre);
    return {.way = way, .verdict = verdict, .merit = merit};
}

bool is_built_ramp(const Scale& scale, const Way& way) { return is_within_limits(scale, way) && is_built(scale, way); }

// Where a floor's walls are too low to be seen, the line through it is centred far off, on some flank.
bool keeps_to_its_plane(const Seed& seed, const Way& way) {
    constexpr double most_steepening = 1.2;
    return !seed.on_a_plane || way.steepest_grade < most_steepening * length(seed.gradient);
}

// The top is put between the best endings, since none of them is likely to be exact.
std::optional<Candidate> likeliest_ending(const Scale& scale, const Way& way) {
    constexpr double sharpness = 6;
    const auto possible = possible_endings(scale, way);
    if (std::ranges::count(possible, true) == 0) return std::nullopt;
    const SurveyNetwork::Answers log_odds = survey_network.log_odds(survey_measures(scale, way));
    double best = least_ramp_log_odds;
    for (std::size_t index = 0; index < possible.size(); ++index) {
        if (possible[index]) best = std::max<double>(best, log_odds[index]);
    }
    if (best <= least_ramp_log_odds) return std::nullopt;
    double weights = 0;
    double weighted_shares = 0;
    for (std::size_t index = 0; index < possible.size(); ++index) {
        const double weight = possible[index] ? portable::exp(sharpness * std::max(log_odds[index] - best, -20.0)) : 0;
        weights += weight;
        weighted_shares += weight * ending_shares[index];
    }
    const Way ending = ended_at(scale.ground, way, weighted_shares / weights);
    if (is_a_lookalike(scale.ground, ending)) return std::nullopt;
    return Candidate{.way = ending, .merit = best};
}

// Which of the dearer steps a seed deserves.
struct Prospect {
    bool promising = false;    // to the seed network
    bool maybe_built = false;  // and so is not left to the networks that only save time
    bool even = false;         // a spare seed that is followed as far as a leading one, since the floor may fan out
};

Prospect prospect_of(const Scale& scale, const Seed& seed) {
    if (!seed.leads) {
        const bool maybe_built = may_be_built(scale, seed);
        return {.maybe_built = maybe_built, .even = maybe_built && climbs_evenly(scale, seed)};
    }
    const SeedNetwork::Inputs measures = seed_measures(scale, seed);
    // Only made ground is exactly plane, or has the same height twice.
    const bool made = seed.on_a_plane || std::adjacent_find(measures.begin(), measures.end()) != measures.end();
    // A plane has one leading seed, and if the ground is tilted, no rule would find it again.
    const bool is_sure = seed.on_a_plane && is_finest(scale);
    return {.promising = is_sure || seed_network.log_odds(measures)[0] >= least_seed_log_odds,
            .maybe_built = made && may_be_built(scale, seed)};
}

// The networks overlook a built ramp only if it is narrow, and most of the flanks of terraces would pass for wide ones.
std::optional<Candidate> surveyed_candidate(Scale scale, const Seed& seed, Prospect prospect) {
    const int overlooked_reach_cells = seed.leads ? 16 : 6;
    constexpr double widest_overlooked_cells = 8;
    if (!prospect.promising && !prospect.maybe_built) return std::nullopt;
    if (!prospect.promising && !prospect.even) scale.reach_cells = overlooked_reach_cells;
    const std::optional<Way> glanced = glance_at(scale, seed);
    if (!glanced) return std::nullopt;
    const bool is_exempt = prospect.maybe_built && glanced->width_m <= widest_overlooked_cells * scale.ground.cell_m();
    if (!is_exempt && glance_network.log_odds(glance_measures(scale, *glanced))[0] < least_glance_log_odds)
        return std::nullopt;
    const std::optional<Way> way = fitted(scale, *glanced);
    if (!way) return std::nullopt;
    if (keeps_to_its_plane(seed, *way)) {
        if ((seed.leads || seed.on_a_plane || prospect.even) && is_built_ramp(scale, *way))
            return built_candidate(*way);
        if (prospect.maybe_built && is_faintly_built(scale, *way)) return built_candidate(*way, Verdict::faintly_built);
    }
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

std::optional<Way> built_strip(const Scale& scale, const Seed& seed) {
    if (!is_finest(scale)) return std::nullopt;
    const std::optional<Way> strip = strip_through(scale.ground, seed);
    if (!strip || !is_within_limits(scale, *strip)) return std::nullopt;
    return is_built_strip(scale, *strip, seed.on_a_plane) ? strip : std::nullopt;
}

void add_candidates(const Scale& scale, const Seed& seed, std::vector<Candidate>& candidates) {
    const Prospect prospect = prospect_of(scale, seed);
    const std::optional<Candidate> found = surveyed_candidate(scale, seed, prospect);
    if (found) candidates.push_back(*found);
    if (!prospect.maybe_built || (!seed.on_a_plane && found && found->verdict == Verdict::built)) return;
    if (const std::optional<Way> strip = built_strip(scale, seed); strip && !is_a_flank(*strip)) {
        candidates.push_back(built_candidate(*strip));
        // Its line is exact, where cross-sections of so narrow a floor lean on the walls.
        constexpr double worth_of_a_plane = 3;
        if (seed.on_a_plane) candidates.back().merit *= worth_of_a_plane;
    }
}

}  // namespace deadfall::scan
