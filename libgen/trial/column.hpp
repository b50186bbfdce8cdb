#pragma once

#include <optional>
#include <string>

#include "libgen/battlefield/trap.hpp"
#include "libgen/terrain/ground.hpp"
#include "libgen/trial/column_path.hpp"

// What a trap does to a column of three swordsman troops that marches through its kill zone or up its ramp.
// The trap is tried alone, in the full simulator.
namespace deadfall {

inline constexpr int column_runs = 16;

// Shares of the column's health, over runs that differ in their jitter.
struct ColumnLoss {
    double mean = 0;
    double least = 0;
    double most = 0;
    double soldiers_killed = 0;  // mean
    int unhurt_runs = 0;
    int first_unhurt_run = 0;  // its jitter seed
};

// The holder is an AI with a troop beside the trap, and a scripted trap fires as the column enters.
[[nodiscard]] ColumnLoss column_loss(const Ground& ground, const Trap& trap, int runs = column_runs);

}  // namespace deadfall
