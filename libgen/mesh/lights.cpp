#include "libgen/mesh/lights.hpp"

#include <algorithm>
#include <set>

#include "libgen/core/steps.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"

namespace deadfall {
namespace {

constexpr int room_pitch_squares = 3;
constexpr int corridor_pitch_squares = 4;
constexpr double lowest_light_m = party_standing.height_m + 0.1;
constexpr Vec3 light_size_m{0.6, 0.8, 0.6};

}  // namespace

std::vector<LightPlace> light_places(const Dungeon& dungeon, const Rooms& rooms, const ShellPlan& plan) {
    std::set<Square> behind_furniture;
    for (const Furniture& piece : dungeon.furniture) {
        if (piece.size_m.y >= party_standing.height_m) behind_furniture.insert(piece.at);
    }
    const auto has_bare_wall = [&](Square square, std::size_t side) {
        return !plan.is_hollow(dungeon, square + four_steps[side]) && !behind_furniture.contains(square);
    };
    std::vector<LightPlace> places;
    // A square has one light at most, on the first of its walls that `suits`.
    const auto light = [&](Square square, const auto& suits) {
        for (std::size_t side = 0; side < four_steps.size(); ++side) {
            if (!suits(side % 2 == 0 ? square.z : square.x) || !has_bare_wall(square, side)) continue;
            places.push_back({square, side});
            return true;
        }
        return false;
    };
    for (std::size_t index = 0; index < rooms.list.size(); ++index) {
        const std::span<const Square> squares = rooms.squares_of(RoomId(index));
        const std::size_t before = places.size();
        for (const Square square : squares) light(square, [](int along) { return along % room_pitch_squares == 1; });
        for (std::size_t at = 0; at < squares.size() && places.size() == before; ++at) {
            light(squares[at], [](int /*along*/) { return true; });
        }
        if (places.size() == before) places.push_back({squares[squares.size() / 2]});
    }
    for_each_square(dungeon, [&](Square square) {
        if (dungeon.tile(square) != Tile::Corridor) return;
        light(square, [](int along) { return along % corridor_pitch_squares == 1; });
    });
    return places;
}

void add_light(const Dungeon& dungeon, LightPlace place, double recess_m, NodeId parent, SceneBuilder& builder) {
    const ShellSizes sizes = shell_sizes(dungeon);
    const Vec3 middle = dungeon.centre_m(place.square);
    const double y = std::min(lowest_light_m + light_size_m.y, sizes.ceiling_m * 0.9);
    const std::string name = "light_" + square_name(place.square);
    Json extras = Json::object({{"marker", "light"}, {"square", square_json(place.square)}});
    if (!place.wall) {
        builder.add_node(parent, name, middle + Vec3{0, y, 0}, Solid::No, std::move(extras));
        return;
    }
    const Vec2 back = offset_of(four_steps[*place.wall]);
    const auto from_wall = [&](double gap_m, double up_m) {
        return middle + at_height(back * (sizes.square_m / 2 - gap_m), up_m);
    };
    extras.set("facing", facing_names[(*place.wall + 2) % four_steps.size()]);
    const double reach_m = std::min(light_size_m.z, sizes.square_m / 4);
    const NodeId marker = builder.add_node(parent, name, from_wall(reach_m, y), Solid::No, std::move(extras));
    const KitPiece* piece = builder.draw_piece("light", middle);
    if (piece == nullptr || y < lowest_light_m + light_size_m.y / 4) return;
    Placement placement =
        placed_within(*piece->model, {{}, {light_size_m.x, y - lowest_light_m, reach_m}, along_for_front(-back)});
    placement.origin = from_wall(piece->model->size.z * placement.scale.z / 2 - recess_m, lowest_light_m);
    builder.add_instance(marker, "light", piece->model, Paint::Iron, placement, "kit_" + name);
}

}  // namespace deadfall
