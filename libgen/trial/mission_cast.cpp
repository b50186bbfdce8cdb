#include "libgen/trial/mission_cast.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "libgen/core/text.hpp"
#include "libgen/sim/rockfall/rules.hpp"

namespace deadfall {
namespace {

// Where the mission, or else its map, first puts anything of this owner.
std::optional<Vec2> start_of(const Match& match, int owner_id) {
    for (const PlacedTroops::Origin origin : {PlacedTroops::Origin::StartingUnit, PlacedTroops::Origin::Spawn}) {
        for (const PlacedTroops& troops : match.forces) {
            if (troops.owner_id == owner_id && troops.origin == origin) return troops.start;
        }
    }
    for (const Structure& building : match.structures) {
        if (building.player_id == owner_id) return building.at;
    }
    return std::nullopt;
}

std::vector<Departure> departures_of(const Match& match) {
    std::vector<Departure> departures;
    for (const MissionOwner& owner : match.mission->owners) {
        const std::optional<Vec2> start = start_of(match, owner.owner_id);
        if (!start) continue;
        // An AI that has waves attacks with those, and keeps its first troops at home.
        departures.push_back(
            {.owner_id = owner.owner_id,
             .name = owner.is_ai ? fmt::format("player {}'s start", owner.owner_id) : "the player's start",
             .from = *start,
             .time_s = owner.waves.empty() ? std::optional(0.0) : std::nullopt});
    }
    std::set<std::tuple<const Wave*, std::string_view, TroopClass>> listed;
    for (const PlacedTroops& troops : match.forces) {
        if (troops.wave == nullptr || !troops.start) continue;
        const Wave& wave = *troops.wave;
        const TroopClass moves_as = match.mover_of(troops).troop;
        if (!listed.emplace(&wave, troops.pointer, moves_as).second) continue;
        const bool by_the_clock = !wave.after_previous && wave.checkpoint.empty();
        departures.push_back({.owner_id = troops.owner_id,
                              .name = "the wave at " + wave.pointer,
                              .from = *troops.start,
                              .time_s = by_the_clock ? std::optional(wave.timing_s) : std::nullopt,
                              .moves_as = moves_as,
                              .wave_target = match.target_of(wave),
                              .is_wave = true});
    }
    return departures;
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

MissionCast cast_of(const Match& match) {
    const Mission& mission = *match.mission;
    const BattlefieldMap& map = match.battlefield.map;
    MissionCast cast{
        .departures = departures_of(match), .goals = goals_of(match.objectives, map), .buildings = match.structures};
    for (const MissionOwner& owner : mission.owners) {
        cast.owners.push_back({owner.owner_id, owner.team_id, owner.is_ai});
    }
    for (const TrapRelease& release : mission.releases) {
        if (release.time_s) cast.timers.push_back({*release.time_s, release.trap_id});
    }
    if (mission.convoy) {
        for (const ConvoyPoint& point : mission.convoy->route) {
            cast.convoy_route.push_back(map.frame.to_world(point.position.at));
        }
    }
    return cast;
}

}  // namespace deadfall
