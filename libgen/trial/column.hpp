#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libgen/battlefield/trap.hpp"
#include "libgen/terrain/ground.hpp"

// What a trap does to a column of three swordsman troops that marches through its kill zone or up its ramp.
// The trap is tried alone, in the full simulator. A run takes a fraction of a millisecond.
namespace deadfall {

struct Battlefield;
struct Mission;

inline constexpr int column_troops = 3;
inline constexpr double column_spacing_m = 6;
inline constexpr int column_runs = 16;

// The way that the column takes. It depends on the ground and the kill zone, so a search over release points can
// plan it once. An authored zone is crossed along its longest clear line, the one most nearly across the aim on
// open ground.
struct ColumnPath {
    std::vector<Vec2> starts;     // the head of the column first
    std::vector<Vec2> waypoints;  // the middle of the zone, if the column goes on past it; then the goal
};

// Nothing if no troop can enter the zone.
[[nodiscard]] std::optional<ColumnPath> plan_column(const Ground& ground, const Trap& trap);

// Shares of the column's health, over runs that differ in their jitter.
struct ColumnLoss {
    double mean = 0;
    double least = 0;
    double most = 0;
    double soldiers_killed = 0;  // mean
    std::string reason;          // where nothing is lost, why not: "the boulders arrived after the column had passed"
};

// The holder is an AI with a troop beside the trap, and a scripted trap fires as the column enters.
[[nodiscard]] ColumnLoss column_loss(const Ground& ground, const Trap& trap, int runs = column_runs);
[[nodiscard]] ColumnLoss column_loss(const Ground& ground, const Trap& trap, const ColumnPath& path, int runs);
// With the mission's owners, teams and timers.
[[nodiscard]] ColumnLoss column_loss(const Battlefield& battlefield, const Trap& trap, const Mission& mission);

}  // namespace deadfall
