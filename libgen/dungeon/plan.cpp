#include "libgen/dungeon/plan.hpp"

#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/walk/standing.hpp"
#include "libgen/dungeon/walk/walk_map.hpp"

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

// Whether a member can stand at `place`: in sight of `anchor`, and clear of everything. An ambush keeps off the rungs.
bool is_free_home(const WalkMap& map, const Obstacles& obstacles, const PlannedPack& pack, Vec2 anchor, Vec2 place,
                  double width_m) {
    const Dungeon& dungeon = map.dungeon();
    const auto apart = [&](Vec3 other, double other_width_m) {
        const Vec2 between = place - level(other);
        const double least_m = (width_m + other_width_m) / 2 + elbow_room_m / 2;
        return dot(between, between) >= least_m * least_m;
    };
    const auto clear_of = [&](const PlannedMember& other) { return apart(other.home_m, other.body.width_m); };
    if (pack.ambush.valid() && !apart(dungeon.centre_m(pack.at), party_standing.width_m)) return false;
    if (!std::ranges::all_of(pack.members, clear_of)) return false;
    const Square square = dungeon.square_at(place, pack.at.floor);
    const Tile tile = dungeon.tile(square);
    if (!(pack.room.valid() ? is_room(tile) : is_open(tile)) || map.is_drop(map.index_of(square))) return false;
    return obstacles.is_clear(pack.at.floor, anchor, place, passing_radius_m(width_m));
}

}  // namespace

void place_members(const WalkMap& map, const Rooms& rooms, const Obstacles& obstacles, const Members& members,
                   PlannedPack& pack) {
    const Dungeon& dungeon = map.dungeon();
    const std::vector<Cell>& lattice = home_lattice();
    pack.room = rooms.at(pack.at);
    pack.members.reserve(members.names.size());
    Vec2 anchor;
    auto step = lattice.begin();
    for (const std::string& name : members.names) {
        const Monster* monster = find_monster(dungeon.monsters, name);
        const Body body = monster != nullptr && monster->measured ? monster->body : party_standing;
        // What was no place for the member before is none for another of its width.
        if (pack.members.empty() || pack.members.back().body.width_m != body.width_m) {
            anchor = standing_place(obstacles, pack.at, body.width_m).value_or(level(dungeon.centre_m(pack.at)));
            step = lattice.begin();
        }
        const auto place_at = [&](Cell cell) {
            const double step_m = (body.width_m + elbow_room_m) / 2;
            return anchor + Vec2{cell.x * step_m, cell.z * step_m};
        };
        step = std::find_if(step, lattice.end(), [&](Cell cell) {
            return is_free_home(map, obstacles, pack, anchor, place_at(cell), body.width_m);
        });
        const bool has_room = step != lattice.end();
        const Vec2 home = has_room ? place_at(*step) : anchor;
        pack.members.push_back({name, body, at_height(home, dungeon.floor_y_m(pack.at.floor)), has_room});
    }
}

Plan build_plan(const Dungeon& dungeon) {
    Plan plan{.rooms = find_rooms(dungeon)};
    const Obstacles obstacles(dungeon);
    const WalkMap map(dungeon);
    const auto add_pack = [&](PlannedPack pack, const Members& members) {
        place_members(map, plan.rooms, obstacles, members, pack);
        plan.packs.push_back(std::move(pack));
    };
    for (const Pack& pack : dungeon.packs) add_pack({pack.id, pack.at}, pack.members);
    for (std::size_t index = 0; index < dungeon.ducts.size(); ++index) {
        const Duct& duct = dungeon.ducts[index];
        const std::optional<Square> foot = vent_of(dungeon, duct);
        if (!foot) continue;
        plan.vents.push_back({DuctId(index), *foot, plan.rooms.at(*foot)});
        if (duct.ambush.names.empty()) continue;
        plan.vents.back().ambush = Id<PlannedPack>(plan.packs.size());
        add_pack({.id = duct.id, .at = *foot, .ambush = DuctId(index)}, duct.ambush);
    }
    return plan;
}

}  // namespace deadfall
