#include "libgen/dungeon/link_faults.hpp"

#include <set>

namespace deadfall {
namespace {

std::vector<DropFault> drop_faults(const Dungeon& dungeon) {
    std::vector<DropFault> faults;
    if (dungeon.drops.empty()) return faults;
    std::set<Square> barred;
    for (const Lock& lock : dungeon.locks) barred.insert(lock.door);
    for (const SpecialDoor& door : dungeon.doors) {
        if (door.kind != DoorKind::Secret) barred.insert(door.at);
    }
    const auto fault_of = [&](Square at) {
        if (!dungeon.contains(at)) return DropFault::Unread;
        if (dungeon.tile(at) != Tile::Room && dungeon.tile(at) != Tile::Corridor) return DropFault::NotOnFloor;
        if (!is_open(dungeon.tile(below(at)))) return DropFault::OverRock;
        const bool in_door = dungeon.tile(below(at)) == Tile::Door && barred.contains(below(at));
        return in_door ? DropFault::OverBarredDoor : DropFault::None;
    };
    for (const Drop& drop : dungeon.drops) faults.push_back(fault_of(drop.at));
    return faults;
}

std::vector<DoorFault> door_faults(const Dungeon& dungeon) {
    std::set<Square> taken;
    const auto fault_of = [&](const SpecialDoor& door) {
        if (!dungeon.contains(door.at)) return DoorFault::Unread;
        if (dungeon.tile(door.at) != Tile::Door) return DoorFault::NotOnDoor;
        if (!taken.insert(door.at).second) return DoorFault::Repeated;
        const bool beside = side_towards(door.at, door.from) != no_side && is_open(dungeon.tile(door.from));
        if (door.kind == DoorKind::Secret) return DoorFault::None;
        if (!beside) return DoorFault::FromNotBeside;
        return std::ranges::count(dungeon.drops, door.from, &Drop::at) > 0 ? DoorFault::FromOverDrop : DoorFault::None;
    };
    std::vector<DoorFault> faults;
    faults.reserve(dungeon.doors.size());
    for (const SpecialDoor& door : dungeon.doors) faults.push_back(fault_of(door));
    return faults;
}

}  // namespace

LinkFaults link_faults(const Dungeon& dungeon) {
    return {duct_faults(dungeon), stairs_faults(dungeon), drop_faults(dungeon), door_faults(dungeon)};
}

}  // namespace deadfall
