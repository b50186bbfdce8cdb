#include "libgen/trial/assessment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libgen/core/error.hpp"
#include "libgen/core/parallel.hpp"
#include "libgen/core/text.hpp"
#include "libgen/sim/rockfall/rules.hpp"

namespace deadfall {
namespace {

bool zone_is_out_of_reach(const Playfield& field, const Trap& trap) {
    return !trap.hill_cache && !field.navigation().troops_can_reach({trap.target, trap.radius_m});
}

bool pile_is_out_of_reach(const Playfield& field, const Trap& trap) {
    return trap.trigger == Trigger::Claim &&
           !field.navigation().troops_can_reach({trap.release, cache_use_radius_m(trap)});
}

// The flaws that show before a column marches.
TrapFlaw flaw_at_sight(const Playfield& field, const Trap& trap, const Reach& reach) {
    if (zone_is_out_of_reach(field, trap)) return TrapFlaw::ZoneOutOfReach;
    if (reach.share < least_hitting_share) return TrapFlaw::FewBouldersReach;
    return pile_is_out_of_reach(field, trap) ? TrapFlaw::PileOutOfReach : TrapFlaw::None;
}

ColumnTrial trial_of(const Playfield& field, const Trap& trap, const MissionCast* mission) {
    if (zone_is_out_of_reach(field, trap) || pile_is_out_of_reach(field, trap)) {
        return column_trial(field, trap, std::nullopt);
    }
    return mission != nullptr ? column_trial(field, trap, *mission)
                              : column_trial(field, trap, plan_column(field, trap));
}

std::string why_column_unhurt(const Playfield& field, const TrapAssessment& assessed) {
    const ColumnLoss& loss = assessed.loss;
    const std::string reason = why_unhurt(field, assessed.trial, loss.first_unhurt_run);
    return loss.most == 0 ? reason
                          : fmt::format("{} of {} runs hurt nobody: {}", loss.unhurt_runs, column_runs, reason);
}

std::string reason_for(const Playfield& field, const TrapAssessment& assessed) {
    const Trap& trap = assessed.trap;
    const GridFrame frame = field.ground().frame();
    if (assessed.flaw == TrapFlaw::None) return {};
    if (!frame.contains(trap.release)) return "its release point is off the map";
    if (!trap.hill_cache && !frame.contains(trap.target)) return "its target is off the map";
    switch (assessed.flaw) {
        case TrapFlaw::ZoneOutOfReach:
            return "no troop can enter its kill zone";
        case TrapFlaw::PileOutOfReach:
            return fmt::format("no troop can come within {} m of it to claim and push it", cache_use_radius_m(trap));
        case TrapFlaw::ColumnUnhurt:
            return why_column_unhurt(field, assessed);
        default:
            return reason_of(assessed.reach, trap, field.physics());
    }
}

}  // namespace

std::string_view name_of(Verdict verdict) {
    constexpr std::array<std::string_view, 3> names{"misses", "weak", "hits"};
    return names[static_cast<std::size_t>(verdict)];
}

Verdict verdict_for(double reach_share, bool hurts_column) {
    if (reach_share < least_weak_share) return Verdict::Misses;
    return reach_share >= least_hitting_share && hurts_column ? Verdict::Hits : Verdict::Weak;
}

TrapAssessment assess_trap(const Playfield& field, const Trap& trap, Rigour rigour, const MissionCast* mission) {
    const Reach reach = reach_of(field.surface(), trap, {.stop_early = rigour == Rigour::Verdict});
    TrapAssessment assessed{.trap = trap, .flaw = flaw_at_sight(field, trap, reach), .reach = reach};
    bool hurts = false;
    try {
        if (rigour == Rigour::Figures) {
            assessed.trial = trial_of(field, trap, mission);
            assessed.loss = loss_in(field, assessed.trial);
            hurts = assessed.hurt_share() >= 0.5;
        } else if (assessed.flaw == TrapFlaw::None) {
            hurts = hurts_in_half_of_runs(field, trial_of(field, trap, mission));
        }
    } catch (const Error& error) {
        // At Rigour::Verdict, a run that is past the limit before it has struck anyone counts as harmless.
        if (rigour == Rigour::Figures) {
            throw Error(fmt::format("the trap {} fires too often to try: {}", ticked(trap.id), error.what()),
                        "give it a longer `rearm` or `interval`");
        }
    }
    if (assessed.flaw == TrapFlaw::None && !hurts) assessed.flaw = TrapFlaw::ColumnUnhurt;
    assessed.verdict = verdict_for(reach.share, hurts);
    if (rigour == Rigour::Figures) assessed.reason = reason_for(field, assessed);
    return assessed;
}

std::vector<TrapAssessment> assess_traps(const Playfield& field, std::span<const Trap> traps) {
    std::vector<TrapAssessment> all(traps.size());
    parallel_for(traps.size(),
                 [&](std::size_t index) { all[index] = assess_trap(field, traps[index], Rigour::Verdict); });
    return all;
}

double cache_use_radius_m(const Trap& trap) {
    return trap.owner_id > 0 ? rockfall_use_radius_m : rockfall_claim_radius_m;
}

std::string percent_text(double share) { return share > 0 && share < 0.005 ? "<1%" : decimal(100 * share, 0) + "%"; }

}  // namespace deadfall
