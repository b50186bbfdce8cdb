#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "libgen/sim/rockfall/scenario.hpp"
#include "libgen/trial/column.hpp"

// A column's march past one trap as a scenario, which can be played, filmed and saved like any other.
namespace deadfall {

struct Mission;

struct ColumnTrial {
    RockfallScenario scenario;  // its first `column_troops` troops are the column, if there is a path
    std::optional<ColumnPath> path;
    std::string hindrance;  // why the trap cannot hurt the column at all, where that is known beforehand
};

// With no mission: see column_loss().
[[nodiscard]] ColumnTrial column_trial(const Trap& trap, std::optional<ColumnPath> path);

// With the mission's owners, teams and timers. The column is the player's, or else that of the first owner who is an
// enemy of the trap. If a timer releases the trap, the column sets out from its owner's start as the mission begins.
[[nodiscard]] ColumnTrial column_trial(const Battlefield& battlefield, std::size_t trap_index, const Mission& mission);

[[nodiscard]] ColumnLoss loss_in(const Ground& ground, const ColumnTrial& trial, int runs = column_runs);

// Why this run costs the column nothing: "its boulders arrived after the column had passed".
[[nodiscard]] std::string why_unhurt(const Ground& ground, const ColumnTrial& trial, int run = 0);

}  // namespace deadfall
