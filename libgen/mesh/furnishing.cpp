#include "libgen/mesh/furnishing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libgen/core/steps.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"

namespace deadfall {
namespace {

// Whatever is no higher than this is stepped over.
constexpr double underfoot_m = step_height_m - 0.02;

// Kits draw these lengthwise or crosswise as they please, and nobody can tell their front from their back.
constexpr std::array<std::string_view, 9> kinds_with_no_front{"table",  "bench",       "bunk",  "bed",   "altar",
                                                              "coffin", "sarcophagus", "bones", "rubble"};

Box placeholder_box(const Dungeon& dungeon, const Furniture& piece) {
    const ShellSizes sizes = shell_sizes(dungeon);
    const auto gap = [&](double side_m, double size_m) {
        const bool flush = std::abs(side_m - std::round(side_m / sizes.square_m) * sizes.square_m) < flush_gap_m;
        return flush && size_m > 4 * flush_gap_m ? flush_gap_m : 0;
    };
    Footprint area = dungeon.footprint(piece);
    area.min = area.min + Vec2{gap(area.min.x, piece.size_m.x), gap(area.min.z, piece.size_m.z)};
    area.max = area.max - Vec2{gap(area.max.x, piece.size_m.x), gap(area.max.z, piece.size_m.z)};
    const bool touches_ceiling = std::abs(piece.size_m.y - sizes.ceiling_m) < flush_gap_m;
    return {at_height(lerp(area.min, area.max, 0.5), dungeon.floor_y_m(piece.at.floor)),
            at_height(area.max - area.min, touches_ceiling ? sizes.ceiling_m - flush_gap_m : piece.size_m.y)};
}

// From the piece to the rock on that side of its square, if there is any.
std::optional<double> gap_to_wall_m(const Dungeon& dungeon, const Furniture& piece, std::size_t side) {
    if (is_open(dungeon.tile(piece.at + four_steps[side]))) return std::nullopt;
    const Vec2 way = offset_of(four_steps[side]);
    return (dungeon.square_m - std::abs(dot(level(piece.size_m), way))) / 2 - dot(piece.offset_m, way);
}

// Where the map gives no facing, a piece has its back to the nearest wall, and an oblong one its long side.
std::optional<std::size_t> side_faced(const Dungeon& dungeon, const Furniture& piece) {
    if (piece.facing) return static_cast<std::size_t>(*piece.facing);
    std::optional<std::size_t> faced;
    double least_m = HUGE_VAL;
    for (std::size_t side = 0; side < four_steps.size(); ++side) {
        const std::optional<double> gap_m = gap_to_wall_m(dungeon, piece, side);
        const double depth_m = side % 2 == 0 ? piece.size_m.x : piece.size_m.z;
        if (!gap_m || *gap_m + depth_m >= least_m) continue;
        least_m = *gap_m + depth_m;
        faced = (side + 2) % four_steps.size();
    }
    return faced;
}

Placement furniture_placement(const Dungeon& dungeon, const Furniture& furniture, const KitPiece& piece, Box box) {
    const Model& model = *piece.model;
    const std::optional<std::size_t> faced = side_faced(dungeon, furniture);
    const Vec2 front = offset_of(four_steps[faced.value_or(1)]);
    if (front.x != 0) std::swap(box.size.x, box.size.z);
    box.along = along_for_front(front);
    const double depth_m = box.size.z;
    const bool has_front =
        piece.has_given_front ||
        std::ranges::find(kinds_with_no_front, lower_case(furniture.kind)) == kinds_with_no_front.end();
    if (!furniture.facing || !has_front) box = lying_along(model, box);
    if (piece.stretches) return placed_filling(model, box);
    box.size.y *= model.size.y > 0 ? model.size.y / (model.size.y + model.hung_height) : 1;
    Placement placement = placed_within(model, box);
    placement.origin.y += model.hung_height * placement.scale.y;
    constexpr double against_a_wall_m = 0.3;
    if (faced && gap_to_wall_m(dungeon, furniture, (*faced + 2) % four_steps.size()).value_or(1) < against_a_wall_m) {
        const double own_depth_m = (dot(box.along, front) == 0 ? model.size.z : model.size.x) * placement.scale.z;
        placement.origin = placement.origin - at_height(front * ((depth_m - own_depth_m) / 2), 0);
    }
    return placement;
}

}  // namespace

void add_furniture(const Dungeon& dungeon, std::size_t index, NodeId parent, SceneBuilder& builder) {
    const Furniture& furniture = dungeon.furniture[index];
    Json extras = Json::object({{"furniture", furniture.kind}});
    if (furniture.facing) extras.set("facing", name_of(*furniture.facing));
    Json loot;
    for (const std::string& item : furniture.loot) loot.push(item);
    if (!loot.is_null()) extras.set("loot", loot);
    const Box box = placeholder_box(dungeon, furniture);
    const KitPiece* piece = builder.draw_piece(furniture.kind, box.base);
    const Placement placement =
        piece != nullptr ? furniture_placement(dungeon, furniture, *piece, box) : Placement{box.base};
    const NodeId node = builder.add_node(parent, fmt::format("furniture_{}_{}", name_part(furniture.kind), index),
                                         placement.origin, Solid::Yes, std::move(extras));
    builder.add_own_fields(node, furniture.extra);
    const Paint paint = furniture.kind == "chest" ? Paint::Chest : Paint::Furniture;
    if (piece != nullptr) {
        builder.add_instance(node, furniture.kind, piece->model, paint, placement);
    } else {
        builder.add_box(node, paint, box, Omit::Underside);
    }
}

void add_key_piece(const Dungeon& dungeon, Square at, NodeId marker, SceneBuilder& builder) {
    constexpr double key_m = 0.7;
    (void)builder.add_piece(marker, "key", Paint::Chest, {dungeon.centre_m(at), {key_m, underfoot_m, key_m}},
                            PieceFit::InProportion);
}

void add_lever_piece(const Dungeon& dungeon, Square at, bool is_cramped, NodeId marker, SceneBuilder& builder) {
    const KitPiece* piece = builder.draw_piece("lever", dungeon.centre_m(at));
    if (piece == nullptr) return;
    constexpr double lever_m = 0.6;
    constexpr double lever_height_m = 1.1;
    const auto* const wall =
        std::ranges::find_if(four_steps, [&](Cell step) { return !is_open(dungeon.tile(at + step)); });
    const Vec2 back = offset_of(wall != four_steps.end() ? *wall : four_steps.back());
    // The walker gave a lever no room, so it stands up only where the party can surely go round it.
    const bool stands = !is_cramped && dungeon.square_m >= lever_m + 2 * party_standing.width_m;
    Placement placement = placed_within(
        *piece->model,
        {dungeon.centre_m(at), {lever_m, stands ? lever_height_m : underfoot_m, lever_m}, along_for_front(-back)});
    if (wall != four_steps.end()) {
        placement.origin =
            placement.origin + at_height(back * ((dungeon.square_m - piece->model->size.z * placement.scale.z) / 2), 0);
    }
    builder.add_instance(marker, "lever", piece->model, Paint::Iron, placement);
}

}  // namespace deadfall
