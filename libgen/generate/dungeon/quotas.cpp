#include "libgen/generate/dungeon/quotas.hpp"

#include <algorithm>

#include "libgen/dungeon/metrics.hpp"

namespace deadfall {

std::vector<Quota> quotas_of(const DungeonRecipe& recipe, const Dungeon& dungeon) {
    const Rooms rooms = find_rooms(dungeon);
    double loops = 0;
    double dead_ends = 0;
    for (const FloorStructure& floor : floor_structures(dungeon, rooms)) {
        loops += floor.loops;
        dead_ends += floor.dead_ends;
    }
    const auto halls = static_cast<double>(std::ranges::count_if(
        rooms.list, [&](const auto& room) { return room.square_count >= recipe.stamps.halls.front().squares; }));
    const auto room_count = static_cast<double>(rooms.list.size());
    const int floors = dungeon.floor_count();
    const double scale = recipe.area_scale() * floors;
    return {{"rooms.per_floor", "rooms", recipe.rooms.per_floor * scale, room_count, floors},
            {"rooms.halls", "halls", recipe.rooms.halls * scale, halls, floors},
            {"loops.per_floor", "loops", recipe.loops_per_floor * scale, loops, floors},
            {"rooms.dead_end_share", "dead ends", recipe.rooms.dead_end_share * room_count, dead_ends, floors},
            {"ducts.per_floor", "ducts", recipe.ducts.per_floor * scale, static_cast<double>(dungeon.ducts.size()),
             floors}};
}

}  // namespace deadfall
