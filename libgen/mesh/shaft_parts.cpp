#include "libgen/mesh/shaft_parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libgen/core/steps.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/link_faults.hpp"
#include "libgen/dungeon/play/passages.hpp"
#include "libgen/mesh/stair_steps.hpp"

namespace deadfall {
namespace {

constexpr double platform_thickness_m = 0.04;

class Shafts {
public:
    Shafts(const Dungeon& dungeon, std::span<const NodeId> floor_nodes, ShellPlan& shell, SceneBuilder& builder)
        : dungeon_(dungeon),
          sizes_(shell_sizes(dungeon)),
          floor_nodes_(floor_nodes),
          shell_(shell),
          builder_(builder) {}

    void add_stairwell(const Stairs& stairs) {
        const NodeId well =
            add_node(stairs.from, "stairwell_" + name_part(stairs.id), {}, Json::object({{"stairs", stairs.id}}));
        const Cell up = four_steps[rising_side(stairs)];
        const std::vector<Cell> cells = flight_cells(stairs);
        for (const Cell cell : cells) {
            hollow(on_floor(cell, stairs.from.floor), well, Well::ToNextFloor);
            hollow(on_floor(cell, stairs.to.floor), well, Well::ToCeiling);
        }
        for (std::size_t index = 0; index < cells.size(); ++index) {
            const Square low = on_floor(cells[index], stairs.from.floor);
            for (const Cell side : four_steps) {
                if (side != up * -1 && (side != up || index + 1 == cells.size())) wall_off(low, side);
                if (side != up && (side != up * -1 || index == 0)) wall_off(above(low), side);
            }
        }
    }

    // Call once every well is in. The steps run on by `wall_depth_m` to meet walls that stand back in the rock.
    void add_flight(const Stairs& stairs, double wall_depth_m) {
        const std::vector<Cell> cells = flight_cells(stairs);
        const std::size_t up = rising_side(stairs);
        const auto reach_m = [&](std::size_t side) {
            const auto has_room = [&](Cell cell) {
                return !shell_.is_hollow(dungeon_, on_floor(cell, stairs.from.floor) + four_steps[side % no_side]);
            };
            return sizes_.square_m / 2 + (std::ranges::all_of(cells, has_room) ? wall_depth_m : 0);
        };
        const double length_m = sizes_.square_m * static_cast<double>(cells.size());
        const Box foot{.base = dungeon_.centre_m(stairs.from), .along = offset_of(four_steps[up])};
        const double middle_m = (sizes_.square_m + length_m) / 2;
        const NodeId node = add_node(
            stairs.from, "stairs_" + name_part(stairs.id), foot.point({middle_m, 0, 0}),
            Json::object({{"stairs", stairs.id}, {"from", square_json(stairs.from)}, {"to", square_json(stairs.to)}}));
        builder_.add_own_fields(node, stairs.extra);
        const double right_m = reach_m(up + 1);
        const double left_m = reach_m(up + 3);
        add_steps(node, foot.part({middle_m, 0, (right_m - left_m) / 2}, {length_m, sizes_.storey_m, left_m + right_m}),
                  builder_);
    }

    void add_drop(const Drop& drop) { shell_.wells[below(drop.at)] = Well::ToNextFloor; }

    // The car waits at the lowest stop. A hatch closes the shaft wherever it passes through a floor that is walked on.
    void add_lift(Cell cell, const std::vector<int>& stops) {
        Json floors;
        for (const int floor : stops) floors.push(floor);
        add_platform("lift", on_floor(cell, stops.front()), moving_gap_m,
                     Json::object({{"floors", floors}, {"storey_m", dungeon_.storey_m}}));
        for (Square at = on_floor(cell, stops.front()); at.floor < stops.back(); at = above(at)) {
            shell_.wells[at] = Well::ToNextFloor;
            if (is_open(dungeon_.tile(above(at)))) add_platform("hatch", above(at), -platform_thickness_m, {});
            if (is_open(dungeon_.tile(at))) continue;
            shell_.owners[at] = add_node(at, "liftwell_" + square_name(at), {}, {});
            for (const Cell side : four_steps) wall_off(at, side);
        }
    }

    // Call last. The shell has no wall where a well meets other air, so one is added wherever that air is no part of
    // it.
    void add_partitions() {
        for (const auto& [well, sides] : walled_) {
            NodeId node;
            for (const Cell side : sides) {
                const auto other = shell_.wells.find(well + side);
                const bool faces_open_square = is_open(dungeon_.tile(well + side));
                if (!faces_open_square && other == shell_.wells.end()) continue;
                if (!node.valid()) node = add_node(well, "partition_" + square_name(well), {}, {});
                const bool both_rise = other != shell_.wells.end() && other->second == Well::ToNextFloor &&
                                       shell_.wells.at(well) == Well::ToNextFloor;
                add_partition(node, well, side, both_rise ? sizes_.storey_m : sizes_.ceiling_m, faces_open_square);
            }
        }
    }

private:
    void wall_off(Square well, Cell side) { walled_[well].push_back(side); }

    NodeId add_node(Square on, const std::string& name, Vec3 origin, Json extras) {
        return builder_.add_node(floor_nodes_[static_cast<std::size_t>(on.floor)], name, origin, Solid::Yes,
                                 std::move(extras));
    }

    void hollow(Square square, NodeId owner, Well well) {
        shell_.owners[square] = owner;
        shell_.wells[square] = well;
    }

    // A neighbouring well adds its own face, so only an open square needs the outer one.
    void add_partition(NodeId node, Square well, Cell side, double top, bool has_outer_face) {
        const Vec2 outwards = offset_of(side);
        const auto at = [&](double across, double y, double inset_m) {
            const Vec2 offset =
                outwards * (sizes_.square_m / 2 - inset_m) + perpendicular(outwards) * (across * sizes_.square_m / 2);
            return dungeon_.centre_m(well) + at_height(offset, y);
        };
        if (has_outer_face)
            builder_.add_polygon(node, Paint::Wall,
                                 std::array{at(1, 0, 0), at(-1, 0, 0), at(-1, top, 0), at(1, top, 0)});
        const double inset = flush_gap_m;
        builder_.add_polygon(node, Paint::Wall,
                             std::array{at(-1, 0, inset), at(1, 0, inset), at(1, top, inset), at(-1, top, inset)});
    }

    void add_platform(std::string_view piece, Square square, double y_m, Json extras) {
        extras.set("moves", piece);
        extras.set("square", square_json(square));
        const Vec3 centre = dungeon_.centre_m(square);
        const NodeId node =
            add_node(square, fmt::format("{}_{}", piece, square_name(square)), centre, std::move(extras));
        const double side_m = sizes_.square_m - 2 * moving_gap_m;
        builder_.add_piece_or_box(node, piece, Paint::Lift,
                                  {centre + Vec3{0, y_m, 0}, {side_m, platform_thickness_m, side_m}});
    }

    const Dungeon& dungeon_;
    ShellSizes sizes_;
    std::span<const NodeId> floor_nodes_;
    ShellPlan& shell_;
    SceneBuilder& builder_;
    std::map<Square, std::vector<Cell>> walled_;  // the sides of each well that must not open
};

}  // namespace

void add_shafts(const Dungeon& dungeon, std::span<const NodeId> floor_nodes, ShellPlan& shell, double wall_depth_m,
                SceneBuilder& builder) {
    Shafts shafts(dungeon, floor_nodes, shell, builder);
    const LinkFaults faults = link_faults(dungeon);
    for (std::size_t index = 0; index < dungeon.stairs.size(); ++index) {
        if (faults.stairs[index].sound()) {
            shafts.add_stairwell(dungeon.stairs[index]);
        } else {
            builder.leave_out("flight", dungeon.stairs[index].id);
        }
    }
    for (std::size_t index = 0; index < dungeon.drops.size(); ++index) {
        const Drop& drop = dungeon.drops[index];
        if (faults.drops[index] == DropFault::None) {
            shafts.add_drop(drop);
        } else {
            builder.leave_out("drop", drop.id);
        }
    }
    std::map<Square, std::vector<int>> lift_stops;  // by the column's square on floor 0
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
        for_each_tile(dungeon.floors[static_cast<std::size_t>(floor)], Tile::Lift,
                      [&](Cell cell) { lift_stops[on_floor(cell, 0)].push_back(floor); });
    }
    for (const auto& [column, stops] : lift_stops) shafts.add_lift(cell_of(column), stops);
    for (std::size_t index = 0; index < dungeon.stairs.size(); ++index) {
        if (faults.stairs[index].sound()) shafts.add_flight(dungeon.stairs[index], wall_depth_m);
    }
    shafts.add_partitions();
}

}  // namespace deadfall
