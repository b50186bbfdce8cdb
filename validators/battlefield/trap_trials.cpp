// Puts the assessment of each authored trap into words.
#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/trial/release_search.hpp"
#include "libgen/trial/release_site.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

// Of all the volleys of all a map's traps and caches.
constexpr std::size_t most_boulders_rolled = 500'000;
// Each search for a better release point or for a barrier costs far more than a verdict, so only the first few
// findings of a rule get one.
constexpr std::size_t most_traps_mended = 16;

constexpr std::string_view sound_trap = R"({"rockfall_traps": [{"release": [32, 25], "target": [32, 38]}]})";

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

// One trap that a rule is about to report.
struct FaultyTrap {
    const MapSurvey& survey;
    const Playfield& field;
    const TrapAssessment& assessed;
    bool gets_search = false;
    const Trap& trap = assessed.trap;

    [[nodiscard]] ReleaseSite site() const { return release_site(survey.ground.field, trap.release, trap.target); }

    [[nodiscard]] std::string better_release() const {
        if (!gets_search) return "`deadfall aim --trap ID` finds a release point that hits";
        if (const auto release = nearest_hitting_release(field, trap)) {
            return "the nearest release point that hits is " + survey.where(*release);
        }
        return "no slope nearby delivers boulders to this target: `deadfall aim` ranks the places that have one";
    }

    // Numbers from the other coordinate system can land on the map, and show themselves only by failing.
    [[nodiscard]] std::string misplaced_help() const {
        const MapFrame& frame = survey.map.frame;
        Trap moved = trap;
        moved.release = under_other_system(frame, trap.release);
        moved.target = under_other_system(frame, trap.target);
        if (!frame.contains(moved.release) || !survey.ground.walkable_at(moved.target) ||
            release_site(survey.ground.field, moved.release, moved.target).kind != ReleaseSite::Kind::Slope ||
            assess_trap(field, moved, Rigour::Verdict).verdict != Verdict::Hits) {
            return {};
        }
        return other_system_help(
            frame, "hit",
            fmt::format("release {}, target {}", survey.where(moved.release), survey.where(moved.target)));
    }

    // No release point mends a row of boulders that is far wider than its kill zone.
    [[nodiscard]] std::string narrower_help() const {
        if (assessed.reach.fault != Fate::Wide || trap.spread_m <= 2 * trap.radius_m) return {};
        Trap narrower = trap;
        narrower.spread_m = trap.radius_m;
        if (assess_trap(field, narrower, Rigour::Verdict).verdict != Verdict::Hits) return {};
        return fmt::format("its `spread` is wider than its kill zone: with {} it hits from where it stands",
                           decimal(narrower.spread_m));
    }

    [[nodiscard]] std::string help_to_hit() const {
        std::string help = misplaced_help();
        if (help.empty()) help = narrower_help();
        return help.empty() ? better_release() : help;
    }

    [[nodiscard]] std::string with_site(const std::string& reason) const {
        const std::string stands = site_text(site());
        return stands.empty() ? reason : stands + ", and " + reason;
    }
};

// Calls `report` for each authored trap that `is_faulty` picks.
template <typename Picks, typename Report>
void report_each(const MapSurvey& survey, Picks is_faulty, Report report) {
    std::size_t reported = 0;
    for (const TrapAssessment& assessed : survey.measured<AssessedTraps>().all) {
        // `trap-without-aim` has warned of one that is released at its target, so only its errors are left to tell.
        if (assessed.trap.release == assessed.trap.target && !assessed.fails()) continue;
        const FaultyTrap faulty{survey, survey.measured<SurveyedPlayfield>().field.value(), assessed,
                                reported < most_traps_mended};
        if (!is_faulty(faulty)) continue;
        report(faulty);
        ++reported;
    }
}

void check_misses(const MapSurvey& survey, Reporter out) {
    const auto misses = [](const FaultyTrap& it) {
        return it.assessed.flaw == TrapFlaw::FewBouldersReach && it.assessed.verdict == Verdict::Misses;
    };
    report_each(survey, misses, [&](const FaultyTrap& it) {
        const std::string reason = reason_of(it.assessed.reach, it.trap, it.field.physics());
        out.add(it.trap.pointer + "/release", fmt::format("{} misses: {}", ticked(it.trap.id), it.with_site(reason)),
                it.help_to_hit());
    });
}

constexpr Rule trap_misses{
    .id = RuleId("trap-misses"),
    .summary = "Under 5% of a trap's boulders reach its kill zone fast and low enough to strike.",
    .why =
        "The trap fires and hurts nobody. Boulders follow the slope, and their push towards the target is only a "
        "nudge.",
    .bad = R"({"rockfall_traps": [{"release": [32, 14], "target": [32, 38]}]})",
    .mended = sound_trap,
    .setting = example::ridge,
    .check = check_misses,
};

// Boulders that clear a crest, or roll off a level lip and gather speed, have shown that the site works.
bool starts_on_no_slope(const FaultyTrap& it) {
    const ReleaseSite::Kind kind = it.site().kind;
    const bool only_pushed = it.assessed.reach.mean_speed_m_s <= it.field.physics().most_push_m_s;
    const bool reaches = it.assessed.flaw == TrapFlaw::None || it.assessed.flaw == TrapFlaw::ColumnUnhurt;
    return reaches && (kind == ReleaseSite::Kind::NotAbove || (kind == ReleaseSite::Kind::Flat && only_pushed));
}

void report_weak(const FaultyTrap& it, Reporter out) {
    const std::string id = ticked(it.trap.id);
    const std::string pointer = it.trap.pointer + "/release";
    try {
        // The figures that are quoted are those of `simulate`.
        const TrapAssessment full = assess_trap(it.field, it.trap, Rigour::Figures);
        const std::string share = percent_text(full.reach.share);
        if (full.flaw == TrapFlaw::FewBouldersReach) {
            out.add(pointer,
                    fmt::format("only {} of the boulders of {} reach its kill zone: {}", share, id,
                                it.with_site(full.reason)),
                    it.help_to_hit());
            return;
        }
        out.add(pointer,
                fmt::format("{} of the boulders of {} reach its kill zone, but {}{}", share, id,
                            full.loss.most == 0 ? "it hurts nobody: " : "", full.reason),
                it.trap.casualty_fraction == 0 ? "raise `casualty_fraction`: the default is 0.22" : it.help_to_hit());
    } catch (const Error& error) {
        out.add(it.trap.pointer, error.what(), error.help());
    }
}

void check_weak(const MapSurvey& survey, Reporter out) {
    const auto is_weak = [](const FaultyTrap& it) {
        if (it.assessed.verdict != Verdict::Weak || it.assessed.fails()) return false;
        // `trap-harmless` and `release-not-on-slope` name these causes more closely.
        return !(it.trap.damage == 0 && it.trap.casualty_fraction == 0) && !starts_on_no_slope(it);
    };
    report_each(survey, is_weak, [&](const FaultyTrap& it) { report_weak(it, out); });
}

constexpr Rule trap_weak{
    .id = RuleId("trap-weak"),
    .severity = Severity::Warning,
    .summary = "Under a third of a trap's boulders reach its kill zone, or they mostly leave a column in it unhurt.",
    .why =
        "Most of the volley is wasted, or all of it: boulders that only trickle into the edge of the zone strike "
        "nobody.",
    .bad = R"({"rockfall_traps": [{"release": [32, 25], "target": [32, 38], "radius": 4, "spread": 30}]})",
    .mended = sound_trap,
    .setting = example::ridge,
    .check = check_weak,
};

void report_site(const FaultyTrap& it, Reporter out) {
    const bool hurts = it.assessed.flaw == TrapFlaw::None;
    out.add(it.trap.pointer + "/release",
            fmt::format("{} reaches its kill zone, but {}{}", ticked(it.trap.id),
                        hurts ? "" : "hurts nobody in most runs: ", site_text(it.site())),
            it.better_release());
}

void check_crests(const MapSurvey& survey, Reporter out) {
    const auto is_on_crest = [](const FaultyTrap& it) {
        return it.assessed.flaw == TrapFlaw::None && it.site().kind == ReleaseSite::Kind::Crest;
    };
    report_each(survey, is_on_crest, [&](const FaultyTrap& it) { report_site(it, out); });
}

constexpr Rule release_on_crest{
    .id = RuleId("release-on-crest"),
    .severity = Severity::Warning,
    .summary = "A trap's boulders start on a crest.",
    .why = "They reach the kill zone on this ground, but a little to one side they would roll down the far slope.",
    .bad = R"({"rockfall_traps": [{"release": [32, 21], "target": [32, 38]}]})",
    .mended = sound_trap,
    .setting = example::ridge,
    .check = check_crests,
};

void check_slopes(const MapSurvey& survey, Reporter out) {
    report_each(survey, starts_on_no_slope, [&](const FaultyTrap& it) { report_site(it, out); });
}

constexpr Rule release_not_on_slope{
    .id = RuleId("release-not-on-slope"),
    .severity = Severity::Warning,
    .summary = "A trap's boulders start on the flat, or no higher than its target.",
    .why = "They count as reaching the kill zone, but have little more than their push, and stop within a few metres.",
    .bad = R"({"rockfall_traps": [{"release": [32, 44], "target": [32, 48]}]})",
    .mended = sound_trap,
    .setting = example::ridge,
    .check = check_slopes,
};

void report_zone(const FaultyTrap& it, Reporter out) {
    const Navigation& navigation = it.field.navigation();
    const Destination zone{it.trap.target, it.trap.radius_m};
    const bool has_ground = !navigation.of().areas_at(zone).empty();
    std::string cause = "no route leads there";
    if (const auto barrier = !has_ground || it.gets_search ? navigation.barrier_to(zone) : std::nullopt) {
        cause = has_ground ? fmt::format("{} at {} cuts it off", barrier->what, it.survey.where(barrier->at))
                           : "it lies on " + barrier->what;
    }
    std::string help = it.misplaced_help();
    if (help.empty())
        help = std::string(has_ground ? "open a way to it, or " : "") + "move `target` to where troops pass";
    out.add(it.trap.pointer + "/target",
            fmt::format("no troop can enter the kill zone of {}: {}", ticked(it.trap.id), cause), help);
}

void check_zones(const MapSurvey& survey, Reporter out) {
    const auto is_cut_off = [](const FaultyTrap& it) { return it.assessed.flaw == TrapFlaw::ZoneOutOfReach; };
    report_each(survey, is_cut_off, [&](const FaultyTrap& it) { report_zone(it, out); });
}

constexpr Rule kill_zone_unreachable{
    .id = RuleId("kill-zone-unreachable"),
    .summary = "No troop can enter a trap's kill zone.",
    .why = "There is never anyone there to set the trap off or to be struck.",
    .bad = R"({"rockfall_traps": [{"release": [32, 23], "target": [32, 28], "radius": 2}]})",
    .mended = sound_trap,
    .setting = example::ridge,
    .check = check_zones,
};

void check_claims(const MapSurvey& survey, Reporter out) {
    const auto is_cut_off = [](const FaultyTrap& it) { return it.assessed.flaw == TrapFlaw::PileOutOfReach; };
    report_each(survey, is_cut_off, [&](const FaultyTrap& it) {
        out.add(it.trap.pointer + "/release",
                fmt::format("no troop can come within {} m of {} to claim and push it", cache_use_radius_m(it.trap),
                            ticked(it.trap.id)),
                it.better_release() + ", or use a trigger that needs no troop");
    });
}

constexpr Rule claim_unreachable{
    .id = RuleId("claim-unreachable"),
    .summary = "No troop can come within 5 m of a `claim` trap.",
    .why = "Nobody can claim the cache or push its boulders.",
    .bad = R"({"rockfall_traps": [{"release": [32, 24], "target": [32, 38], "trigger": "claim"}]})",
    .mended = R"({"rockfall_traps": [{"release": [32, 24], "target": [32, 38], "trigger": "zone"}]})",
    .setting = example::ridge,
    .check = check_claims,
};

void check_trial_limits(const MapSurvey& survey, Reporter out) {
    if (const std::optional<Diagnostic>& passed = survey.measured<SurveyedPlayfield>().past_limit) {
        out.add(passed->pointer, passed->message, passed->help);
    }
}

}  // namespace

SurveyedPlayfield::SurveyedPlayfield(const MapSurvey& survey) {
    const std::vector<Trap>& traps = survey.battlefield.traps;
    if (traps.empty()) return;
    std::size_t boulders = 0;
    for (const Trap& trap : traps) boulders += static_cast<std::size_t>(trap.boulders) * reach_volleys;
    if (boulders > most_boulders_rolled) {
        past_limit = {
            .pointer = "/rockfall_traps",
            .message = fmt::format("trying the map's {} traps and caches would roll {} boulders, past the limit of {}",
                                   traps.size(), boulders, most_boulders_rolled),
            .help = R"(use fewer traps or boulders, or "hill_rockfall_caches": false)"};
        return;
    }
    field.emplace(survey.battlefield, survey.navigation());
}

AssessedTraps::AssessedTraps(const MapSurvey& survey, bool hill_caches) {
    const std::optional<Playfield>& field = survey.measured<SurveyedPlayfield>().field;
    if (!field) return;
    std::vector<Trap> tried;
    for (std::size_t index = 0; index < survey.battlefield.traps.size(); ++index) {
        const Trap& trap = survey.battlefield.traps[index];
        if (trap.hill_cache != hill_caches || survey.misread.contains(trap.pointer)) continue;
        tried.push_back(trap);
        ramps.push_back(survey.battlefield.ramp_of_trap(index));
    }
    all = assess_traps(*field, tried);
}

Rules trap_trial_rules() {
    static const Rule too_large = for_maps(map_too_large, check_trial_limits);
    Rules rules = trap_id_rules();
    rules.insert(rules.end(), {&too_large, &trap_misses, &trap_weak, &release_on_crest, &release_not_on_slope,
                               &kill_zone_unreachable, &claim_unreachable, &hill_cache_stalls});
    return rules;
}

}  // namespace deadfall
