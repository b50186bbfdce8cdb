#include "libgen/sim/script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "libgen/core/rng.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace {

// The steps of a script that have not been taken yet, in the script's order.
class WaitingSteps {
public:
    explicit WaitingSteps(const Script& script) : script_(script), waiting_(script.steps.size()) {
        std::iota(waiting_.begin(), waiting_.end(), std::size_t{0});
    }

    [[nodiscard]] std::size_t count() const { return waiting_.size(); }

    void take_those_due(ScriptedSim& sim) {
        std::size_t kept = 0;
        for (const std::size_t step : waiting_) {
            if (sim.tick() >= script_.steps[step].at && sim.condition_holds(step)) {
                sim.take(step);
            } else {
                waiting_[kept++] = step;
            }
        }
        waiting_.resize(kept);
    }

    void log_as_missed(Tick tick, std::vector<Event>& events) const {
        for (const std::size_t step : waiting_) {
            events.push_back(
                {tick, "step_missed", Json::object({{"step", step}, {"command", script_.steps[step].command}})});
        }
    }

    [[nodiscard]] Json save() const {
        Json list = Json::list();
        if (script_.saved_as == SavedSteps::WaitingIndices) {
            for (const std::size_t step : waiting_) list.push(step);
            return Json::object({{"steps", fingerprint()}, {"waiting", list}});
        }
        for (std::size_t step = 0; step < script_.steps.size(); ++step) {
            list.push(!std::binary_search(waiting_.begin(), waiting_.end(), step));
        }
        return Json::object({{"steps", fingerprint()}, {"done", list}});
    }

    void restore(const Document& snapshot) {
        const Json& saved = snapshot.root["script"];
        const bool by_flags = script_.saved_as == SavedSteps::DoneFlags;
        const bool same_steps = script_.steps_may_differ || saved["steps"].text() == fingerprint();
        if (!same_steps || (by_flags && saved["done"].size() != script_.steps.size())) {
            throw_if_errors(snapshot,
                            {{.rule = rule_id::invalid_value,
                              .pointer = "/script",
                              .message = "this snapshot was taken of a run with other steps, or the steps have changed",
                              .help = "resume the scenario or map that it was saved from, or save it again"}});
        }
        const std::span<const Json> indices = saved["waiting"].items();
        std::erase_if(waiting_, [&](std::size_t step) {
            if (by_flags) return saved["done"].at(step).boolean();
            return std::find(indices.begin(), indices.end(), Json(step)) == indices.end();
        });
    }

private:
    // Expectations and the duration are left out, so that a run may be resumed with others.
    [[nodiscard]] std::string fingerprint() const {
        Json all = Json::list();
        for (const ScriptStep& step : script_.steps) all.push(step.identity);
        return fmt::format("{:016x}", stable_hash(json_line(all)));
    }

    const Script& script_;
    std::vector<std::size_t> waiting_;
};

}  // namespace

RunResult play_script(ScriptedSim& sim, const Script& script, const RunOptions& options) {
    WaitingSteps waiting(script);
    if (options.resume) {
        sim.restore(*options.resume);
        waiting.restore(*options.resume);
    } else {
        waiting.take_those_due(sim);
    }

    RunResult result;
    while (true) {
        result.ticks = sim.tick();
        sim.show();
        if (options.save_at == result.ticks) result.snapshot.emplace(sim.save()).set("script", waiting.save());
        if (sim.is_over()) break;
        sim.advance();
        waiting.take_those_due(sim);
        sim.count_work(waiting.count());
    }
    result.events = sim.take_events();
    waiting.log_as_missed(result.ticks, result.events);
    result.checks = check_expectations(script.expectations, result.events);
    return result;
}

}  // namespace deadfall
