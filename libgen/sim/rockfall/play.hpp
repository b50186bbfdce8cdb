#pragma once

#include <functional>

#include "libgen/sim/rockfall/scenario.hpp"

namespace deadfall {

// This limit counts, at each tick, every pair of a troop with a trap, a boulder or a waiting step.
inline constexpr double most_run_pairs = 2e9;

// Sees the run at every tick from its first, after that tick's orders.
using RockfallWatcher = std::function<void(const RockfallSim&)>;

// Throws Error for a snapshot that does not fit, and for a run past a limit.
[[nodiscard]] RunResult play(const Playfield& field, const RockfallScenario& scenario, const RunOptions& options = {},
                             const RockfallWatcher& watcher = {});

}  // namespace deadfall
