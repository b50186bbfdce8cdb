#include "libgen/battlefield/match.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/io/document.hpp"

namespace deadfall {
namespace {

bool is_told_to_stay(const Json* entry) {
    if (entry == nullptr) return false;
    const auto behaviour = match_choice((*entry)["behavior"].text(), game::behaviours());
    return (*entry)["on_wall"].boolean() || (behaviour && behaviour != "patrol");
}

std::vector<PlacedTroops> spawned_forces(const BattlefieldMap& map) {
    std::vector<PlacedTroops> forces;
    for (const Spawn& spawn : map.spawns) {
        const Json* entry = value_at(map.source, spawn.pointer);
        forces.push_back({.pointer = spawn.pointer,
                          .owner_id = spawn.player_id,
                          .kind = spawn.kind,
                          .at = spawn.at,
                          .holds_post = is_told_to_stay(entry),
                          .on_wall = entry != nullptr && (*entry)["on_wall"].boolean()});
    }
    return forces;
}

std::vector<PlacedTroops> mission_forces(const Mission& mission, const MapFrame& frame) {
    std::vector<PlacedTroops> forces;
    const auto add = [&](PlacedTroops::Origin origin, int owner_id, const UnitType* kind,
                         const MissionPoint& point) -> PlacedTroops& {
        const Vec2 at = frame.to_world(point.at);
        return forces.emplace_back(
            PlacedTroops{origin, point.pointer, owner_id, kind, at, point.misread || !frame.contains(at)});
    };
    const auto add_waves = [&](const std::vector<Wave>& waves, int owner_id) {
        for (const Wave& wave : waves) {
            for (const MissionTroops& troops : wave.troops)
                add(PlacedTroops::Origin::Wave, owner_id, troops.kind, troops.position).wave = &wave;
            if (wave.archetype.empty()) continue;
            // We know of an archetype only whether all its troops can enter forests.
            const UnitType* like = mission.game->unit(wave.archetype == "probe" ? "swordsman" : "spearman");
            add(PlacedTroops::Origin::Wave, owner_id, like, wave.entry_points.front()).wave = &wave;
        }
    };
    for (const MissionOwner& owner : mission.owners) {
        for (const MissionTroops& troops : owner.troops) {
            add(PlacedTroops::Origin::StartingUnit, owner.owner_id, troops.kind, troops.position).holds_post =
                is_told_to_stay(value_at(mission.source, troops.pointer));
        }
        add_waves(owner.waves, owner.owner_id);
    }
    if (mission.convoy) add_waves(mission.convoy->reinforcements, human_owner);
    return forces;
}

Navigation navigation_of(const Battlefield& battlefield, const Mission& mission, const Navigation* maps_own) {
    const Deployment deployment = deployment_of(mission, battlefield.map.frame);
    const bool adds_nothing =
        maps_own != nullptr && deployment.buildings.empty() &&
        std::all_of(deployment.troop_starts.begin(), deployment.troop_starts.end(),
                    [&](Vec2 start) { return maps_own->troops_can_reach({start, fighting_reach_m}); });
    return adds_nothing ? *maps_own : Navigation(battlefield, deployment);
}

}  // namespace

Match::Match(const Battlefield& field)
    : battlefield(field),
      structures(field.map.structures),
      forces(spawned_forces(field.map)),
      objectives(read_skirmish_objectives(field.map.source, *field.map.game)),
      navigation(field) {
    for (const Structure& structure : structures) {
        if (structure.player_id > 0) players[structure.player_id];
    }
    for (const PlacedTroops& force : forces) {
        if (force.owner_id > 0) players[force.owner_id];
    }
    place_forces();
}

Match::Match(const Battlefield& field, const Mission& played, const Navigation* maps_own)
    : battlefield(field),
      mission(&played),
      structures(field.map.structures),
      forces(spawned_forces(field.map)),
      objectives(played.objectives),
      navigation(navigation_of(field, played, maps_own)) {
    for (const MissionOwner& owner : played.owners)
        players[owner.owner_id] = {owner.team_id, owner.is_ai, owner.nation};
    for (Structure& building : deployment_of(played, field.map.frame).buildings)
        structures.push_back(std::move(building));
    for (PlacedTroops& force : mission_forces(played, field.map.frame)) forces.push_back(std::move(force));
    place_forces();
}

bool Match::allied(int one, int other) const {
    const auto first = players.find(one);
    const auto second = players.find(other);
    if (first == players.end() || second == players.end()) return false;
    return one == other || (first->second.team_id > 0 && first->second.team_id == second->second.team_id);
}

bool Match::is_enemy_of(int owner_id, int other) const { return players.contains(other) && !allied(owner_id, other); }

std::vector<int> Match::side_of(int owner_id) const {
    const auto own = players.find(owner_id);
    if (own == players.end()) return {};
    if (own->second.team_id <= 0) return {owner_id};
    std::vector<int> side;
    for (const auto& [id, player] : players) {
        if (player.team_id == own->second.team_id) side.push_back(id);
    }
    return side;
}

Mover Match::mover_of(const PlacedTroops& force) const {
    const auto owner = players.find(force.owner_id);
    return {force.kind != nullptr ? troop_class_of(*force.kind) : TroopClass{}, side_of(force.owner_id),
            owner != players.end() && owner->second.is_ai};
}

void Match::place_forces() {
    const auto hold_to = [](std::size_t count, std::size_t most, std::string_view what) {
        if (count <= most) return;
        throw GroundLimitError(fmt::format("there are {} {}, past the limit of {}", count, what, most), "use fewer",
                               "");
    };
    hold_to(players.size(), limits::match_players, "players");
    const auto barracks =
        std::count_if(structures.begin(), structures.end(), [](const Structure& one) { return one.is_barracks(); });
    hold_to(static_cast<std::size_t>(barracks), limits::match_barracks, "barracks");
    hold_to(objectives.victory.size() + objectives.defeat.size() + objectives.stages.size(), limits::match_conditions,
            "conditions and stages");
    for (PlacedTroops& force : forces) {
        if (force.misplaced) continue;
        const std::optional<Vec2> placed =
            force.origin == PlacedTroops::Origin::Spawn ? navigation.spawn_place(force.at) : force.at;
        if (placed) force.start = navigation.of(mover_of(force)).way_out(*placed);
    }
}

std::vector<Destination> Match::wave_goals() const {
    std::vector<Destination> goals;
    for (const StructureRole role : {StructureRole::Barracks, StructureRole::Building}) {
        for (const Structure& structure : structures) {
            if (structure.player_id != human_owner || structure.kind == nullptr || structure.kind->role != role)
                continue;
            goals.push_back(navigation.surroundings_of(structure));
        }
        if (!goals.empty()) return goals;
    }
    for (const bool only_commanders : {true, false}) {
        for (const PlacedTroops& force : forces) {
            if (force.owner_id != human_owner || force.wave != nullptr) continue;
            if (only_commanders && (force.kind == nullptr || !force.kind->commander)) continue;
            if (force.start) goals.push_back({*force.start, fighting_reach_m});
        }
        if (!goals.empty()) return goals;
    }
    return goals;
}

std::optional<Vec2> Match::target_of(const Wave& wave) const {
    if (mission != nullptr && mission->convoy && !wave.checkpoint.empty()) {
        for (const ConvoyPoint& point : mission->convoy->route) {
            if (point.id == wave.checkpoint) return battlefield.map.frame.to_world(point.position.at);
        }
    }
    const std::vector<Destination> goals = wave_goals();
    if (goals.empty()) return std::nullopt;
    Vec2 sum;
    for (const Destination& goal : goals) sum = sum + goal.at;
    return sum / static_cast<double>(goals.size());
}

int human_owner_in(const BattlefieldMap& map) {
    std::optional<int> lowest;
    const auto take = [&](int owner_id) {
        if (owner_id > 0) lowest = std::min(owner_id, lowest.value_or(owner_id));
    };
    for (const Spawn& spawn : map.spawns) take(spawn.player_id);
    for (const Structure& structure : map.structures) take(structure.player_id);
    return lowest.value_or(human_owner);
}

std::vector<std::vector<const Wave*>> phases_of(const Mission& mission) {
    std::map<std::pair<bool, double>, std::vector<const Wave*>> by_phase_or_timing;
    for (const MissionOwner& owner : mission.owners) {
        for (const Wave& wave : owner.waves) {
            by_phase_or_timing[{wave.phase.has_value(), wave.phase ? *wave.phase : wave.timing_s}].push_back(&wave);
        }
    }
    const auto is_earlier = [](const Wave* one, const Wave* other) { return one->timing_s < other->timing_s; };
    std::vector<std::vector<const Wave*>> phases;
    for (auto& [key, waves] : by_phase_or_timing) {
        std::stable_sort(waves.begin(), waves.end(), is_earlier);
        phases.push_back(std::move(waves));
    }
    std::stable_sort(phases.begin(), phases.end(),
                     [&](const auto& one, const auto& other) { return is_earlier(one.front(), other.front()); });
    return phases;
}

}  // namespace deadfall
