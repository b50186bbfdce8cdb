#include "libgen/dungeon/plan.hpp"

#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/walk/standing.hpp"

namespace deadfall {
namespace {

constexpr double elbow_room_m = 0.2;
constexpr int home_rings = 8;

// Places round the origin, nearest first, in steps of half a body.
const std::vector<Cell>& home_lattice() {
    static const std::vector<Cell> lattice = [] {
        std::vector<Cell> cells;
        for (int z = -home_rings; z <= home_rings; ++z) {
            for (int x = -home_rings; x <= home_rings; ++x) cells.push_back({x, z});
        }
        std::stable_sort(cells.begin(), cells.end(),
                         [](Cell a, Cell b) { return a.x * a.x + a.z * a.z < b.x * b.x + b.z * b.z; });
        return cells;
    }();
    return lattice;
}

// The nearest place in sight of the pack's square that is clear of everything. An ambush keeps off the rungs.
Vec2 find_home(const Obstacles& obstacles, const PlannedPack& pack, double width_m) {
    const Vec2 centre = level(obstacles.dungeon().centre_m(pack.at));
    const Vec2 anchor = standing_place(obstacles, pack.at, width_m).value_or(centre);
    const double step_m = (width_m + elbow_room_m) / 2;
    for (const Cell step : home_lattice()) {
        const Vec2 place = anchor + Vec2{step.x * step_m, step.z * step_m};
        const auto apart = [&](Vec2 other, double other_width_m) {
            return distance(place, other) >= (width_m + other_width_m) / 2 + elbow_room_m / 2;
        };
        const auto clear_of = [&](const PlannedMember& other) {
            return apart(level(other.home_m), other.body.width_m);
        };
        if (pack.ambush.valid() && !apart(centre, party_standing.width_m)) continue;
        if (!std::all_of(pack.members.begin(), pack.members.end(), clear_of)) continue;
        const Square square = obstacles.dungeon().square_at(place, pack.at.floor);
        if (pack.room.valid() && !is_room(obstacles.dungeon().tile(square))) continue;
        if (obstacles.is_clear(pack.at.floor, anchor, place, passing_radius_m(width_m))) return place;
    }
    return anchor;
}

void add_pack(Plan& plan, const Obstacles& obstacles, PlannedPack pack, const Members& members) {
    const Dungeon& dungeon = obstacles.dungeon();
    pack.room = plan.rooms.at(pack.at);
    for (const std::string& name : members.names) {
        const Monster* monster = find_monster(dungeon.monsters, name);
        const Body body = monster != nullptr && monster->measured ? monster->body : party_standing;
        const Vec2 home = find_home(obstacles, pack, body.width_m);
        pack.members.push_back({name, body, at_height(home, dungeon.floor_y_m(pack.at.floor))});
    }
    plan.packs.push_back(std::move(pack));
}

}  // namespace

Plan build_plan(const Dungeon& dungeon) {
    Plan plan{.rooms = find_rooms(dungeon)};
    const Obstacles obstacles(dungeon);
    for (const Pack& pack : dungeon.packs) add_pack(plan, obstacles, {pack.id, pack.at}, pack.members);
    for (std::size_t index = 0; index < dungeon.ducts.size(); ++index) {
        const Duct& duct = dungeon.ducts[index];
        const std::optional<Square> foot = vent_of(dungeon, duct);
        if (!foot) continue;
        plan.vents.push_back({DuctId(index), *foot, plan.rooms.at(*foot)});
        if (duct.ambush.names.empty()) continue;
        plan.vents.back().ambush = Id<PlannedPack>(plan.packs.size());
        add_pack(plan, obstacles, {.id = duct.id, .at = *foot, .ambush = DuctId(index)}, duct.ambush);
    }
    return plan;
}

}  // namespace deadfall
