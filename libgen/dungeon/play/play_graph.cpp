#include "libgen/dungeon/play/play_graph.hpp"

namespace deadfall {

std::vector<PlayZoneId> PlayGraph::goal_zones() const {
    std::vector<PlayZoneId> goals;
    for (std::size_t zone = 0; zone < zones.size(); ++zone) {
        if (zones[zone].goal) goals.emplace_back(zone);
    }
    return goals;
}

PlayZoneId PlayGraph::add_zone() {
    zones.emplace_back();
    return PlayZoneId(zones.size() - 1);
}

KeyId PlayGraph::add_key(PlayZoneId room, std::string id, bool used_up) {
    const PlayZoneId square = add_zone();
    add_way(room, square);
    keys.push_back({.id = std::move(id), .used_up = used_up});
    return (*this)[square].keys.emplace_back(keys.size() - 1);
}

void PlayGraph::add_goal(PlayZoneId room) {
    const PlayZoneId square = add_zone();
    add_way(room, square);
    (*this)[square].goal = true;
}

LeverId PlayGraph::add_lever(PlayZoneId room, std::string id) {
    levers.push_back({.id = std::move(id)});
    return (*this)[room].levers.emplace_back(levers.size() - 1);
}

void PlayGraph::add_way(PlayZoneId from, PlayZoneId to, const PlayBarrier& barrier, LinkKind kind, std::size_t index) {
    if (!barrier.locks.empty() || barrier.door) {
        const PlayZoneId door = add_zone();
        for (const Lock& lock : barrier.locks) {
            (*this)[door].locks.emplace_back(locks.size());
            locks.push_back(lock);
        }
        if (barrier.door) {
            (*this)[door].door = SpecialDoorId(doors.size());
            doors.push_back({.kind = *barrier.door});
        }
        links.push_back({from, door});
        links.push_back({door, from});
        from = door;
        if (kind == LinkKind::Walk) index = 1;
    }
    links.push_back({from, to, kind, index});
    if (kind == LinkKind::Drop || barrier.door == DoorKind::OneWay) return;
    links.push_back({to, from, kind, index, barrier.door == DoorKind::Shortcut});
}

}  // namespace deadfall
