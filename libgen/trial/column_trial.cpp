#include "libgen/trial/column_trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libgen/sim/rockfall/rules.hpp"

namespace deadfall {
namespace {

// Time for knockdowns, a long volley and its last boulder, beyond the march itself.
constexpr double spare_time_s = 90;
// Defenders stand near enough to the cache to keep it, however large its boulders.
constexpr double post_within_m = rockfall_claim_radius_m - 0.5;
// Each departure that is tried against a timer costs a search for its route.
constexpr std::size_t most_departures_tried = 24;

// Who marches, and when they set out.
struct ColumnOrders {
    int owner_id = human_owner;
    std::optional<ColumnPath> path;
    double start_s = 0;
};

std::vector<TroopId> column_ids() {
    std::vector<TroopId> ids;
    for (std::size_t index = 0; index < column_troops; ++index) ids.emplace_back(index);
    return ids;
}

// The corners of the route that lie past `from_m`, short of its end.
std::vector<Vec2> corners_after(const Route& route, double from_m) {
    std::vector<Vec2> corners;
    double walked_m = 0;
    for (std::size_t index = 1; index + 1 < route.points.size(); ++index) {
        walked_m += distance(route.points[index - 1], route.points[index]);
        if (walked_m > from_m) corners.push_back(route.points[index]);
    }
    return corners;
}

void add_column(RockfallScenario& scenario, const TroopKind& kind, const ColumnOrders& orders) {
    const ColumnPath& path = orders.path.value();
    for (const TroopId troop : column_ids()) {
        const double start_m = path.head_m * (1 - static_cast<double>(troop.index()) / (column_troops - 1));
        scenario.setup.troops.push_back({.id = fmt::format("column_{}", troop.index() + 1),
                                         .group = "column",
                                         .owner_id = orders.owner_id,
                                         .kind = kind,
                                         .start = point_along(path.route, start_m)});
        const RockfallOrder march{.command = RockfallCommand::Move,
                                  .to = path.route.points.back(),
                                  .via = corners_after(path.route, start_m),
                                  .planned = true};
        scenario.steps.push_back({.at = ticks_in(orders.start_s), .order = march, .troops = {troop}});
    }
}

Proximity column_in_reach_of(const Trap& trap) { return {.troops = column_ids(), .in_reach_of = trap.id}; }

// The trap's owner must be set, and among `setup.owners` if it is an AI.
ColumnTrial staged(const Playfield& field, RockfallSetup setup, const ColumnOrders& orders) {
    const Trap trap = setup.traps.front();
    const bool human_holder = !owner_in(setup.owners, trap.owner_id).ai;
    ColumnTrial trial{.scenario = {.title = trap.id, .setup = std::move(setup), .ends_when_still = true},
                      .path = orders.path};
    if (!trial.path) {
        trial.hindrance =
            trap.hill_cache ? "no troop can climb its ramp to the cache" : "no troop can enter its kill zone";
        // Its film and log still show where the boulders go.
        trial.scenario.steps = {{.order = {.command = RockfallCommand::TriggerRockfall, .trap_id = trap.id}}};
        trial.scenario.duration = ticks_in(spare_time_s);
        return trial;
    }
    RockfallScenario& scenario = trial.scenario;
    add_column(scenario, field.column_kind(), orders);
    if (trap.trigger == Trigger::Claim) {
        const Vec2 spot = push_spot_of(trap);
        const Vec2 post = lerp(trap.release, spot, std::min(1.0, post_within_m / distance(trap.release, spot)));
        scenario.setup.troops.push_back(
            {.id = "defenders", .owner_id = trap.owner_id, .kind = field.column_kind(), .start = post});
        const RockfallStep roll{.when = column_in_reach_of(trap),
                                .order = {.command = RockfallCommand::RollStones},
                                .troops = {TroopId(column_troops)}};
        if (human_holder) scenario.steps.push_back(roll);
    }
    double busy_s = orders.start_s + trial.path->route.length_m / field.column_kind().speed_m_s;
    for (const TimedRelease& timer : scenario.setup.timers) busy_s = std::max(busy_s, timer.time_s);
    scenario.duration = ticks_in(std::min(busy_s + spare_time_s, longest_run_s));
    return trial;
}

void fire_as_column_enters(ColumnTrial& trial) {
    if (!trial.path) return;
    const Trap& trap = trial.scenario.setup.traps.front();
    trial.scenario.steps.push_back(
        {.when = column_in_reach_of(trap), .order = {.command = RockfallCommand::TriggerRockfall, .trap_id = trap.id}});
}

struct TimedOrders {
    ColumnOrders orders;
    TimedMarch march;
};

// Of the enemies who set out at a known time and have an open way, those who get there nearest to a timer.
std::optional<TimedOrders> march_nearest_to_timer(const Playfield& field, const RockfallSetup& setup,
                                                  const MissionCast& mission) {
    const Trap& trap = setup.traps.front();
    const Owner holder = owner_in(setup.owners, trap.owner_id);
    std::optional<TimedOrders> best;
    double best_gap_s = 0;
    std::size_t tried = 0;
    for (const Departure& departure : mission.departures) {
        if (!departure.time_s || !hostile(owner_in(setup.owners, departure.owner_id), holder)) continue;
        if (++tried > most_departures_tried) break;
        const Mover mover = mover_of(setup.owners, departure.owner_id, departure.moves_as);
        auto path = plan_column_from(field, trap, mover, departure.from);
        if (!path) continue;
        const double marched_m = std::max(nearest_on_route(path->route, trap.target).along_m - path->head_m, 0.0);
        const double arrival_s = *departure.time_s + marched_m / field.column_kind().speed_m_s;
        for (const TimedRelease& timer : setup.timers) {
            if (best && std::abs(timer.time_s - arrival_s) >= best_gap_s) continue;
            best = {{departure.owner_id, path, *departure.time_s}, {departure.name, arrival_s}};
            best_gap_s = std::abs(timer.time_s - arrival_s);
        }
    }
    return best;
}

std::string why_it_cannot_fire(const Trap& trap, const Owner& owner, const MissionCast& mission) {
    if (trap.trigger == Trigger::Scripted) return "it is scripted, and no timer of the mission releases it";
    if (trap.trigger != Trigger::Ai || owner.ai) return {};
    const std::string_view who = owner.id == neutral_owner               ? "is neutral"
                                 : owner.id == mission.owners.front().id ? "is the player"
                                                                         : "is not in the mission";
    return fmt::format("its owner {}, so this `ai` trap fires only by script, and no timer releases it", who);
}

RockfallSetup setup_in(const MissionCast& mission, Trap trap) {
    RockfallSetup setup{.owners = mission.owners};
    for (const TimedRelease& timer : mission.timers) {
        if (timer.trap_id == trap.id && setup.timers.size() < most_scenario_steps) setup.timers.push_back(timer);
    }
    if (trap.trigger == Trigger::Claim && trap.owner_id == neutral_owner) {
        const std::optional<int> defender = mission.likely_defender();
        if (!defender) setup.owners.push_back({.id = setup.owners.back().id + 1, .ai = true});
        trap.owner_id = defender.value_or(setup.owners.back().id);
    }
    setup.traps = {std::move(trap)};
    return setup;
}

}  // namespace

ColumnTrial column_trial(const Playfield& field, const Trap& trap, std::optional<ColumnPath> path) {
    RockfallSetup setup{.traps = {trap}};
    const int holder = trap.owner_id == neutral_owner ? human_owner + 1 : trap.owner_id;
    setup.traps.front().owner_id = holder;
    setup.owners = {{.id = holder, .ai = true}};
    ColumnTrial trial =
        staged(field, std::move(setup), {holder == human_owner ? holder + 1 : human_owner, std::move(path)});
    if (trap.trigger == Trigger::Scripted) fire_as_column_enters(trial);
    return trial;
}

ColumnTrial column_trial(const Playfield& field, const Trap& trap, const MissionCast& mission) {
    RockfallSetup setup = setup_in(mission, trap);
    const bool has_timer = !setup.timers.empty();
    if (const auto timed = has_timer ? march_nearest_to_timer(field, setup, mission) : std::nullopt) {
        ColumnTrial trial = staged(field, std::move(setup), timed->orders);
        trial.timed = timed->march;
        return trial;
    }
    const Owner holder = owner_in(setup.owners, setup.traps.front().owner_id);
    const auto enemy = std::find_if(setup.owners.begin(), setup.owners.end(),
                                    [&](const Owner& owner) { return hostile(owner, holder); });
    const int column_owner = enemy != setup.owners.end() ? enemy->id : human_owner;
    const std::string unable = why_it_cannot_fire(trap, holder, mission);
    std::string hindrance = has_timer ? "" : unable;
    if (enemy == setup.owners.end()) hindrance = "nobody in the mission is an enemy of its owner";

    // Nobody can say when the column comes, so a timer is taken to be set right.
    setup.timers.clear();
    ColumnTrial trial = staged(field, std::move(setup), {column_owner, plan_column(field, trap)});
    if (has_timer && !unable.empty()) fire_as_column_enters(trial);
    if (trial.hindrance.empty()) trial.hindrance = std::move(hindrance);
    return trial;
}

}  // namespace deadfall
