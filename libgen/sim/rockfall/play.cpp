#include "libgen/sim/rockfall/play.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/error.hpp"
#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/rule_ids.hpp"
#include "libgen/sim/rockfall/kill_zone.hpp"

namespace deadfall {
namespace {

// Expectations and the duration are left out, so that a run may be resumed with others.
std::string fingerprint_of(const std::vector<RockfallStep>& steps) {
    Json all = Json::list();
    for (const RockfallStep& step : steps) {
        Json& parts = all.push(Json::list({step.at, name_of(step.order.command), step.order.trap_id}));
        parts.push(json_point(step.order.to));
        for (const Vec2 place : step.order.via) parts.push(json_point(place));
        for (const TroopId troop : step.troops) parts.push(troop.index());
        if (!step.when) continue;
        parts.push(Json::list({json_point(step.when->near), step.when->within_m, step.when->in_reach_of.value_or("")}));
        for (const TroopId troop : step.when->troops) parts.push(troop.index());
    }
    return fmt::format("{:016x}", stable_hash(json_line(all)));
}

// Which of a scenario's steps have been taken, and the giving of the rest as they come due.
class Script {
public:
    Script(const std::vector<RockfallStep>& steps, const RockfallSim& sim) : steps_(&steps), done_(steps.size()) {
        for (const RockfallStep& step : steps) {
            const TrapId trap =
                step.when && step.when->in_reach_of ? sim.trap_named(*step.when->in_reach_of) : TrapId{};
            zones_.push_back(trap.valid() ? std::optional(kill_zone_of(sim.setup().traps[trap.index()]))
                                          : std::nullopt);
        }
    }

    void give_due_orders(RockfallSim& sim) {
        for (std::size_t index = 0; index < done_.size(); ++index) {
            if (done_[index] || !is_due(index, sim.state())) continue;
            done_[index] = true;
            const RockfallStep& step = (*steps_)[index];
            RockfallOrder order = step.order;
            if (step.troops.empty()) sim.order(order);
            for (const TroopId troop : step.troops) {
                order.troop = troop;
                sim.order(order);
            }
        }
    }

    void tell_of_missed(Tick tick, std::vector<Event>& events) const {
        for (std::size_t index = 0; index < done_.size(); ++index) {
            if (done_[index]) continue;
            const std::string_view command = name_of((*steps_)[index].order.command);
            events.push_back({tick, "step_missed", Json::object({{"step", index}, {"command", command}})});
        }
    }

    [[nodiscard]] Json save() const {
        Json done = Json::list();
        for (const bool taken : done_) done.push(taken);
        return Json::object({{"steps", fingerprint_of(*steps_)}, {"done", done}});
    }

    void restore(const Document& snapshot) {
        const Json& saved = snapshot.root["script"];
        if (saved["steps"].text() != fingerprint_of(*steps_) || saved["done"].size() != done_.size()) {
            throw_if_errors(snapshot, {{.rule = rule_id::invalid_value,
                                        .pointer = "/script",
                                        .message = "the scenario's steps have changed since this snapshot was taken",
                                        .help = "put them back, or save it again"}});
        }
        for (std::size_t index = 0; index < done_.size(); ++index) done_[index] = saved["done"].at(index).boolean();
    }

private:
    [[nodiscard]] bool is_due(std::size_t index, const RockfallState& state) const {
        const RockfallStep& step = (*steps_)[index];
        if (state.tick < step.at) return false;
        return !step.when || std::any_of(step.when->troops.begin(), step.when->troops.end(), [&](TroopId id) {
            const TroopState& troop = state.troops[id.index()];
            if (troop.health == 0) return false;
            if (step.when->in_reach_of) return zones_[index] && zones_[index]->in_ai_reach(troop.at);
            return distance(troop.at, step.when->near) <= step.when->within_m;
        });
    }

    const std::vector<RockfallStep>* steps_;
    std::vector<bool> done_;
    std::vector<std::optional<KillZone>> zones_;
};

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

}  // namespace

RunResult play(const Ground& ground, const RockfallScenario& scenario, const RunOptions& options,
               const RockfallWatcher& watcher) {
    refuse_if_too_large(pairs_in_a_tick(scenario, 0) * scenario.duration, 0, scenario.duration);
    RockfallSim sim(ground, scenario.setup);
    Script script(scenario.steps, sim);
    if (options.resume) {
        sim.restore(*options.resume);
        script.restore(*options.resume);
    } else {
        script.give_due_orders(sim);
    }

    RunResult result;
    double pairs = 0;
    while (true) {
        result.ticks = sim.state().tick;
        if (watcher) watcher(sim);
        if (options.save_at == result.ticks) result.snapshot.emplace(sim.save()).set("script", script.save());
        if (result.ticks >= scenario.duration || (scenario.ends_when_still && is_still(sim))) break;
        sim.step();
        script.give_due_orders(sim);
        pairs += pairs_in_a_tick(scenario, sim.state().boulders.size());
        refuse_if_too_large(pairs, sim.events().size(), sim.state().tick);
    }
    result.events = sim.take_events();
    script.tell_of_missed(result.ticks, result.events);
    result.checks = check_expectations(scenario.expectations, result.events);
    return result;
}

}  // namespace deadfall
