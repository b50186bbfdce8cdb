// Rolls each trap's boulders over the ground, and puts what happened into words.
#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/parallel.hpp"
#include "libgen/core/text.hpp"
#include "libgen/sim/rockfall/boulder.hpp"
#include "libgen/sim/rockfall/rules.hpp"
#include "libgen/trial/aim.hpp"
#include "libgen/trial/release_site.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

// Of all the volleys of all a map's traps and caches.
constexpr std::size_t most_boulders_rolled = 500'000;
// Each search for a better release point rolls many more, so only the first few bad traps get one.
constexpr std::size_t most_traps_mended = 16;
// A miss costs most to prove, since nearly every boulder must roll until it stops. Once a map has this many, a trap is
// given up if none of its first boulders reaches. For a trap that hits, the odds of that are under 1 in 400,000.
constexpr std::size_t most_misses_proved = 32;
constexpr int first_boulders = 32;

constexpr std::string_view sound_trap = R"({"rockfall_traps": [{"release": [32, 25], "target": [32, 38]}]})";

constexpr Rule trap_misses{
    .id = RuleId("trap-misses"),
    .summary = "Under 5% of a trap's boulders reach its kill zone fast and low enough to strike.",
    .why =
        "The trap fires and hurts nobody. Boulders follow the slope, and their push towards the target is only a "
        "nudge.",
    .bad = R"({"rockfall_traps": [{"release": [32, 14], "target": [32, 38]}]})",
    .mended = sound_trap,
    .setting = example::ridge,
};

constexpr Rule trap_weak{
    .id = RuleId("trap-weak"),
    .severity = Severity::Warning,
    .summary = "Under a third of a trap's boulders reach its kill zone.",
    .why = "Most of the volley is wasted, and a small change to the ground could waste all of it.",
    .bad = R"({"rockfall_traps": [{"release": [32, 25], "target": [32, 38], "radius": 4, "spread": 30}]})",
    .mended = sound_trap,
    .setting = example::ridge,
};

constexpr Rule release_on_crest{
    .id = RuleId("release-on-crest"),
    .severity = Severity::Warning,
    .summary = "A trap's boulders start on a crest.",
    .why = "They reach the kill zone on this ground, but a little to one side they would roll down the far slope.",
    .bad = R"({"rockfall_traps": [{"release": [32, 21], "target": [32, 38]}]})",
    .mended = sound_trap,
    .setting = example::ridge,
};

constexpr Rule release_not_on_slope{
    .id = RuleId("release-not-on-slope"),
    .severity = Severity::Warning,
    .summary = "A trap's boulders start on the flat, or no higher than its target.",
    .why = "They count as reaching the kill zone, but have little more than their push, and stop within a few metres.",
    .bad = R"({"rockfall_traps": [{"release": [32, 44], "target": [32, 48]}]})",
    .mended = sound_trap,
    .setting = example::ridge,
};

constexpr Rule kill_zone_unreachable{
    .id = RuleId("kill-zone-unreachable"),
    .summary = "No troop can enter a trap's kill zone.",
    .why = "There is never anyone there to set the trap off or to be struck.",
    .bad = R"({"rockfall_traps": [{"release": [32, 23], "target": [32, 28], "radius": 2}]})",
    .mended = sound_trap,
    .setting = example::ridge,
};

constexpr Rule claim_unreachable{
    .id = RuleId("claim-unreachable"),
    .summary = "No troop can come within 5 m of a `claim` trap.",
    .why = "Nobody can claim the cache or push its boulders.",
    .bad = R"({"rockfall_traps": [{"release": [32, 24], "target": [32, 38], "trigger": "claim"}]})",
    .mended = R"({"rockfall_traps": [{"release": [32, 24], "target": [32, 38], "trigger": "zone"}]})",
    .setting = example::ridge,
};

constexpr Rule hill_cache_stalls{
    .id = RuleId("hill-cache-stalls"),
    .severity = Severity::Warning,
    .summary = "A hill cache's boulders do not get down its ramp.",
    .why = "The game offers the cache to whoever holds the hill, and rolling it does little or nothing.",
    .bad =
        R"({"terrain": [{"type": "hill", "x": 44, "z": 32, "radius": 16, "height": 2, "entrances": [{"x": 28, "z": 32}]}]})",
    .mended =
        R"({"terrain": [{"type": "hill", "x": 44, "z": 32, "radius": 12, "height": 8, "entrances": [{"x": 32, "z": 32}]}]})",
    .setting = example::plain,
};

std::string site_text(const ReleaseSite& site) {
    switch (site.kind) {
        case ReleaseSite::Kind::NotAbove:
            return site.drop_m < -0.05
                       ? fmt::format("it is not above its target, but {} m below it", decimal(-site.drop_m, 1))
                       : "it stands on the flat, not above its target";
        case ReleaseSite::Kind::BehindCrest:
            return fmt::format("it stands behind a crest that is {} m higher", decimal(site.barrier_m, 1));
        case ReleaseSite::Kind::Crest:
            return "it stands on a crest";
        case ReleaseSite::Kind::Flat:
            return "it stands on the flat";
        case ReleaseSite::Kind::Slope:
            break;
    }
    return {};
}

class TrapJudge {
public:
    explicit TrapJudge(const MapSurvey& survey) : scene_(survey) {}

    void judge(const Trap& trap, const Reach& reach) {
        if (!scene_.footing.troops_can_come_within(trap.target, trap.radius_m)) {
            report_zone(trap);
        } else if (reach.verdict != Verdict::Hits) {
            report_miss(trap, reach);
        } else if (trap.trigger == Trigger::Claim &&
                   !scene_.footing.troops_can_come_within(trap.release, use_radius_m(trap))) {
            scene_.report(claim_unreachable, trap.pointer + "/release",
                          fmt::format("no troop can come within {} m of {} to claim and push it", use_radius_m(trap),
                                      ticked(trap.id)),
                          mend(trap) + ", or use a trigger that needs no troop",
                          doubt_of(trap, trap.release, use_radius_m(trap)));
        } else if (const ReleaseSite site = release_site(scene_.ground.field, trap.release, trap.target);
                   is_poor(site, reach)) {
            scene_.report(site.kind == ReleaseSite::Kind::Crest ? release_on_crest : release_not_on_slope,
                          trap.pointer + "/release",
                          fmt::format("{} reaches its kill zone, but {}", ticked(trap.id), site_text(site)), mend(trap),
                          doubt_of(trap));
        }
    }

private:
    // A cache that starts with an owner need not be claimed, only pushed.
    static double use_radius_m(const Trap& trap) {
        return trap.owner_id > 0 ? rockfall_use_radius_m : rockfall_claim_radius_m;
    }

    // Boulders that clear a crest, or roll off a level lip and gather speed, have shown that the site works.
    static bool is_poor(const ReleaseSite& site, const Reach& reach) {
        if (site.kind == ReleaseSite::Kind::Flat) return reach.mean_speed_m_s <= most_push_m_s;
        return site.kind == ReleaseSite::Kind::Crest || site.kind == ReleaseSite::Kind::NotAbove;
    }

    [[nodiscard]] const ApproximateRegion* doubt_of(const Trap& trap) const {
        return scene_.doubt_near(trap.release, trap.target);
    }

    [[nodiscard]] const ApproximateRegion* doubt_of(const Trap& trap, Vec2 point, double radius_m) const {
        if (const ApproximateRegion* doubt = doubt_of(trap)) return doubt;
        const std::vector<LandId> lands = scene_.footing.lands_within(point, radius_m);
        return lands.empty() ? nullptr : scene_.doubt_round(lands.front());
    }

    std::string mend(const Trap& trap) {
        if (++mended_ > most_traps_mended) return "`deadfall aim --trap ID` finds a release point that hits";
        if (const auto release = nearest_hitting_release(scene_.ground, trap, &scene_.footing)) {
            return "the nearest release point that hits is " + scene_.where(*release);
        }
        return "no slope nearby delivers boulders to this target: `deadfall aim` ranks the places that have one";
    }

    // Numbers from the other coordinate system can land on the map, and show themselves only by failing.
    [[nodiscard]] std::string misplaced_help(Trap trap) const {
        const MapFrame& frame = scene_.map.frame;
        trap.release = under_other_system(frame, trap.release);
        trap.target = under_other_system(frame, trap.target);
        if (!frame.contains(trap.release) || !scene_.ground.walkable_at(trap.target) ||
            release_site(scene_.ground.field, trap.release, trap.target).kind != ReleaseSite::Kind::Slope ||
            reach_of(scene_.ground.field, trap, {.stop_early = true}).verdict != Verdict::Hits) {
            return {};
        }
        return other_system_help(
            frame, "hit", fmt::format("release {}, target {}", scene_.where(trap.release), scene_.where(trap.target)));
    }

    // No release point mends a row of boulders that is far wider than its kill zone.
    [[nodiscard]] std::string narrower_help(Trap trap) const {
        if (trap.spread_m <= 2 * trap.radius_m) return {};
        trap.spread_m = trap.radius_m;
        if (reach_of(scene_.ground.field, trap, {.stop_early = true}).verdict != Verdict::Hits) return {};
        return fmt::format("its `spread` is wider than its kill zone: with {} it hits from where it stands",
                           decimal(trap.spread_m));
    }

    void report_zone(const Trap& trap) {
        const bool has_ground = !scene_.footing.lands_within(trap.target, trap.radius_m).empty();
        std::string help = misplaced_help(trap);
        if (help.empty()) {
            help = has_ground ? "open a way to it, or move `target` to where troops pass"
                              : "move `target` to where troops pass";
        }
        scene_.report(kill_zone_unreachable, trap.pointer + "/target",
                      fmt::format("no troop can enter the kill zone of {}: {}", ticked(trap.id),
                                  has_ground ? "no route leads there"
                                             : fmt::format("it lies on {}", scene_.obstacle_at(trap.target))),
                      help, doubt_of(trap, trap.target, trap.radius_m));
    }

    void report_miss(const Trap& trap, const Reach& reach) {
        const bool misses = reach.verdict == Verdict::Misses;
        std::string cause = site_text(release_site(scene_.ground.field, trap.release, trap.target));
        cause += (cause.empty() ? "" : ", and ") + reason_of(reach, trap);
        std::string help = misplaced_help(trap);
        if (help.empty() && reach.fault == Fate::Wide) help = narrower_help(trap);
        if (help.empty()) help = mend(trap);
        scene_.report(misses ? trap_misses : trap_weak, trap.pointer + "/release",
                      misses ? fmt::format("{} misses: {}", ticked(trap.id), cause)
                             : fmt::format("only {}% of the boulders of {} reach its kill zone: {}",
                                           static_cast<int>(reach.share * 100), ticked(trap.id), cause),
                      help, doubt_of(trap));
    }

    const MapSurvey& scene_;
    std::size_t mended_ = 0;
};

std::string cache_help(const Reach& reach, const Ramp& ramp) {
    if (reach.fault == Fate::Wide || reach.fault == Fate::FarSide) {
        return "the ground under the cache does not fall along the ramp: try the entrance a few cells aside, or "
               "narrower. `deadfall simulate MAP --trap ID -o film.png` shows where they go";
    }
    return fmt::format(
        "boulders gather speed only above 15.6 degrees, and this ramp climbs {} m in {} m: make the "
        "hill higher or its ramp shorter",
        decimal(ramp.climb_m, 1), decimal(distance(ramp.foot, ramp.top), 0));
}

// A wide entrance has a fan of caches, and is reported once.
void judge_caches(const MapSurvey& survey, const std::vector<Reach>& reaches) {
    Misread reported;
    for (std::size_t index = survey.map.traps.size(); index < reaches.size(); ++index) {
        const Trap& cache = survey.battlefield.traps[index];
        const Ramp& ramp = *survey.battlefield.ramp_of_trap(index);
        if (reaches[index].verdict == Verdict::Hits || survey.misread.contains(ramp.pointer)) continue;
        if (!ramp.pointer.empty() && !reported.insert(ramp.pointer).second) continue;
        survey.report(
            hill_cache_stalls, ramp.pointer,
            fmt::format("{} at {} {}: {}", ticked(cache.id), survey.about(cache.release),
                        reaches[index].verdict == Verdict::Misses ? "misses its ramp" : "mostly misses its ramp",
                        reason_of(reaches[index], cache)),
            cache_help(reaches[index], ramp), survey.doubt_near(cache.release, cache.target));
    }
}

Reach try_trap(const HeightField& field, const Trap& trap, bool gives_up) {
    if (gives_up) {
        const Reach first = reach_of(field, trap, {.volleys = (first_boulders + trap.boulders - 1) / trap.boulders});
        if (first.reached == 0) return first;
    }
    const Reach early = reach_of(field, trap, {.stop_early = true});
    // A weak trap's share is quoted, so it comes from a whole run and agrees with `simulate`.
    return early.verdict == Verdict::Weak && !trap.hill_cache ? reach_of(field, trap) : early;
}

// In batches, so that which traps are given up does not depend on the number of threads.
std::vector<Reach> try_traps(const MapSurvey& survey) {
    const std::vector<Trap>& traps = survey.battlefield.traps;
    std::vector<Reach> reaches(traps.size());
    std::size_t misses = 0;
    for (std::size_t first = 0; first < traps.size(); first += most_misses_proved) {
        const std::size_t count = std::min(most_misses_proved, traps.size() - first);
        parallel_for(count, [&](std::size_t offset) {
            const Trap& trap = traps[first + offset];
            if (survey.misread.contains(trap.pointer)) return;
            reaches[first + offset] = try_trap(survey.ground.field, trap, misses >= most_misses_proved);
        });
        for (std::size_t index = first; index < first + count; ++index) {
            const Reach& reach = reaches[index];
            if (!traps[index].hill_cache && reach.rolled > 0 && reach.verdict == Verdict::Misses) ++misses;
        }
    }
    return reaches;
}

}  // namespace

void check_trap_trials(const MapSurvey& survey) {
    const std::vector<Trap>& traps = survey.battlefield.traps;
    std::size_t boulders = 0;
    for (const Trap& trap : traps) boulders += static_cast<std::size_t>(trap.boulders) * verdict_volleys;
    if (boulders > most_boulders_rolled) {
        report(survey.out, map_too_large, "/rockfall_traps",
               fmt::format("trying the map's {} traps and caches would roll {} boulders, past the limit of {}",
                           traps.size(), boulders, most_boulders_rolled),
               R"(use fewer traps or boulders, or "hill_rockfall_caches": false)");
        return;
    }
    const std::vector<Reach> reaches = try_traps(survey);
    TrapJudge judge(survey);
    for (std::size_t index = 0; index < survey.map.traps.size(); ++index) {
        if (!survey.misread.contains(traps[index].pointer)) judge.judge(traps[index], reaches[index]);
    }
    judge_caches(survey, reaches);
}

Rules trap_trial_rules() {
    return {&trap_misses,           &trap_weak,         &release_on_crest, &release_not_on_slope,
            &kill_zone_unreachable, &claim_unreachable, &hill_cache_stalls};
}

}  // namespace deadfall
