#pragma once

#include <functional>

#include "libgen/sim/vent/scenario.hpp"

namespace deadfall {

// The limit on a scenario's work. Each tick counts its waiting steps and the ambush members that are not at rest, and
// each square that a hunter searches counts for several. A tour's work follows from its dungeon, and has no such limit.
inline constexpr double most_vent_run_work = 2e9;

// Sees the run at every tick from its first, after that tick's orders.
using VentWatcher = std::function<void(const VentSim&)>;

// Throws Error for a snapshot that does not fit, and for a run past a limit.
[[nodiscard]] RunResult play(const Dungeon& dungeon, const VentScenario& scenario, const RunOptions& options = {},
                             const VentWatcher& watcher = {});

}  // namespace deadfall
