#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/trial/column_trial.hpp"
#include "libgen/trial/reach.hpp"

// The one judgement of a trap. The lint, `simulate`, `aim`, the pictures and the generator all take theirs from here.
namespace deadfall {

enum class Verdict : std::uint8_t { Misses, Weak, Hits };

[[nodiscard]] std::string_view name_of(Verdict verdict);
// A trap hits if a third of its boulders reach, and it hurts the column in at least half of the runs.
[[nodiscard]] Verdict verdict_for(double reach_share, bool hurts_column);

// The first thing that keeps a trap from hitting.
enum class TrapFlaw : std::uint8_t {
    None,
    ZoneOutOfReach,  // no troop can enter an authored trap's kill zone
    FewBouldersReach,
    PileOutOfReach,  // no troop can get to a cache to claim and push it
    ColumnUnhurt,
};

enum class Rigour : std::uint8_t {
    Verdict,  // stops as soon as the verdict is certain, so `reach` is of the boulders rolled and `loss` is empty
    Figures,
};

struct TrapAssessment {
    Trap trap;
    Verdict verdict = Verdict::Misses;  // the same at either Rigour, and so is the flaw
    TrapFlaw flaw = TrapFlaw::FewBouldersReach;
    Reach reach;
    // These three are set at Rigour::Figures.
    ColumnTrial trial;
    ColumnLoss loss;
    std::string reason;  // the flaw as a clause in lower case; empty if there is none

    // Of the runs, those in which the column is hurt.
    [[nodiscard]] double hurt_share() const { return 1 - static_cast<double>(loss.unhurt_runs) / column_runs; }
    // What the lint calls an error. A hill cache is not the designer's own doing, so it fails nothing.
    [[nodiscard]] bool fails() const {
        const bool out_of_reach = flaw == TrapFlaw::ZoneOutOfReach || flaw == TrapFlaw::PileOutOfReach;
        return !trap.hill_cache && (verdict == Verdict::Misses || out_of_reach);
    }
};

// Tries the trap alone, on the caller's thread, and with a `mission` under its owners and timers.
[[nodiscard]] TrapAssessment assess_trap(const Playfield& field, const Trap& trap, Rigour rigour,
                                         const MissionCast* mission = nullptr);

// Each of them at Rigour::Verdict, on all threads.
[[nodiscard]] std::vector<TrapAssessment> assess_traps(const Playfield& field, std::span<const Trap> traps);

// How near a troop must come to put a cache to use: one that starts with an owner need only be pushed, not claimed.
[[nodiscard]] double cache_use_radius_m(const Trap& trap);

// A share as every command prints it: "18%", or "<1%" for one that is not quite nothing.
[[nodiscard]] std::string percent_text(double share);

}  // namespace deadfall
