#include "libgen/sim/vent/play.hpp"

#include <fmt/core.h>

#include "libgen/core/error.hpp"
#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace {

constexpr double work_of_a_tick = 10;
constexpr double work_of_a_searched_square = 50;

// The steps that have not been taken, and the giving of them as they come due.
class Script {
public:
    explicit Script(const std::vector<VentStep>& steps) : steps_(steps) {
        for (std::size_t index = 0; index < steps.size(); ++index) waiting_.push_back(index);
    }

    [[nodiscard]] std::size_t waiting() const { return waiting_.size(); }

    void give_due_orders(VentSim& sim) {
        std::size_t kept = 0;
        for (const std::size_t index : waiting_) {
            const VentStep& step = steps_[index];
            const VentSimState& state = sim.state();
            if (state.tick < step.at || (step.near_m && distance(state.party.at_m, *step.near_m) > step.within_m)) {
                waiting_[kept++] = index;
            } else if (step.kind == VentStep::Kind::Order) {
                sim.order(step.order);
            } else if (step.kind == VentStep::Kind::Stop) {
                sim.stop();
            } else {
                sim.reload();
            }
        }
        waiting_.resize(kept);
    }

    void tell_of_missed(Tick tick, std::vector<Event>& events) const {
        for (const std::size_t index : waiting_) {
            events.push_back(
                {tick, "step_missed", Json::object({{"step", index}, {"command", steps_[index].command}})});
        }
    }

    [[nodiscard]] Json save() const {
        Json waiting = Json::list();
        for (const std::size_t index : waiting_) waiting.push(index);
        return Json::object({{"steps", fingerprint()}, {"waiting", waiting}});
    }

    void restore(const Document& snapshot) {
        const Json& saved = snapshot.root["script"];
        if (saved["steps"].text() != fingerprint()) {
            throw_if_errors(snapshot,
                            {{.rule = rule_id::invalid_value,
                              .pointer = "/script",
                              .message = "this snapshot was taken of a run with other steps",
                              .help = "resume the scenario or dungeon that it was saved from, or save it again"}});
        }
        const std::span<const Json> kept = saved["waiting"].items();
        std::erase_if(waiting_, [&](std::size_t index) {
            return std::find(kept.begin(), kept.end(), Json(index)) == kept.end();
        });
    }

private:
    // Expectations and the duration are left out, so that a run may be resumed with others.
    [[nodiscard]] std::string fingerprint() const {
        Json all = Json::list();
        for (const VentStep& step : steps_) {
            const PartyOrder& order = step.order;
            all.push(Json::list({step.command, step.at, json_point(step.near_m.value_or(Vec3{})), step.within_m,
                                 square_json(order.to), order.duct.index(), order.forwards, order.ticks}));
        }
        return fmt::format("{:016x}", stable_hash(json_line(all)));
    }

    const std::vector<VentStep>& steps_;
    std::vector<std::size_t> waiting_;
};

double work_in_a_tick(const Dungeon& dungeon) {
    double work = work_of_a_tick;
    for (const Duct& duct : dungeon.ducts) {
        if (vent_of(dungeon, duct)) work += 1 + static_cast<double>(duct.ambush.names.size());
    }
    return work;
}

// A tour lasts at least as long as its crawls.
double least_ticks(const Dungeon& dungeon, const VentScenario& scenario) {
    if (scenario.duration) return *scenario.duration;
    double crawled_m = 0;
    for (const VentStep& step : scenario.steps) {
        if (!step.order.duct.valid()) continue;
        const std::size_t squares = dungeon.ducts[step.order.duct.index()].path.size() - 1;
        crawled_m += static_cast<double>(squares) * std::min(dungeon.square_m, dungeon.storey_m);
    }
    return crawled_m / vent_figures::crouched_m_per_s * ticks_per_second;
}

void refuse_if_too_large(double work, std::size_t events) {
    if (work <= most_vent_run_work && events <= most_run_events) return;
    throw Error("the run is over the limit of " +
                    (events > most_run_events ? fmt::format("{} events", most_run_events)
                                              : fmt::format("{:.0f} steps of a vent or monster", most_vent_run_work)),
                "play a part of the dungeon with a scenario, or shorten `duration_s`");
}

}  // namespace

RunResult play(const Dungeon& dungeon, const VentScenario& scenario, const RunOptions& options,
               const VentWatcher& watcher) {
    const double tick_work = work_in_a_tick(dungeon);
    refuse_if_too_large(tick_work * least_ticks(dungeon, scenario), 0);
    VentSim sim(dungeon, scenario.start);
    Script script(scenario.steps);
    if (options.resume) {
        sim.restore(*options.resume);
        script.restore(*options.resume);
    } else {
        script.give_due_orders(sim);
    }

    RunResult result;
    double work = 0;
    while (true) {
        result.ticks = sim.state().tick;
        if (watcher) watcher(sim);
        if (options.save_at == result.ticks) result.snapshot.emplace(sim.save()).set("script", script.save());
        if (scenario.duration ? result.ticks >= *scenario.duration : sim.state().party.orders.empty()) break;
        sim.step();
        script.give_due_orders(sim);
        work += tick_work + static_cast<double>(script.waiting());
        refuse_if_too_large(work + work_of_a_searched_square * static_cast<double>(sim.squares_searched()),
                            sim.events().size());
    }
    result.events = sim.take_events();
    script.tell_of_missed(result.ticks, result.events);
    result.checks = scenario.duration ? arming_failures(dungeon) : tour_checks(dungeon, result.events);
    for (Check& check : check_expectations(scenario.expectations, result.events))
        result.checks.push_back(std::move(check));
    return result;
}

}  // namespace deadfall
