#include "libgen/battlefield/mission.hpp"
#include "libgen/battlefield/navigation/navigation.hpp"

namespace deadfall {

Deployment deployment_of(const Mission& mission, const MapFrame& frame) {
    Deployment deployment;
    for (const MissionOwner& owner : mission.owners) {
        for (const MissionBuilding& building : owner.buildings) {
            if (building.kind == nullptr) continue;
            Structure& added = deployment.buildings.emplace_back();
            added.pointer = building.pointer;
            added.type = building.kind->name;
            added.kind = building.kind;
            added.at = frame.to_world(building.position.at);
            added.player_id = owner.owner_id;
            added.team_id = owner.team_id;
        }
        for (const MissionTroops& troops : owner.troops) {
            deployment.troop_starts.push_back(frame.to_world(troops.position.at));
        }
        for (const Wave& wave : owner.waves) {
            for (const MissionPoint& entry : wave.entry_points)
                deployment.troop_starts.push_back(frame.to_world(entry.at));
        }
    }
    return deployment;
}

}  // namespace deadfall
