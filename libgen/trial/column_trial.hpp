#pragma once

#include <optional>
#include <string>

#include "libgen/sim/rockfall/scenario.hpp"
#include "libgen/trial/column_path.hpp"
#include "libgen/trial/mission_cast.hpp"

// What a trap does to a column of three swordsman troops that marches through its kill zone or up its ramp. The march
// is a scenario with that trap alone, which can be played, filmed and saved like any other.
namespace deadfall {

inline constexpr int column_runs = 16;

// A column that sets out by the mission's clock, towards a trap that a timer releases.
struct TimedMarch {
    std::string from;      // as Departure names it
    double arrival_s = 0;  // of its head at the target
};

struct ColumnTrial {
    RockfallScenario scenario;  // its first `column_troops` troops are the column, if there is a path
    std::optional<ColumnPath> path;
    std::optional<TimedMarch> timed;
    std::string hindrance;  // why the trap cannot hurt the column at all, where that is known beforehand
};

// The holder is an AI with a troop beside the trap, and a scripted trap fires as the column enters.
[[nodiscard]] ColumnTrial column_trial(const Playfield& field, const Trap& trap, std::optional<ColumnPath> path);

// With the mission's owners, teams and timers. The column is the player's, or else that of the first owner who is an
// enemy of the trap. If a timer releases the trap, the column is whichever of its enemies' departures gets there
// nearest to that time.
[[nodiscard]] ColumnTrial column_trial(const Playfield& field, const Trap& trap, const MissionCast& mission);

// Shares of the column's health, over runs that differ in their jitter.
struct ColumnLoss {
    double mean = 0;
    double least = 0;
    double most = 0;
    double worst_troop = 0;      // the most that one troop loses of its own health in any run: 1 if it is wiped out
    double soldiers_killed = 0;  // mean
    int unhurt_runs = 0;
    int first_unhurt_run = 0;  // its jitter seed
};

// These three throw Error for a run that is past the simulator's limits.
[[nodiscard]] ColumnLoss loss_in(const Playfield& field, const ColumnTrial& trial, int runs = column_runs);
// As loss_in() would have it, but it plays no more than it takes to know.
[[nodiscard]] bool hurts_in_half_of_runs(const Playfield& field, const ColumnTrial& trial);
// Why this run costs the column nothing: "its boulders arrived after the column had passed".
[[nodiscard]] std::string why_unhurt(const Playfield& field, const ColumnTrial& trial, int run = 0);

// A time for the timer of a trial with `timed` at which the trap would hurt its column, if there is one.
[[nodiscard]] std::optional<double> timer_that_meets(const Playfield& field, const ColumnTrial& trial);

}  // namespace deadfall
