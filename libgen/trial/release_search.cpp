// A funnel: a bound on energy rules out most points without rolling anything, a few scouting boulders rank the rest,
// and only the best meet a marching column and roughened ground.
#include "libgen/trial/release_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "libgen/sim/rockfall/boulder.hpp"
#include "libgen/sim/rockfall/rules.hpp"
#include "libgen/terrain/routes.hpp"
#include "libgen/trial/release_site.hpp"
#include "libgen/trial/volley.hpp"

namespace deadfall {
namespace {

constexpr double search_pitch_m = 2;
constexpr double mend_pitch_m = 1;
constexpr double farthest_search_m = 200;
// Less than this is a bump and not a slope, as it is for a hill's ramp.
constexpr double least_drop_m = cache_min_climb_m;
constexpr double nearest_release_m = 3;
// A metre inside the claiming radius, so that a troop need not find the one cell from which it works.
constexpr double claim_stand_m = 4;

// Boulders that pass this near the target meet a column whichever way it crosses the zone.
constexpr double core_radius_m = 2;
constexpr double steady_enough_share = 0.9;
constexpr double roughened_margin_m = 12;
constexpr std::array<double, 5> spreads_m{4, 1, 2, 6, 8};

// How many points each stage of a search takes, and how hard it looks at each.
struct SearchEffort {
    std::size_t scouted;
    std::size_t marched;
    std::size_t finalists;
    int roughened_copies;
    int steady_volleys;
};
constexpr SearchEffort thorough{static_cast<std::size_t>(-1), 32, 4, 4, 3};
constexpr SearchEffort hasty{24, 0, 3, 1, 2};
constexpr std::size_t glanced_spots = 6;
constexpr int ranking_runs = 2;
// A point is looked at from this much further back too. One that then fails is too near a crest to be trusted.
constexpr double step_back_m = 2;

struct ScoredRelease {
    Vec2 release;
    double score = 0;
};

void keep_best(std::vector<ScoredRelease>& spots, std::size_t count) {
    std::stable_sort(spots.begin(), spots.end(),
                     [](const ScoredRelease& a, const ScoredRelease& b) { return a.score > b.score; });
    if (spots.size() > count) spots.resize(count);
}

double lattice_pitch_m(const GridFrame& frame, double wanted_m) {
    return std::max(1.0, std::round(wanted_m / frame.cell_m)) * frame.cell_m;
}

// The points of a lattice through the target's cell that lie on the map and within `radius_m`.
std::vector<Vec2> lattice_round(const GridFrame& frame, Vec2 target, double radius_m, double pitch_m) {
    const Vec2 centre = frame.centre_of(frame.nearest_cell(target));
    const int steps = static_cast<int>(radius_m / pitch_m);
    std::vector<Vec2> points;
    for (int z = -steps; z <= steps; ++z) {
        for (int x = -steps; x <= steps; ++x) {
            const Vec2 offset{x * pitch_m, z * pitch_m};
            if (dot(offset, offset) <= radius_m * radius_m && frame.contains(centre + offset, frame.cell_m)) {
                points.push_back(centre + offset);
            }
        }
    }
    return points;
}

// The questions about a release point that need no boulder.
struct ReleaseSieve {
    const Playfield& field;
    const Trap& trap;
    const Ground& ground = field.ground();
    double target_m = ground.field.height_at(trap.target);

    [[nodiscard]] bool has_the_height(Vec2 release) const {
        const double drop_m = ground.field.height_at(release) - target_m;
        if (!(drop_m >= least_drop_m)) return false;
        // Generous, since a boulder in flight pays no rolling resistance: it has all of gravity and its best push.
        const double away_m = distance(release, trap.target);
        const BoulderPhysics& physics = field.physics();
        const double run_m = away_m - trap.radius_m - physics.troop_reach_m;
        const double push_m = physics.most_push_m_s * physics.most_push_m_s / (2 * physics.gravity_m_s2);
        return away_m >= nearest_release_m && drop_m + push_m >= physics.rolling_resistance * run_m;
    }

    [[nodiscard]] bool is_a_fit_site(Vec2 release) const {
        if (release_site(ground.field, release, trap.target).kind != ReleaseSite::Kind::Slope) return false;
        return trap.trigger != Trigger::Claim || field.navigation().troops_can_reach({release, claim_stand_m});
    }

    [[nodiscard]] bool passes(Vec2 release) const { return has_the_height(release) && is_a_fit_site(release); }

    // High for a point on a slope that faces the target and has height to spare.
    [[nodiscard]] double promise(Vec2 release) const {
        const double away_m = distance(release, trap.target);
        const double facing = dot(normalized(-ground.field.gradient_at(release)), normalized(trap.target - release));
        const double grade = (ground.field.height_at(release) - target_m) / away_m;
        return facing + std::min(grade, 0.5) - away_m / (4 * aim_search_m);
    }
};

Trap staged_at(Trap trap, Vec2 release) {
    trap.release = release;
    return trap;
}

Trap scout_of(Trap trap) {
    trap.boulders = 3;
    trap.spread_m = std::min(trap.spread_m, 3.0);
    return trap;
}

double scouted_share(const BoulderSurface& surface, const Trap& scout, Vec2 release) {
    return reach_of(surface, staged_at(scout, release), {.volleys = 1}).share;
}

// Adds to a point's reach how hard its boulders strike the middle of the zone.
double scouted_score(const BoulderSurface& surface, Trap scout, Vec2 release, double share) {
    scout.radius_m = std::min(scout.radius_m, core_radius_m);
    const Reach core = reach_of(surface, staged_at(scout, release), {.volleys = 1});
    return share + core.share * (1 + std::min(core.mean_speed_m_s / full_damage_speed_m_s, 1.0));
}

// The `count` most promising points, less those from which no scouting boulder reaches.
std::vector<ScoredRelease> scout_spots(const ReleaseSieve& sieve, const AimOptions& options, std::size_t count,
                                       Aim& aim) {
    const BoulderSurface& surface = sieve.field.surface();
    const Trap scout = scout_of(sieve.trap);
    const double radius_m = std::min(sieve.trap.radius_m + options.search_m, farthest_search_m);
    std::vector<ScoredRelease> hopeful;
    for (const Vec2 release : lattice_round(sieve.ground.frame(), sieve.trap.target, radius_m, aim.pitch_m)) {
        if (sieve.passes(release)) {
            hopeful.push_back({release, sieve.promise(release)});
        } else if (options.survey) {
            aim.candidates.push_back({release, 0});
        }
    }
    keep_best(hopeful, count);
    std::vector<ScoredRelease> reaching;
    for (const ScoredRelease& spot : hopeful) {
        const double share = scouted_share(surface, scout, spot.release);
        aim.candidates.push_back({spot.release, share});
        if (share > 0) reaching.push_back({spot.release, scouted_score(surface, scout, spot.release, share)});
    }
    return reaching;
}

// The lower of its reach where it stands and from a step further back.
double rough_steady_share(const BoulderSurface& surface, const Trap& trap) {
    const Vec2 behind = trap.release + normalized(trap.release - trap.target) * step_back_m;
    return std::min(reach_of(surface, trap, {.volleys = ranking_runs}).share,
                    reach_of(surface, staged_at(trap, behind), {.volleys = 1}).share);
}

// What a rough trial makes of a trap.
double marched_score(const Playfield& field, const Trap& trap) {
    // A troop that only just survives these few runs would not survive them all.
    constexpr double luck_of_few_runs = 1.05;
    ColumnLoss loss = loss_in(field, column_trial(field, trap, plan_column(field, trap)), ranking_runs);
    loss.worst_troop *= luck_of_few_runs;
    return AimedTrap{trap, {}, loss, rough_steady_share(field.surface(), trap)}.worth();
}

// Tries the cells round a release point, and then other spreads.
Trap refined(const ReleaseSieve& sieve, Trap best, bool keep_spread) {
    double best_score = marched_score(sieve.field, best);
    const auto consider = [&](const Trap& trap) {
        const double score = marched_score(sieve.field, trap);
        if (score <= best_score) return;
        best = trap;
        best_score = score;
    };
    const Vec2 start = best.release;
    const double step_m = lattice_pitch_m(sieve.ground.frame(), mend_pitch_m);
    for (const Cell step : four_steps) {
        const Vec2 release = start + Vec2{step.x * step_m, step.z * step_m};
        if (sieve.ground.frame().contains(release, step_m) && sieve.passes(release)) consider(staged_at(best, release));
    }
    if (keep_spread) return best;
    for (const double spread_m : spreads_m) {
        Trap wider = best;
        wider.spread_m = spread_m;
        if (spread_m != best.spread_m) consider(wider);
    }
    return best;
}

bool is_worth_aiming_at(const Playfield& field, const Trap& trap) {
    return field.ground().frame().contains(trap.target) &&
           field.navigation().troops_can_reach({trap.target, trap.radius_m});
}

AimedTrap aimed_of(const TrapAssessment& assessed, double steady_share) {
    return {assessed.trap, assessed.reach, assessed.loss, std::min(steady_share, assessed.reach.share)};
}

// Sets `aim.best` to the finalist of most worth that hits, with its volley sized as the options ask.
void choose_best(const Playfield& field, const std::vector<Trap>& finalists, const AimOptions& options, Aim& aim) {
    if (finalists.empty()) return;
    const SearchEffort& effort = options.quick ? hasty : thorough;
    double farthest_m = 0;
    for (const Trap& trap : finalists) farthest_m = std::max(farthest_m, distance(trap.release, trap.target));
    const RoughenedGround roughened = roughen_ground(field.ground(), finalists.front().target,
                                                     farthest_m + roughened_margin_m, effort.roughened_copies);
    const auto steadiness_of = [&](const Trap& trap) {
        return steady_share(field.surface(), roughened, trap, effort.steady_volleys);
    };

    std::vector<AimedTrap> ranked;
    for (const Trap& trap : finalists) {
        AimedTrap& aimed = ranked.emplace_back(AimedTrap{.trap = trap, .steady_share = steadiness_of(trap)});
        if (!options.quick) aimed.loss = loss_in(field, column_trial(field, trap, plan_column(field, trap)));
    }
    std::stable_sort(ranked.begin(), ranked.end(),
                     [](const AimedTrap& a, const AimedTrap& b) { return a.worth() > b.worth(); });
    for (const AimedTrap& finalist : ranked) {
        TrapAssessment assessed = assess_trap(field, finalist.trap, Rigour::Figures);
        aim.reaches_without_harm = aim.reaches_without_harm || assessed.flaw == TrapFlaw::ColumnUnhurt;
        if (assessed.verdict != Verdict::Hits) continue;
        if (options.loss) {
            assessed = tuned_to_loss(field, finalist.trap, *options.loss, options.keep_boulders).value_or(assessed);
            const double error = std::abs(assessed.loss.mean - *options.loss);
            if (error > loss_tolerance) {
                if (!aim.nearest_loss || error < std::abs(*aim.nearest_loss - *options.loss))
                    aim.nearest_loss = assessed.loss.mean;
                continue;
            }
        } else if (wipes_out_a_troop(assessed.loss) && !options.keep_boulders) {
            assessed = thinned_to_spare_troops(field, finalist.trap).value_or(assessed);
        }
        const bool resized = assessed.trap.boulders != finalist.trap.boulders;
        aim.best = aimed_of(assessed, resized ? steadiness_of(assessed.trap) : finalist.steady_share);
        return;
    }
}

}  // namespace

double AimedTrap::worth() const {
    constexpr double worth_of_reach_alone = 0.01;
    // The game's own traps are tuned to maul a troop and not to erase it.
    constexpr double worth_of_a_wipe_out = 0.1;
    const double steadiness = std::min(steady_share / steady_enough_share, 1.0);
    // A trap that sometimes hurts nobody is worth less than its mean.
    const double counted_on = (3 * loss.mean + loss.least) / 4 * (wipes_out_a_troop(loss) ? worth_of_a_wipe_out : 1);
    return (counted_on + worth_of_reach_alone) * (worth_of_reach_alone + steadiness * steadiness);
}

Aim aim_trap(const Playfield& field, const Trap& wanted, const AimOptions& options) {
    const Ground& ground = field.ground();
    const SearchEffort& effort = options.quick ? hasty : thorough;
    Trap trap = wanted;
    if (!options.keep_spread) trap.spread_m = spreads_m.front();
    Aim aim;
    aim.pitch_m = lattice_pitch_m(ground.frame(), search_pitch_m);
    if (!is_worth_aiming_at(field, trap)) return aim;

    const ReleaseSieve sieve{field, trap};
    std::vector<ScoredRelease> spots = scout_spots(sieve, options, effort.scouted, aim);
    if (effort.marched > 0) {
        keep_best(spots, effort.marched);
        for (ScoredRelease& spot : spots) spot.score = marched_score(field, staged_at(trap, spot.release));
    }
    keep_best(spots, effort.finalists);

    std::vector<Trap> finalists;
    const auto enter = [&](const Trap& finalist) {
        if (std::find(finalists.begin(), finalists.end(), finalist) == finalists.end()) finalists.push_back(finalist);
    };
    for (const ScoredRelease& spot : spots) {
        // Refining may trade steadiness for loss, so the point that it began from stays in the running.
        enter(staged_at(trap, spot.release));
        if (!options.quick) enter(refined(sieve, staged_at(trap, spot.release), options.keep_spread));
    }
    choose_best(field, finalists, options, aim);
    return aim;
}

double rough_worth(const Playfield& field, const Trap& wanted, const AimOptions& options) {
    Aim aim;
    aim.pitch_m = lattice_pitch_m(field.ground().frame(), 2 * search_pitch_m);
    std::vector<ScoredRelease> spots = scout_spots({field, wanted}, options, glanced_spots, aim);
    keep_best(spots, 1);
    return spots.empty() ? 0 : marched_score(field, staged_at(wanted, spots.front().release));
}

std::optional<Vec2> nearest_hitting_release(const Playfield& field, const Trap& trap) {
    constexpr double ample_share = 0.5;
    // Once a point barely hits, one that hits well is worth this much more of a move.
    constexpr double further_for_ample_m = 2;
    // Each point whose boulders reach and still hurt nobody costs a march of the column to find out.
    constexpr int most_failures = 200;
    if (!is_worth_aiming_at(field, trap)) return std::nullopt;
    const Ground& ground = field.ground();
    const ReleaseSieve sieve{field, trap};
    const double radius_m =
        std::min(std::max(trap.radius_m + aim_search_m, distance(trap.release, trap.target)), farthest_search_m / 2);
    std::vector<ScoredRelease> spots;
    for (const Vec2 release :
         lattice_round(ground.frame(), trap.target, radius_m, lattice_pitch_m(ground.frame(), mend_pitch_m))) {
        if (sieve.has_the_height(release)) spots.push_back({release, -distance(release, trap.release)});
    }
    keep_best(spots, spots.size());

    const Trap scout = scout_of(trap);
    std::optional<ScoredRelease> barely;
    int failures = 0;
    for (const ScoredRelease& spot : spots) {
        if (barely && barely->score - spot.score > further_for_ample_m) break;
        if (!sieve.is_a_fit_site(spot.release) || scouted_share(field.surface(), scout, spot.release) == 0) continue;
        const Trap moved = staged_at(trap, spot.release);
        const double share = reach_of(field.surface(), moved, {.volleys = 2 * ranking_runs}).share;
        if (share < (barely ? ample_share : least_hitting_share)) continue;
        if (assess_trap(field, moved, Rigour::Verdict).verdict != Verdict::Hits) {
            if (++failures == most_failures) break;
            continue;
        }
        if (share >= ample_share) return spot.release;
        barely = spot;
    }
    return barely ? std::optional(barely->release) : std::nullopt;
}

}  // namespace deadfall
