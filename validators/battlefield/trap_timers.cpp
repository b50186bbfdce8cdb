// Whether a mission's timers release its traps while a column is there.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "libgen/core/text.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/trap_rules.hpp"

namespace deadfall {
namespace {

// Each costs searches for routes, and runs that last as long as its timer.
constexpr std::size_t most_timed_traps = 64;

// The first of the mission's actions for each trap that a timer releases, up to the first that is past the limit.
std::vector<std::pair<const TrapRelease*, const Trap*>> timed_traps(const MissionSurvey& survey) {
    const std::vector<Trap>& traps = survey.battlefield->traps;
    std::vector<std::pair<const TrapRelease*, const Trap*>> timed;
    std::set<std::string_view> seen;
    for (const TrapRelease& release : survey.mission.releases) {
        if (!release.time_s || !seen.insert(release.trap_id).second) continue;
        const auto trap =
            std::find_if(traps.begin(), traps.end(), [&](const Trap& each) { return each.id == release.trap_id; });
        if (trap != traps.end()) timed.emplace_back(&release, &*trap);
        if (timed.size() > most_timed_traps) break;
    }
    return timed;
}

void check_timer(const Playfield& field, const MissionCast& cast, const TrapRelease& release, const Trap& trap,
                 Reporter out) {
    // A trap that fails whenever it fires is the map's fault, and is reported there.
    if (assess_trap(field, trap, Rigour::Verdict).verdict != Verdict::Hits) return;
    const ColumnTrial trial = column_trial(field, trap, cast);
    if (!trial.timed || hurts_in_half_of_runs(field, trial)) return;
    const std::optional<double> better_s = timer_that_meets(field, trial);
    const double arrival_s = trial.timed->arrival_s;
    out.add(release.pointer.substr(0, release.pointer.rfind("/actions/")) + "/trigger/time",
            fmt::format("the timer releases {} at {} s, but a column from {} gets there at {} s", ticked(trap.id),
                        decimal(release.time_s.value(), 1), trial.timed->from, decimal(arrival_s, 0)),
            (better_s ? fmt::format("a timer at {} s meets it. ", decimal(*better_s)) : "") +
                "The trigger `zone` or `ai` waits for the column, however it dawdles");
}

void check_timers(const MissionSurvey& survey, Reporter out) {
    auto timed = timed_traps(survey);
    if (timed.empty()) return;
    if (timed.size() > most_timed_traps) {
        out.add(
            timed.back().first->pointer,
            fmt::format("this timer and any later ones cannot be tried, as they are past the limit of {} timed traps",
                        most_timed_traps),
            "give some traps the trigger `zone` or `ai`, which need no timer");
        timed.pop_back();
    }
    const Playfield field(*survey.battlefield, survey.navigation());
    const MissionCast cast = cast_of(survey.match());
    for (const auto& [release, trap] : timed) {
        try {
            check_timer(field, cast, *release, *trap, out);
        } catch (const Error& error) {
            out.add(release->pointer, "this timer cannot be tried: " + std::string(error.what()), error.help());
        }
    }
}

constexpr Rule timer_misses_column{
    .id = RuleId("timer-misses-column"),
    .severity = Severity::Warning,
    .summary = "A timer releases a trap when no enemy column is under it.",
    .why =
        "The boulders fall on an empty road. The column is one of swordsmen who march straight there, from their "
        "start as the mission begins or from a wave's entry at its `timing`.",
    .bad = R"({"player_setup": {"starting_units": [{"type": "swordsman", "position": {"x": 2, "z": 38}}]},
 "events": [{"trigger": {"type": "timer", "time": 1}, "actions": [{"type": "rockfall", "trap": "scree"}]}]})",
    .mended = R"({"player_setup": {"starting_units": [{"type": "swordsman", "position": {"x": 2, "z": 38}}]},
 "events": [{"trigger": {"type": "timer", "time": 12}, "actions": [{"type": "rockfall", "trap": "scree"}]}]})",
    .setting = example::mission,
    .check = check_timers,
};

}  // namespace

std::vector<const Rule*> trap_mission_rules() { return {&timer_misses_column}; }

}  // namespace deadfall
