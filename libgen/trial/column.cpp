#include "libgen/trial/column.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "libgen/core/text.hpp"
#include "libgen/sim/rockfall/play.hpp"
#include "libgen/trial/column_trial.hpp"

namespace deadfall {
namespace {

// The point of a route nearest to a place.
struct Abreast {
    double along_m = 0;
    double off_m = std::numeric_limits<double>::max();
};

Abreast abreast_of(const Route& route, Vec2 place) {
    Abreast nearest{0, distance(place, route.points.front())};
    double walked_m = 0;
    for (std::size_t index = 1; index < route.points.size(); ++index) {
        const Vec2 from = route.points[index - 1];
        const Vec2 to = route.points[index];
        const double share = share_along(place, from, to);
        const double off_m = distance(place, lerp(from, to, share));
        if (off_m < nearest.off_m) nearest = {walked_m + share * distance(from, to), off_m};
        walked_m += distance(from, to);
    }
    return nearest;
}

// Where boulders that could strike were, each time that they lay across the column's way or abreast of it.
struct Crossings {
    bool ahead = false;
    bool among = false;
    bool behind = false;
    bool beside = false;
    std::optional<double> nearest_m;  // to the column's way

    [[nodiscard]] bool any() const { return ahead || among || behind; }

    void watch(const Ground& ground, const Route& route, const RockfallState& state) {
        const double head_m = abreast_of(route, state.troops.front().at).along_m;
        const double tail_m = abreast_of(route, state.troops[column_troops - 1].at).along_m;
        for (const BoulderState& boulder : state.boulders) {
            const Vec2 at = level(boulder.body.position);
            if (!can_strike(boulder.body, ground.field.height_at(at))) continue;
            const Abreast place = abreast_of(route, at);
            nearest_m = std::min(place.off_m, nearest_m.value_or(place.off_m));
            const bool in_the_way = place.off_m <= boulder.body.radius_m + rockfall_troop_reach_m;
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

ColumnLoss loss_in(const Ground& ground, const ColumnTrial& trial, int runs) {
    if (!trial.path || runs < 1) return {.unhurt_runs = runs};
    RockfallScenario scenario = trial.scenario;
    ColumnLoss loss{.least = 1};
    for (int run = 0; run < runs; ++run) {
        scenario.setup.jitter_seed = static_cast<std::uint64_t>(run);
        double damage = 0;
        for (const Event& event : play(ground, scenario).events) {
            damage += event.fields["damage"].number();
            if (event.type == "soldiers_die") loss.soldiers_killed += event.fields["count"].number();
        }
        const double share = damage / (column_troops * swordsmen.health);
        if (damage == 0 && loss.unhurt_runs++ == 0) loss.first_unhurt_run = run;
        loss.mean += share;
        loss.least = std::min(loss.least, share);
        loss.most = std::max(loss.most, share);
    }
    loss.mean /= runs;
    loss.soldiers_killed /= runs;
    return loss;
}

std::string why_unhurt(const Ground& ground, const ColumnTrial& trial, int run) {
    if (!trial.hindrance.empty() || !trial.path) return trial.hindrance;
    const Trap& trap = trial.scenario.setup.traps.front();
    Crossings crossings;
    RockfallScenario scenario = trial.scenario;
    scenario.setup.jitter_seed = static_cast<std::uint64_t>(run);
    const RunResult played = play(
        ground, scenario, {}, [&](const RockfallSim& sim) { crossings.watch(ground, trial.path->route, sim.state()); });
    const auto first = [&](std::string_view type) {
        return std::find_if(played.events.begin(), played.events.end(),
                            [&](const Event& event) { return event.type == type; });
    };
    if (first("troop_struck") != played.events.end()) return "its `casualty_fraction` lets a strike take nothing";
    const auto firing = first("trap_fires");
    if (firing == played.events.end()) return "the column was through before the trap fired";
    std::string reason = why_it_missed(crossings, trap);
    if (firing->fields["cause"].text() != "mission" || !crossings.any()) return reason;
    const double arrival_s =
        (abreast_of(trial.path->route, trap.target).along_m - trial.path->head_m) / swordsmen.speed_m_s;
    return fmt::format("{}: the timer is at {} s, and the column gets there at {} s", reason,
                       decimal(seconds_in(firing->tick), 1), decimal(std::max(arrival_s, 0.0), 0));
}

ColumnLoss column_loss(const Ground& ground, const Trap& trap, int runs) {
    return loss_in(ground, column_trial(trap, plan_column(ground, trap)), runs);
}

}  // namespace deadfall
