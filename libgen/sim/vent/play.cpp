#include "libgen/sim/vent/play.hpp"

#include <fmt/core.h>

#include <limits>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/sim/script.hpp"

namespace deadfall {
namespace {

constexpr double work_of_a_tick = 10;
constexpr double work_of_a_searched_square = 50;
constexpr Tick last_tour_tick = 365 * 24 * 3600 * ticks_per_second;

// A tour's steps are all given at the first tick, so their order is no part of what a snapshot has to agree with.
// They are named in the order of their ducts, each ambush's walk and wait before its crawls, and the goal last.
std::vector<const VentStep*> steps_as_named(const VentScenario& scenario) {
    std::vector<std::pair<std::size_t, const VentStep*>> ranked(scenario.steps.size());
    std::size_t duct = std::numeric_limits<std::size_t>::max();
    for (std::size_t place = ranked.size(); place-- > 0;) {
        const VentStep& step = scenario.steps[place];
        if (!scenario.duration && step.order.duct.valid()) duct = step.order.duct.index();
        ranked[place] = {duct, &step};
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    std::vector<const VentStep*> steps;
    steps.reserve(ranked.size());
    for (const auto& [rank, step] : ranked) steps.push_back(step);
    return steps;
}

Script script_of(const VentScenario& scenario) {
    Script script{.expectations = scenario.expectations, .saved_as = SavedSteps::WaitingIndices};
    for (const VentStep* step : steps_as_named(scenario)) {
        const PartyOrder& order = step->order;
        Json identity = Json::list({step->command, step->at, json_point(step->near_m.value_or(Vec3{})), step->within_m,
                                    square_json(order.to), order.duct.index(), order.forwards, order.ticks});
        if (order.lever.valid()) identity.push(order.lever.index());
        script.steps.push_back({.command = step->command, .at = step->at, .identity = std::move(identity)});
    }
    return script;
}

void refuse_if_too_large(double work, std::size_t events) {
    if (work <= most_vent_run_work && events <= most_run_events) return;
    throw Error("the run is over the limit of " +
                    (events > most_run_events ? fmt::format("{} events", most_run_events)
                                              : fmt::format("{:.0f} steps of a vent or monster", most_vent_run_work)),
                "give the party fewer orders, or shorten `duration_s`");
}

class ScriptedParty final : public ScriptedSim {
public:
    ScriptedParty(const Dungeon& dungeon, const VentScenario& scenario, const VentWatcher& watcher)
        : sim_(dungeon, scenario.start), scenario_(scenario), watcher_(watcher) {}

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
        if (!scenario_.duration) {
            if (tick() < last_tour_tick) return;
            throw Error("the tour is over the limit of a year of game time",
                        "play a part of the dungeon with a scenario");
        }
        work_ += work_of_a_tick + static_cast<double>(sim_.members_awake() + steps_waiting);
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
    double work_ = 0;
};

}  // namespace

RunResult play(const Dungeon& dungeon, const VentScenario& scenario, const RunOptions& options,
               const VentWatcher& watcher) {
    ScriptedParty sim(dungeon, scenario, watcher);
    RunResult result = play_script(sim, script_of(scenario), options);
    const std::vector<Check> own = scenario.duration ? arming_failures(dungeon) : tour_checks(dungeon, result.events);
    result.checks.insert(result.checks.begin(), own.begin(), own.end());
    return result;
}

}  // namespace deadfall
