#include "libgen/trial/mission_cast.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/core/text.hpp"
#include "libgen/sim/rockfall/rules.hpp"

namespace deadfall {
namespace {

// Where the mission or its map first puts anything of this owner.
std::optional<Vec2> start_of(const MissionOwner& owner, const BattlefieldMap& map, const MissionCast& cast) {
    if (!owner.troops.empty()) return map.frame.to_world(owner.troops.front().position.at);
    for (const Spawn& spawn : map.spawns) {
        if (spawn.player_id == owner.owner_id) return spawn.at;
    }
    for (const Structure& building : cast.buildings) {
        if (building.player_id == owner.owner_id) return building.at;
    }
    return std::nullopt;
}

// A wave marches as one, so it takes a way that is open to all of it.
TroopClass class_of_wave(const Wave& wave) {
    // Every archetype but `probe` adds troops that forests bar.
    TroopClass all{.enters_forests = wave.archetype.empty() || wave.archetype == "probe"};
    for (const MissionTroops& troops : wave.troops) {
        all.enters_forests = all.enters_forests && (troops.kind == nullptr || troops.kind->enters_forests);
    }
    return all;
}

void add_departures(const MissionOwner& owner, const BattlefieldMap& map, MissionCast& cast) {
    if (const auto start = start_of(owner, map, cast)) {
        // An AI that has waves attacks with those, and keeps its first troops at home.
        cast.departures.push_back(
            {.owner_id = owner.owner_id,
             .name = owner.is_ai ? fmt::format("player {}'s start", owner.owner_id) : "the player's start",
             .from = *start,
             .time_s = owner.waves.empty() ? std::optional(0.0) : std::nullopt});
    }
    for (const Wave& wave : owner.waves) {
        const bool by_the_clock = !wave.after_previous && wave.checkpoint.empty();
        // Each entry of the composition takes the next point, so any beyond their number go unused.
        const std::size_t used = wave.archetype.empty() ? wave.troops.size() : wave.entry_points.size();
        for (std::size_t point = 0; point < std::min(used, wave.entry_points.size()); ++point) {
            cast.departures.push_back({.owner_id = owner.owner_id,
                                       .name = "the wave at " + wave.pointer,
                                       .from = map.frame.to_world(wave.entry_points[point].at),
                                       .time_s = by_the_clock ? std::optional(wave.timing_s) : std::nullopt,
                                       .moves_as = class_of_wave(wave),
                                       .is_wave = true});
        }
    }
}

std::vector<PlayerGoal> goals_of(const Objectives& objectives, const BattlefieldMap& map) {
    std::vector<PlayerGoal> goals;
    for (const MatchCondition& stage : objectives.stages) {
        if (stage.type != ConditionType::ReachPosition || !stage.target) continue;
        goals.push_back({"the stage at " + stage.pointer, {map.frame.to_world(*stage.target), stage.target_radius_m}});
    }
    for (const MatchCondition& victory : objectives.victory) {
        const auto zone = std::find_if(map.undead_zones.begin(), map.undead_zones.end(),
                                       [&](const UndeadZone& each) { return each.id == victory.zone_id; });
        if (zone != map.undead_zones.end()) goals.push_back({ticked(zone->id), {zone->centre, zone->radius_m}});
    }
    return goals;
}

}  // namespace

std::optional<int> MissionCast::likely_defender() const {
    for (const Owner& owner : owners) {
        if (owner.ai && hostile(owner, owners.front())) return owner.id;
    }
    return std::nullopt;
}

MissionCast cast_of(const Mission& mission, const BattlefieldMap& map) {
    MissionCast cast{.goals = goals_of(mission.objectives, map), .buildings = map.structures};
    for (const MissionOwner& owner : mission.owners) {
        cast.owners.push_back({owner.owner_id, owner.team_id, owner.is_ai});
    }
    for (const TrapRelease& release : mission.releases) {
        if (release.time_s) cast.timers.push_back({*release.time_s, release.trap_id});
    }
    for (Structure& building : deployment_of(mission, map.frame).buildings)
        cast.buildings.push_back(std::move(building));
    for (const MissionOwner& owner : mission.owners) add_departures(owner, map, cast);
    if (mission.convoy) {
        for (const ConvoyPoint& point : mission.convoy->route) {
            cast.convoy_route.push_back(map.frame.to_world(point.position.at));
        }
    }
    return cast;
}

Playfield playfield_of(const Battlefield& battlefield, const Mission* mission) {
    if (mission == nullptr) return Playfield(battlefield);
    return {battlefield, Navigation(battlefield, deployment_of(*mission, battlefield.map.frame))};
}

}  // namespace deadfall
