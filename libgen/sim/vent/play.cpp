#include "libgen/sim/vent/play.hpp"

#include <fmt/core.h>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/sim/script.hpp"

namespace deadfall {
namespace {

constexpr double work_of_a_tick = 10;
constexpr double work_of_a_searched_square = 50;

Script script_of(const VentScenario& scenario) {
    Script script{.expectations = scenario.expectations, .saved_as = SavedSteps::WaitingIndices};
    for (const VentStep& step : scenario.steps) {
        const PartyOrder& order = step.order;
        script.steps.push_back(
            {.command = step.command,
             .at = step.at,
             .identity = Json::list({step.command, step.at, json_point(step.near_m.value_or(Vec3{})), step.within_m,
                                     square_json(order.to), order.duct.index(), order.forwards, order.ticks})});
    }
    return script;
}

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

class ScriptedParty final : public ScriptedSim {
public:
    ScriptedParty(const Dungeon& dungeon, const VentScenario& scenario, const VentWatcher& watcher)
        : sim_(dungeon, scenario.start), scenario_(scenario), watcher_(watcher), tick_work_(work_in_a_tick(dungeon)) {}

    [[nodiscard]] Tick tick() const override { return sim_.state().tick; }
    void advance() override { sim_.step(); }
    [[nodiscard]] bool is_over() const override {
        return scenario_.duration ? tick() >= *scenario_.duration : sim_.state().party.orders.empty();
    }

    [[nodiscard]] bool condition_holds(std::size_t step) const override {
        const VentStep& waiting = scenario_.steps[step];
        return !waiting.near_m || distance(sim_.state().party.at_m, *waiting.near_m) <= waiting.within_m;
    }

    void take(std::size_t step) override {
        const VentStep& taken = scenario_.steps[step];
        switch (taken.kind) {
            case VentStep::Kind::Order:
                sim_.order(taken.order);
                break;
            case VentStep::Kind::Stop:
                sim_.stop();
                break;
            case VentStep::Kind::Reload:
                sim_.reload();
                break;
        }
    }

    void show() const override {
        if (watcher_) watcher_(sim_);
    }

    void count_work(std::size_t steps_waiting) override {
        work_ += tick_work_ + static_cast<double>(steps_waiting);
        refuse_if_too_large(work_ + work_of_a_searched_square * static_cast<double>(sim_.squares_searched()),
                            sim_.events().size());
    }

    [[nodiscard]] Json save() const override { return sim_.save(); }
    void restore(const Document& snapshot) override { sim_.restore(snapshot); }
    [[nodiscard]] std::vector<Event> take_events() override { return sim_.take_events(); }

private:
    VentSim sim_;
    const VentScenario& scenario_;
    const VentWatcher& watcher_;
    double tick_work_;
    double work_ = 0;
};

}  // namespace

RunResult play(const Dungeon& dungeon, const VentScenario& scenario, const RunOptions& options,
               const VentWatcher& watcher) {
    refuse_if_too_large(work_in_a_tick(dungeon) * least_ticks(dungeon, scenario), 0);
    ScriptedParty sim(dungeon, scenario, watcher);
    RunResult result = play_script(sim, script_of(scenario), options);
    const std::vector<Check> own = scenario.duration ? arming_failures(dungeon) : tour_checks(dungeon, result.events);
    result.checks.insert(result.checks.begin(), own.begin(), own.end());
    return result;
}

}  // namespace deadfall
