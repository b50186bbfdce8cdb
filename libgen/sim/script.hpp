#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "libgen/sim/run.hpp"

// The one loop that plays a scenario's steps, for either simulator.
namespace deadfall {

// How a snapshot's `script` says which steps are left. Each simulator's snapshot format fixes one of these.
enum class SavedSteps : std::uint8_t {
    DoneFlags,       // `done`: true or false for every step
    WaitingIndices,  // `waiting`: the indices of those not yet taken
};

struct ScriptStep {
    std::string_view command;  // as a scenario spells it
    Tick at = 0;               // it is not taken before this
    Json identity;             // differs whenever the step does, so that a snapshot of other steps is refused
};

struct Script {
    std::vector<ScriptStep> steps;
    std::span<const Expectation> expectations;
    SavedSteps saved_as = SavedSteps::WaitingIndices;
    bool steps_may_differ = false;  // from those of the snapshot that is resumed, in all but their number
};

// A simulator with its scenario, as play_script() drives it. Steps are named by their index in the Script.
class ScriptedSim {
public:
    ScriptedSim() = default;
    ScriptedSim(const ScriptedSim&) = delete;
    ScriptedSim& operator=(const ScriptedSim&) = delete;
    virtual ~ScriptedSim() = default;

    [[nodiscard]] virtual Tick tick() const = 0;
    virtual void advance() = 0;
    [[nodiscard]] virtual bool is_over() const = 0;
    // Whether the step's `when` holds, or it has none.
    [[nodiscard]] virtual bool condition_holds(std::size_t step) const = 0;
    virtual void take(std::size_t step) = 0;
    // Shows the run to its watcher. Called at every tick from the first, after that tick's steps.
    virtual void show() const = 0;
    // Adds up the work of the tick just played. Throws Error once the run is past a limit.
    virtual void count_work(std::size_t steps_waiting) = 0;

    [[nodiscard]] virtual Json save() const = 0;
    virtual void restore(const Document& snapshot) = 0;
    [[nodiscard]] virtual std::vector<Event> take_events() = 0;
};

// Plays to the end, taking each step once as it comes due, and checks the expectations. A step that never came due
// is a `step_missed` event. Throws Error for a snapshot that does not fit.
[[nodiscard]] RunResult play_script(ScriptedSim& sim, const Script& script, const RunOptions& options);

}  // namespace deadfall
