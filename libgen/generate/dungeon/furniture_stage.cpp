#include <algorithm>
#include <cmath>

#include "libgen/generate/dungeon/draws.hpp"
#include "libgen/generate/dungeon/stages.hpp"

// Nothing here can block the way. A piece along a wall keeps off the line between the centres of squares, and a
// centrepiece has open room on all eight sides. Both keep a whole square away from furniture placed by hand.
namespace deadfall {
namespace {

constexpr int most_pieces_on_a_wall = 4;
constexpr double centrepiece_chance = 0.6;

class RoomFurnisher {
public:
    RoomFurnisher(DungeonSite& site, RoomId id, std::vector<Square>& wall)
        : site_(site),
          id_(id),
          room_(site.rooms[id]),
          recipe_(site.recipe_of(id)),
          rng_(site.stream(Stage::Furniture, site.kept.index_of(room_.first))),
          wall_(wall) {}

    // Against the wall furthest from the way in, so that it is seen from the door.
    void place_chest() {
        const std::span<const Square> squares = site_.rooms.squares_of(id_);
        const auto doorway =
            std::ranges::find_if(squares, [&](Square at) { return site_.is_kept(at, kept_for::doorway); });
        const Cell way_in = cell_of(doorway == squares.end() ? room_.first : *doorway);
        int furthest = -1;
        Square best;
        Side best_side = 0;
        const auto first = static_cast<Side>(rng_.index(4));
        for (Side turn = 0; turn < 4; ++turn) {
            const Side side = (first + turn) % 4;
            find_wall(side);
            if (wall_.empty()) continue;
            const Square middle = wall_[wall_.size() / 2];
            const int steps = steps_between(way_in, cell_of(middle)) + rng_.between(0, 2);
            if (steps <= furthest) continue;
            furthest = steps;
            best = middle;
            best_side = side;
        }
        if (furthest >= 0 && stand_at_wall(recipe_.chest, best, best_side)) draw_loot(site_.dungeon.furniture.back());
    }

    void furnish(const Role& role) {
        if (recipe_.furniture_density == 0) return;
        if (!role.centrepieces.empty() && rng_.chance(centrepiece_chance) && !site_[id_].for_ambush) {
            stand_in_middle(draw_one(role.centrepieces, rng_));
        }
        // The second kind faces the first.
        constexpr std::array<Side, 4> order{0, 2, 1, 3};
        const auto first = static_cast<Side>(rng_.index(4));
        for (std::size_t kind = 0; kind < role.along_walls.size(); ++kind) {
            line_wall(role.along_walls[kind], (first + order[kind % order.size()]) % 4);
        }
    }

private:
    // From a stream of its own, so that a change of loot moves no furniture.
    void draw_loot(Furniture& chest) const {
        Rng rng = site_.stream(Stage::Furniture, site_.kept.index_of(chest.at)).fork(1);
        for (const LootTable& table : site_.recipe.loot) {
            if (!site_.suits(id_, table.depth, table.roles)) continue;
            for (int left = rng.between(table.count.low, table.count.high); left > 0; --left) {
                chest.loot.push_back(table.items[weighted_index(table.weights, rng)]);
            }
        }
    }

    // The clear squares that have the room's outer wall on one side: the last of each row or column.
    void find_wall(Side side) {
        wall_.clear();
        for (int line = 0, lines = site_.lines_to(id_, side); line < lines; ++line) {
            const Square at = site_.edge_square(id_, side, line);
            if (site_.is_clear(at) && !site_.is_kept(at, kept_for::elbow_room)) wall_.push_back(at);
        }
    }

    // Evenly spaced about the middle of the wall.
    void line_wall(const FurnitureKind& kind, Side side) {
        find_wall(side);
        const auto length = static_cast<int>(wall_.size());
        const int count = std::min(draw_count(length * recipe_.furniture_density, rng_), most_pieces_on_a_wall);
        for (int piece = 0; piece < count; ++piece) {
            stand_at_wall(kind, wall_[static_cast<std::size_t>((2 * piece + 1) * length / (2 * count))], side);
        }
    }

    bool stand_at_wall(const FurnitureKind& kind, Square at, Side side) {
        const double square_m = site_.dungeon.square_m;
        if (kind.size_m.z > deepest_wall_furniture_m(square_m) + fit_tolerance_m) return false;
        // Whole millimetres, rounded away from the wall, so that the saved file holds exactly this.
        const double out_m = std::floor((square_m - kind.size_m.z) * 500 + fit_tolerance_m) / 1000;
        const Cell step = four_steps[side];
        return stand(kind, at, {step.x * out_m, step.z * out_m}, opposite(side));
    }

    void stand_in_middle(const FurnitureKind& kind) {
        const Square at =
            on_floor({(room_.min.x + room_.max.x) / 2, (room_.min.z + room_.max.z) / 2}, room_.first.floor);
        if (site_.rooms.grid[at] != id_ || !site_.is_clear(at) || site_.is_kept(at, kept_for::elbow_room)) return;
        if (vent_foot_fault(site_.dungeon, site_.occupancy, at)) return;  // it needs the same open ring as a vent
        stand(kind, at, {}, room_.max.z - room_.min.z > room_.max.x - room_.min.x ? 0 : 1);
    }

    bool stand(const FurnitureKind& kind, Square at, Vec2 offset_m, Side facing) {
        Dungeon& dungeon = site_.dungeon;
        const Vec3 size = kind.size_m;
        if (std::max(size.x, size.z) > dungeon.square_m || size.y > dungeon.ceiling_m) return false;
        site_.put(at, Thing::Kind::Furniture, dungeon.furniture.size());
        dungeon.furniture.push_back({kind.name, at, offset_m, faces_x(facing) ? Vec3{size.z, size.y, size.x} : size,
                                     static_cast<Facing>(facing)});
        return true;
    }

    DungeonSite& site_;
    RoomId id_;
    const Room& room_;
    const FloorRecipe& recipe_;
    Rng rng_;
    std::vector<Square>& wall_;
};

}  // namespace

void place_furniture(DungeonSite& site, std::span<const Square> cleared) {
    struct Holds {
        bool furniture = false;
        int chests = 0;
    };
    std::vector<Holds> holds(site.about.size());
    for (const Furniture& piece : site.dungeon.furniture) {
        const RoomId room = site.rooms.at(piece.at);
        if (!room.valid()) continue;
        holds[room.index()].furniture = true;
        holds[room.index()].chests += piece.kind == site.recipe_of(room).chest.name ? 1 : 0;
    }
    for (const Square at : cleared) {
        if (const RoomId room = site.rooms.at(at); room.valid()) holds[room.index()].furniture = false;
    }
    site.dungeon.furniture.reserve(site.dungeon.furniture.size() + 5 * site.about.size());
    std::vector<Square> wall;
    for (std::size_t index = 0; index < site.about.size(); ++index) {
        const SiteRoom& room = site.about[index];
        RoomFurnisher furnisher(site, RoomId(index), wall);
        const int for_role = room.role != nullptr && !holds[index].furniture ? room.role->chests : 0;
        const int chests = std::max(for_role, room.ways <= 1 && room.place != RoomPlace::Key ? 1 : 0);
        for (int chest = holds[index].chests; chest < chests; ++chest) furnisher.place_chest();
        if (!holds[index].furniture && room.role != nullptr) furnisher.furnish(*room.role);
    }
}

}  // namespace deadfall
