#include "libgen/sim/rockfall/play.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/sim/rockfall/kill_zone.hpp"
#include "libgen/sim/rockfall/snapshot.hpp"
#include "libgen/sim/script.hpp"

namespace deadfall {
namespace {

Script script_of(const RockfallScenario& scenario) {
    Script script{.expectations = scenario.expectations, .saved_as = SavedSteps::DoneFlags};
    for (const RockfallStep& step : scenario.steps) {
        const std::string_view command = name_of(step.order.command);
        Json parts = Json::list({step.at, command, step.order.trap_id});
        parts.push(json_point(step.order.to));
        for (const Vec2 place : step.order.via) parts.push(json_point(place));
        for (const TroopId troop : step.troops) parts.push(troop.index());
        if (const std::optional<Proximity>& when = step.when) {
            parts.push(Json::list({json_point(when->near), when->within_m, when->in_reach_of.value_or("")}));
            for (const TroopId troop : when->troops) parts.push(troop.index());
        }
        script.steps.push_back({.command = command, .at = step.at, .identity = std::move(parts)});
    }
    return script;
}

bool is_still(const RockfallSim& sim) {
    const RockfallState& state = sim.state();
    const auto marches = [](const TroopState& troop) { return !troop.route.empty(); };
    const auto busy = [](const TrapState& trap) { return trap.boulders_waiting > 0 || trap.pusher.valid(); };
    const auto moves = [](const BoulderState& boulder) { return !boulder.settled; };
    const auto due = [&](const TimedRelease& timer) { return std::max(ticks_in(timer.time_s), 1) > state.tick; };
    const auto spent = [](const TrapState& trap) { return trap.spent; };
    if (std::any_of(state.boulders.begin(), state.boulders.end(), moves)) return false;
    if (std::all_of(state.traps.begin(), state.traps.end(), spent)) return true;
    return std::none_of(state.troops.begin(), state.troops.end(), marches) &&
           std::none_of(state.traps.begin(), state.traps.end(), busy) &&
           std::none_of(sim.setup().timers.begin(), sim.setup().timers.end(), due);
}

double pairs_in_a_tick(const RockfallScenario& scenario, std::size_t boulders) {
    // Moving a boulder costs about as much as this many pairs.
    constexpr std::size_t own_motion = 20;
    const std::size_t troops = scenario.setup.troops.size() + 1;
    return static_cast<double>((scenario.setup.traps.size() + scenario.steps.size()) * troops +
                               boulders * (troops + own_motion));
}

void refuse_if_too_large(double pairs, std::size_t events, Tick tick) {
    if (pairs <= most_run_pairs && events <= most_run_events) return;
    const std::string limit =
        events > most_run_events
            ? fmt::format("{} events", most_run_events)
            : fmt::format("{:.0f} tests of a troop against a trap, boulder or step", most_run_pairs);
    throw Error(fmt::format("the run is over the limit of {} by {} s", limit, decimal(seconds_in(tick))),
                "shorten `duration_s`, use fewer troops or traps, or give traps a longer `rearm`");
}

class ScriptedRockfall final : public ScriptedSim {
public:
    ScriptedRockfall(const Playfield& field, const RockfallScenario& scenario, const RockfallWatcher& watcher)
        : sim_(field, scenario.setup), scenario_(scenario), watcher_(watcher) {
        for (const RockfallStep& step : scenario.steps) {
            const TrapId trap =
                step.when && step.when->in_reach_of ? sim_.trap_named(*step.when->in_reach_of) : TrapId{};
            zones_.push_back(trap.valid() ? std::optional(kill_zone_of(sim_.setup().traps[trap.index()]))
                                          : std::nullopt);
        }
    }

    [[nodiscard]] Tick tick() const override { return sim_.state().tick; }
    void advance() override { sim_.step(); }
    [[nodiscard]] bool is_over() const override {
        if (scenario_.ends_at_first_strike && sim_.state().strikes > 0) return true;
        return tick() >= scenario_.duration || (scenario_.ends_when_still && is_still(sim_));
    }

    [[nodiscard]] bool condition_holds(std::size_t step) const override {
        const std::optional<Proximity>& when = scenario_.steps[step].when;
        const std::optional<KillZone>& zone = zones_[step];
        return !when || std::any_of(when->troops.begin(), when->troops.end(), [&](TroopId id) {
            const TroopState& troop = sim_.state().troops[id.index()];
            if (troop.health == 0) return false;
            if (when->in_reach_of) return zone && zone->in_ai_reach(troop.at);
            return distance(troop.at, when->near) <= when->within_m;
        });
    }

    void take(std::size_t step) override {
        const RockfallStep& taken = scenario_.steps[step];
        RockfallOrder order = taken.order;
        if (taken.troops.empty()) sim_.order(order);
        for (const TroopId troop : taken.troops) {
            order.troop = troop;
            sim_.order(order);
        }
    }

    void show() const override {
        if (watcher_) watcher_(sim_);
    }

    void count_work(std::size_t /*steps_waiting*/) override {
        pairs_ += pairs_in_a_tick(scenario_, sim_.state().boulders.size());
        refuse_if_too_large(pairs_, sim_.events().size(), tick());
    }

    [[nodiscard]] Json save() const override { return sim_.save(); }
    void restore(const Document& snapshot) override { sim_.restore(snapshot); }
    [[nodiscard]] std::vector<Event> take_events() override { return sim_.take_events(); }

private:
    RockfallSim sim_;
    const RockfallScenario& scenario_;
    const RockfallWatcher& watcher_;
    std::vector<std::optional<KillZone>> zones_;  // for each step, of the trap that its `when` names
    double pairs_ = 0;
};

}  // namespace

RunResult play(const Playfield& field, const RockfallScenario& scenario, const RunOptions& options,
               const RockfallWatcher& watcher) {
    refuse_if_too_large(pairs_in_a_tick(scenario, 0) * scenario.duration, 0, scenario.duration);
    ScriptedRockfall sim(field, scenario, watcher);
    Script script = script_of(scenario);
    const bool on_trust = options.resume && is_taken_on_trust(*options.resume, field, scenario.setup);
    // A route that was planned on the old ground has other corners.
    script.steps_may_differ = on_trust && std::any_of(scenario.steps.begin(), scenario.steps.end(),
                                                      [](const RockfallStep& step) { return step.order.planned; });
    RunResult result = play_script(sim, script, options);
    if (on_trust) {
        result.notes.push_back(
            printable(options.resume->path) +
            " was saved by an earlier release, whose ground was not the same. It resumes on today's ground, with no "
            "check "
            "that its map is unchanged, and its events may differ from those of a run that never stopped");
    }
    return result;
}

}  // namespace deadfall
