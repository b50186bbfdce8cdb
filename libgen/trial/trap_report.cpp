#include "libgen/trial/trap_report.hpp"

#include <fmt/core.h>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

using shape::required;

Shape trap_report_shape() {
    const Shape share = shape::number(0, 1);
    return shape::object({
        required("id", shape::text(), "The trap's id."),
        required("verdict", shape::choice({"hits", "weak", "misses"}, true), "By `reach_share`."),
        required("reach_share", share, "The share of boulders fast and low enough to strike in the kill zone."),
        required("column_loss", share, "The mean share of its health that the column loses."),
        required("column_loss_min", share, "The least of any run."),
        required("column_loss_max", share, "The most of any run."),
        required("soldiers_killed", shape::number(0), "The mean, of the column's 45."),
        required("trigger", shape::choice({"zone", "ai", "scripted", "claim"}, true), "The trap's trigger."),
        required("hill_cache", shape::boolean(), "False for an entry of `rockfall_traps`."),
        required("approximate", shape::boolean(), "Whether the ground near it is only our best guess."),
        {"reason", shape::text(), "Why it does not hit, or mostly costs the column nothing. The wording may change."},
    });
}

std::string reason_for(const Ground& ground, const TrapReport& report) {
    if (!ground.frame().contains(report.trap.release)) return "its release point is off the map";
    if (report.reach.verdict != Verdict::Hits) {
        const bool aimed_off = !report.trap.hill_cache && !ground.frame().contains(report.trap.target);
        return aimed_off ? "its target is off the map" : reason_of(report.reach, report.trap);
    }
    const ColumnLoss& loss = report.loss;
    if (2 * loss.unhurt_runs <= column_runs) return {};
    const std::string reason = why_unhurt(ground, report.trial, loss.first_unhurt_run);
    return loss.most == 0 ? reason
                          : fmt::format("{} of {} runs hurt nobody: {}", loss.unhurt_runs, column_runs, reason);
}

}  // namespace

TrapReport report_on_trap(const Battlefield& battlefield, std::size_t trap_index, const Mission* mission) {
    const Ground& ground = battlefield.ground;
    const Trap& trap = battlefield.traps[trap_index];
    TrapReport report{.trap = trap,
                      .reach = reach_of(ground.field, trap),
                      .trial = mission != nullptr ? column_trial(battlefield, trap_index, *mission)
                                                  : column_trial(trap, plan_column(ground, trap))};
    report.trial.scenario.setup.frame = battlefield.map.frame;
    report.trial.scenario.title = battlefield.map.name + ": " + trap.id;
    try {
        report.loss = loss_in(ground, report.trial);
    } catch (const Error& error) {
        throw Error(fmt::format("the trap {} fires too often to try: {}", ticked(trap.id), error.what()),
                    "give it a longer `rearm` or `interval`");
    }
    report.reason = reason_for(ground, report);
    const double round_m = distance(trap.release, trap.target) / 2;
    if (const ApproximateRegion* region = approximate_near(ground, lerp(trap.release, trap.target, 0.5), round_m)) {
        report.approximate = region->what;
    }
    return report;
}

Json trap_report_json(const TrapReport& report) {
    Json json = Json::object({{"id", report.trap.id},
                              {"verdict", name_of(report.reach.verdict)},
                              {"reach_share", rounded(report.reach.share, 4)},
                              {"column_loss", rounded(report.loss.mean, 4)},
                              {"column_loss_min", rounded(report.loss.least, 4)},
                              {"column_loss_max", rounded(report.loss.most, 4)},
                              {"soldiers_killed", rounded(report.loss.soldiers_killed, 2)},
                              {"trigger", name_of(report.trap.trigger)},
                              {"hill_cache", report.trap.hill_cache},
                              {"approximate", !report.approximate.empty()}});
    if (!report.reason.empty()) json.set("reason", report.reason);
    return json;
}

const Shape& simulate_output_shape() {
    static const Shape check = shape::object({
        required("name", shape::text(), "What was expected."),
        required("passed", shape::boolean(), "Whether it held."),
        required("found", shape::text(), "What happened. The wording may change."),
    });
    static const Shape event = shape::object({
        required("time_s", shape::number(0), "Game time."),
        required("type", shape::text(), "What happened. The other fields are the event's own."),
    });
    static const Shape table = shape::object({
        required("passed", shape::boolean(), "False if a check failed or an authored trap misses."),
        {"ground", shape::table(shape::any()), "On a battlefield: its ground, as `scan` gives it."},
        {"traps", shape::list(trap_report_shape()), "For a map or mission: authored traps, and then hill caches."},
        {"checks", shape::list(check), "For a scenario or dungeon: each expectation."},
        {"events", shape::list(event), "For a scenario or dungeon: the log."},
    });
    return table;
}

}  // namespace deadfall
