#include "libgen/trial/column_trial.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/battlefield/mission.hpp"
#include "libgen/sim/rockfall/rules.hpp"

namespace deadfall {
namespace {

// Time for knockdowns, a long volley and its last boulder, beyond the march itself.
constexpr double spare_time_s = 90;
// Defenders stand near enough to the cache to keep it, however large its boulders.
constexpr double post_within_m = rockfall_claim_radius_m - 0.5;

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

void add_column(RockfallScenario& scenario, const ColumnPath& path, int owner_id) {
    for (const TroopId troop : column_ids()) {
        const double start_m = path.head_m * (1 - static_cast<double>(troop.index()) / (column_troops - 1));
        scenario.setup.troops.push_back({.id = fmt::format("column_{}", troop.index() + 1),
                                         .group = "column",
                                         .owner_id = owner_id,
                                         .kind = swordsmen,
                                         .start = point_along(path.route, start_m)});
        const RockfallOrder march{.command = RockfallCommand::Move,
                                  .to = path.route.points.back(),
                                  .via = corners_after(path.route, start_m)};
        scenario.steps.push_back({.order = march, .troops = {troop}});
    }
}

Proximity column_in_reach_of(const Trap& trap) { return {.troops = column_ids(), .in_reach_of = trap.id}; }

// The trap's owner must be set, and among `setup.owners` if it is an AI.
ColumnTrial staged(RockfallSetup setup, std::optional<ColumnPath> path, int column_owner) {
    const Trap trap = setup.traps.front();
    const bool human_holder = !owner_in(setup.owners, trap.owner_id).ai;
    ColumnTrial trial{.scenario = {.title = trap.id, .setup = std::move(setup), .ends_when_still = true},
                      .path = std::move(path)};
    if (!trial.path) {
        trial.hindrance =
            trap.hill_cache ? "no troop can climb its ramp to the cache" : "no troop can enter its kill zone";
        // Its film and log still show where the boulders go.
        trial.scenario.steps = {{.order = {.command = RockfallCommand::TriggerRockfall, .trap_id = trap.id}}};
        trial.scenario.duration = ticks_in(spare_time_s);
        return trial;
    }
    RockfallScenario& scenario = trial.scenario;
    add_column(scenario, *trial.path, column_owner);
    if (trap.trigger == Trigger::Claim) {
        const Vec2 spot = push_spot_of(trap);
        const Vec2 post = lerp(trap.release, spot, std::min(1.0, post_within_m / distance(trap.release, spot)));
        scenario.setup.troops.push_back(
            {.id = "defenders", .owner_id = trap.owner_id, .kind = spearmen, .start = post});
        const RockfallStep roll{.when = column_in_reach_of(trap),
                                .order = {.command = RockfallCommand::RollStones},
                                .troops = {TroopId(column_troops)}};
        if (human_holder) scenario.steps.push_back(roll);
    }
    double busy_s = trial.path->route.length_m / swordsmen.speed_m_s;
    for (const TimedRelease& timer : scenario.setup.timers) busy_s = std::max(busy_s, timer.time_s);
    scenario.duration = ticks_in(std::min(busy_s + spare_time_s, longest_run_s));
    return trial;
}

// Where the mission or its map first puts anything of this owner.
std::optional<Vec2> home_of(const BattlefieldMap& map, const Mission& mission, int owner_id) {
    const MissionOwner* owner = mission.owner(owner_id);
    if (const Json* setup = owner != nullptr ? value_at(mission.source, owner->pointer) : nullptr) {
        const Json& position = (*setup)["starting_units"].at(0)["position"];
        if (position.is_object()) return map.frame.to_world({position["x"].number(), position["z"].number()});
    }
    for (const Spawn& spawn : map.spawns) {
        if (spawn.player_id == owner_id) return spawn.at;
    }
    for (const Structure& structure : map.structures) {
        if (structure.player_id == owner_id) return structure.at;
    }
    return std::nullopt;
}

// Of two traps with one id, a script reaches only the first.
std::vector<TimedRelease> timers_for(const Battlefield& battlefield, std::size_t index, const Mission& mission) {
    const std::string& id = battlefield.traps[index].id;
    const auto namesake = [&](const Trap& trap) { return trap.id == id; };
    std::vector<TimedRelease> timers;
    if (&*std::find_if(battlefield.traps.begin(), battlefield.traps.end(), namesake) != &battlefield.traps[index]) {
        return timers;
    }
    for (const TrapRelease& release : mission.releases) {
        const bool fires = release.trap_id == id && release.time_s && timers.size() < most_scenario_steps;
        if (fires) timers.push_back({*release.time_s, id});
    }
    return timers;
}

// The first AI that is the player's enemy. One is added if the mission has none.
int likely_claimant(std::vector<Owner>& owners) {
    const Owner player = owner_in(owners, human_owner);
    for (const Owner& owner : owners) {
        if (owner.ai && hostile(owner, player)) return owner.id;
    }
    return owners.emplace_back(Owner{.id = owners.back().id + 1, .ai = true}).id;
}

std::string why_it_cannot_fire(const Trap& trap, const Owner& owner, const Mission& mission) {
    if (trap.trigger == Trigger::Scripted) return "it is scripted, and no timer of the mission releases it";
    if (trap.trigger != Trigger::Ai || owner.ai) return {};
    const std::string_view who = owner.id == neutral_owner            ? "is neutral"
                                 : mission.owner(owner.id) != nullptr ? "is the player"
                                                                      : "is not in the mission";
    return fmt::format("its owner {}, so this `ai` trap fires only by script, and no timer releases it", who);
}

}  // namespace

ColumnTrial column_trial(const Trap& trap, std::optional<ColumnPath> path) {
    RockfallSetup setup{.traps = {trap}};
    const int holder = trap.owner_id == neutral_owner ? human_owner + 1 : trap.owner_id;
    setup.traps.front().owner_id = holder;
    setup.owners = {{.id = holder, .ai = true}};
    ColumnTrial trial = staged(std::move(setup), std::move(path), holder == human_owner ? holder + 1 : human_owner);
    if (trial.path && trap.trigger == Trigger::Scripted) {
        trial.scenario.steps.push_back({.when = column_in_reach_of(trap),
                                        .order = {.command = RockfallCommand::TriggerRockfall, .trap_id = trap.id}});
    }
    return trial;
}

ColumnTrial column_trial(const Battlefield& battlefield, std::size_t trap_index, const Mission& mission) {
    Trap trap = battlefield.traps[trap_index];
    RockfallSetup setup{.timers = timers_for(battlefield, trap_index, mission)};
    for (const MissionOwner& owner : mission.owners) {
        setup.owners.push_back({owner.owner_id, owner.team_id, owner.is_ai});
    }
    if (trap.trigger == Trigger::Claim && trap.owner_id == neutral_owner) trap.owner_id = likely_claimant(setup.owners);
    setup.traps = {trap};

    const Owner holder = owner_in(setup.owners, trap.owner_id);
    const auto enemy = std::find_if(setup.owners.begin(), setup.owners.end(),
                                    [&](const Owner& owner) { return hostile(owner, holder); });
    const int column_owner = enemy != setup.owners.end() ? enemy->id : human_owner;
    std::string hindrance = setup.timers.empty() ? why_it_cannot_fire(trap, holder, mission) : "";
    if (enemy == setup.owners.end()) hindrance = "nobody in the mission is an enemy of its owner";

    std::optional<ColumnPath> path;
    const auto home = setup.timers.empty() ? std::nullopt : home_of(battlefield.map, mission, column_owner);
    if (home) path = plan_column_from(battlefield.ground, trap, *home);
    if (!path) path = plan_column(battlefield.ground, trap);
    ColumnTrial trial = staged(std::move(setup), std::move(path), column_owner);
    if (trial.hindrance.empty()) trial.hindrance = std::move(hindrance);
    return trial;
}

}  // namespace deadfall
