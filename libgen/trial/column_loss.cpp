#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "libgen/core/text.hpp"
#include "libgen/sim/rockfall/play.hpp"
#include "libgen/trial/column_trial.hpp"

namespace deadfall {
namespace {

// Where boulders that could strike were, each time that they lay across the column's way or abreast of it.
struct Crossings {
    bool ahead = false;
    bool among = false;
    bool behind = false;
    bool beside = false;
    std::optional<double> nearest_m;  // to the column's way

    [[nodiscard]] bool any() const { return ahead || among || behind; }

    void watch(const Playfield& field, const Route& route, const RockfallState& state) {
        const double head_m = nearest_on_route(route, state.troops.front().at).along_m;
        const double tail_m = nearest_on_route(route, state.troops[column_troops - 1].at).along_m;
        for (const BoulderState& boulder : state.boulders) {
            const Vec2 at = level(boulder.body.position);
            if (!can_strike(boulder.body, field.ground().surface_m(at), field.physics())) continue;
            const RoutePlace place = nearest_on_route(route, at);
            nearest_m = std::min(place.off_m, nearest_m.value_or(place.off_m));
            const bool in_the_way = place.off_m <= boulder.body.radius_m + field.physics().troop_reach_m;
            if (place.along_m > head_m) {
                ahead = ahead || in_the_way;
            } else if (place.along_m < tail_m) {
                behind = behind || in_the_way;
            } else {
                (in_the_way ? among : beside) = true;
            }
        }
    }
};

std::string why_it_missed(const Crossings& crossings, const Trap& trap) {
    // A hill cache's boulders run along the column's way, where an authored trap's cross it.
    if (trap.hill_cache && (crossings.among || crossings.beside)) {
        return "its boulders rolled by to one side of the column";
    }
    if (crossings.among) return "its boulders passed between the troops";
    if (crossings.behind) return "its boulders arrived after the column had passed";
    if (!crossings.nearest_m) return "no boulder was ever fast and low enough to strike";
    if (!crossings.ahead) {
        return fmt::format("while they could strike, its boulders came no nearer than {} m to the column's way",
                           decimal(*crossings.nearest_m, 1));
    }
    return trap.hill_cache ? "its boulders had slowed or left the ramp before they met the column"
                           : "its boulders had come and gone before the column arrived";
}

}  // namespace

ColumnLoss loss_in(const Playfield& field, const ColumnTrial& trial, int runs) {
    if (!trial.path || runs < 1) return {.unhurt_runs = runs};
    RockfallScenario scenario = trial.scenario;
    const double health = field.column_kind().health;
    ColumnLoss loss{.least = 1};
    for (int run = 0; run < runs; ++run) {
        scenario.setup.jitter_seed = static_cast<std::uint64_t>(run);
        double damage = 0;
        for (const Event& event : play(field, scenario).events) {
            if (event.type == "troop_struck") {
                damage += event.fields["damage"].number();
                loss.worst_troop = std::max(loss.worst_troop, 1 - event.fields["health"].number() / health);
            }
            if (event.type == "soldiers_die") loss.soldiers_killed += event.fields["count"].number();
        }
        const double share = damage / (column_troops * health);
        if (damage == 0 && loss.unhurt_runs++ == 0) loss.first_unhurt_run = run;
        loss.mean += share;
        loss.least = std::min(loss.least, share);
        loss.most = std::max(loss.most, share);
    }
    loss.mean /= runs;
    loss.soldiers_killed /= runs;
    return loss;
}

bool hurts_in_half_of_runs(const Playfield& field, const ColumnTrial& trial) {
    if (!trial.path) return false;
    RockfallScenario scenario = trial.scenario;
    scenario.ends_at_first_strike = true;
    int hurt = 0;
    for (int run = 0; 2 * hurt < column_runs && 2 * (run - hurt) <= column_runs; ++run) {
        scenario.setup.jitter_seed = static_cast<std::uint64_t>(run);
        const std::vector<Event> events = play(field, scenario).events;
        const auto hurts = [](const Event& event) { return event.fields["damage"].number() > 0; };
        if (std::any_of(events.begin(), events.end(), hurts)) ++hurt;
    }
    return 2 * hurt >= column_runs;
}

std::string why_unhurt(const Playfield& field, const ColumnTrial& trial, int run) {
    if (!trial.hindrance.empty() || !trial.path) return trial.hindrance;
    const Trap& trap = trial.scenario.setup.traps.front();
    Crossings crossings;
    RockfallScenario scenario = trial.scenario;
    scenario.setup.jitter_seed = static_cast<std::uint64_t>(run);
    const RunResult played = play(
        field, scenario, {}, [&](const RockfallSim& sim) { crossings.watch(field, trial.path->route, sim.state()); });
    const auto first = [&](std::string_view type) {
        return std::find_if(played.events.begin(), played.events.end(),
                            [&](const Event& event) { return event.type == type; });
    };
    if (first("troop_struck") != played.events.end()) return "its `casualty_fraction` lets a strike take nothing";
    const auto firing = first("trap_fires");
    if (firing == played.events.end()) return "the column was through before the trap fired";
    std::string reason = why_it_missed(crossings, trap);
    if (!trial.timed || firing->fields["cause"].text() != "mission") return reason;
    return fmt::format("{}: the timer is at {} s, and the column gets there at {} s", reason,
                       decimal(seconds_in(firing->tick), 1), decimal(trial.timed->arrival_s, 0));
}

std::optional<double> timer_that_meets(const Playfield& field, const ColumnTrial& trial) {
    // Boulders take a few seconds to come down, and the column takes six to pass.
    constexpr std::array shifts_s{-2, -1, -3, 0, -4, 1, -6, 2, -8};
    ColumnTrial retimed = trial;
    std::vector<TimedRelease>& timers = retimed.scenario.setup.timers;
    timers.resize(1);
    for (const int shift_s : shifts_s) {
        timers.front().time_s = std::max(std::round(trial.timed.value().arrival_s) + shift_s, 0.0);
        if (hurts_in_half_of_runs(field, retimed)) return timers.front().time_s;
    }
    return std::nullopt;
}

}  // namespace deadfall
