#pragma once

#include <functional>

#include "libgen/sim/vent/scenario.hpp"

namespace deadfall {

// The limit on a run's work. Each tick counts its vents, ambush members and waiting steps, and each square that a
// hunter searches counts for several.
inline constexpr double most_vent_run_work = 2e9;

// Sees the run at every tick from its first, after that tick's orders.
using VentWatcher = std::function<void(const VentSim&)>;

// Throws Error for a snapshot that does not fit, and for a run past a limit.
[[nodiscard]] RunResult play(const Dungeon& dungeon, const VentScenario& scenario, const RunOptions& options = {},
                             const VentWatcher& watcher = {});

}  // namespace deadfall
