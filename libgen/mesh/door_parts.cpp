#include "libgen/mesh/door_parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numbers>
#include <set>

#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/play/passages.hpp"
#include "libgen/dungeon/stairs.hpp"

namespace deadfall {
namespace {

constexpr double leaf_thickness_m = 0.1;
constexpr double frame_thickness_m = 0.3;
constexpr double usual_opening_width_m = 1.8;
constexpr double usual_opening_height_m = 2.5;
constexpr double thinnest_frame_m = 0.08;

// A wall across a door's square, with an opening for one leaf.
struct Doorway {
    Box wall;
    double opening_width_m = usual_opening_width_m;
};

Vec2 direction_of(Cell step) { return {static_cast<double>(step.x), static_cast<double>(step.z)}; }

class Doors {
public:
    Doors(const Dungeon& dungeon, SceneBuilder& builder)
        : dungeon_(dungeon), sizes_(shell_sizes(dungeon)), builder_(builder) {
        for (const Stairs& stairs : dungeon.stairs) {
            const std::size_t side = rising_side(stairs);
            if (side == no_side) continue;
            stair_mouths_.insert({stairs.from, side});
            stair_mouths_.insert({stairs.to, (side + 2) % four_steps.size()});
        }
        for (const Lock& lock : dungeon.locks) describe(lock);
        for (const SpecialDoor& door : dungeon.doors) {
            Json& extras = extras_[door.at];
            extras.set("kind", name_of(door.kind));
            if (door.kind == DoorKind::Secret) secret_.insert(door.at);
            if (door.kind != DoorKind::Secret && dungeon.contains(door.from))
                extras.set("from", square_json(door.from));
        }
    }

    void add(Square square, NodeId floor_node) {
        const std::string place = fmt::format("{}_{}_{}", square.x, square.floor, square.z);
        Json extras = extras_[square];
        extras.set("moves", "door");
        extras.set("square", square_json(square));
        const Vec3 centre = dungeon_.centre_m(square);
        const NodeId door = builder_.add_node(floor_node, "door_" + place, centre, Solid::Yes, std::move(extras));
        if (secret_.contains(square)) {
            // It fills its square, so from every side it stands flush with the wall that it is part of.
            const double side_m = sizes_.square_m - 2 * flush_gap_m;
            const Box block{centre + Vec3{0, flush_gap_m, 0}, {side_m, sizes_.ceiling_m - 2 * flush_gap_m, side_m}};
            return builder_.add_piece_or_box(door, "secret_door", Paint::Wall, block);
        }
        const NodeId frame = builder_.add_node(floor_node, "frame_" + place, centre, Solid::Yes,
                                               Json::object({{"square", square_json(square)}}));
        for (const Doorway& doorway : doorways_of(square)) add_doorway(doorway, door, frame);
    }

private:
    void describe(const Lock& lock) {
        Json& extras = extras_[lock.door];
        if (lock.has_lever()) {
            extras.set("lever", lock.lever);
            extras.set("open_when", name_of(lock.open_when));
        } else {
            extras.set("key", lock.key);
        }
        if (lock.optional) extras.set("optional", true);
    }

    [[nodiscard]] bool leads_on(Square square, std::size_t side) const {
        return is_open(dungeon_.tile(square + four_steps[side])) || stair_mouths_.contains({square, side});
    }

    // Whether the door is one of a row, towards `side` and away from it, that stands between two walls with the same
    // open ground before and behind all of it. Such a row is one wide doorway.
    [[nodiscard]] bool is_in_wide_doorway(Square square, std::size_t side) const {
        const Cell step = four_steps[side];
        const Cell across = four_steps[(side + 1) % four_steps.size()];
        const auto is_floor = [&](Square at) { return is_open(dungeon_.tile(at)) && dungeon_.tile(at) != Tile::Door; };
        for (const Cell way : {step, step * -1}) {
            Square at = square;
            for (; dungeon_.tile(at) == Tile::Door; at = at + way) {
                if (!is_floor(at + across) || !is_floor(at + across * -1)) return false;
            }
            if (is_open(dungeon_.tile(at))) return false;
        }
        return true;
    }

    [[nodiscard]] Box wall_at(Square square, Vec2 offset_m, Vec2 along, double span_m) const {
        return {dungeon_.centre_m(square) + at_height(offset_m, 0), {span_m, sizes_.ceiling_m, thickness_m()}, along};
    }

    [[nodiscard]] double thickness_m() const { return std::min(frame_thickness_m, sizes_.square_m / 5); }

    // Between them they part every open side of the square from every other.
    [[nodiscard]] std::vector<Doorway> doorways_of(Square square) const {
        std::vector<std::size_t> open;
        for (std::size_t side = 0; side < four_steps.size(); ++side) {
            if (leads_on(square, side)) open.push_back(side);
        }
        for (const std::size_t side : {0U, 1U}) {
            if ((leads_on(square, side) || leads_on(square, side + 2)) && !is_in_wide_doorway(square, side)) continue;
            return {{wall_at(square, {}, direction_of(four_steps[side]), sizes_.square_m)}};
        }
        if (open.size() == 2) {
            // At a corner it stands on the diagonal, and runs on until both its faces meet the walls.
            const Vec2 along = normalized(direction_of(four_steps[open[0]] + four_steps[open[1]]));
            return {{wall_at(square, {}, along, sizes_.square_m * std::numbers::sqrt2 + thickness_m())}};
        }
        // At a junction each side but one has a door. These stand where furniture next door may leave only a narrow
        // way in, so they open as wide as they can.
        const std::size_t first = leads_on(square, 0) && leads_on(square, 2) ? 0 : 1;
        const auto at_side = [&](std::size_t side, double span_m) {
            const Vec2 outwards = direction_of(four_steps[side]);
            const Vec2 offset_m = outwards * ((sizes_.square_m - thickness_m()) / 2 - flush_gap_m);
            return Doorway{wall_at(square, offset_m, perpendicular(outwards), span_m), span_m};
        };
        std::vector<Doorway> doorways{at_side(first, sizes_.square_m), at_side(first + 2, sizes_.square_m)};
        if (open.size() == four_steps.size()) {
            doorways.push_back(at_side(first + 1, sizes_.square_m - 2 * (thickness_m() + flush_gap_m)));
        }
        return doorways;
    }

    void add_doorway(const Doorway& doorway, NodeId door, NodeId frame) {
        const Box& wall = doorway.wall;
        const double rim_m = std::min({thinnest_frame_m, wall.size.x / 8, wall.size.y / 8});
        const double jamb = std::min(doorway.opening_width_m / 2, wall.size.x / 2 - rim_m);
        const double head = std::min(usual_opening_height_m, wall.size.y - rim_m);
        const double end = wall.size.x / 2;
        const double top = wall.size.y;
        // The two faces are alike but for a half turn. The ends and the top lie against the shell, and are left out.
        for (const double turn : {1.0, -1.0}) {
            const auto at = [&](double x, double y, double z = 1) {
                return wall.point({x * turn, y, z * turn * wall.size.z / 2});
            };
            const auto face = [&](double left, double right, double low) {
                builder_.add_polygon(frame, Paint::Stone,
                                     std::array{at(left, low), at(right, low), at(right, top), at(left, top)});
            };
            face(-end, -jamb, 0);
            face(-jamb, jamb, head);
            face(jamb, end, 0);
            builder_.add_polygon(frame, Paint::Stone,
                                 std::array{at(jamb, 0, -1), at(jamb, 0), at(jamb, head), at(jamb, head, -1)});
        }
        const auto overhead = [&](double x, double z) { return wall.point({x * jamb, head, z * wall.size.z / 2}); };
        builder_.add_polygon(frame, Paint::Stone,
                             std::array{overhead(-1, -1), overhead(1, -1), overhead(1, 1), overhead(-1, 1)});
        const Vec3 leaf{2 * (jamb - moving_gap_m), head - 2 * moving_gap_m,
                        std::min(leaf_thickness_m, wall.size.z / 2)};
        builder_.add_piece_or_box(door, "door", Paint::Door, wall.part({0, moving_gap_m, 0}, leaf));
    }

    const Dungeon& dungeon_;
    ShellSizes sizes_;
    SceneBuilder& builder_;
    std::set<std::pair<Square, std::size_t>> stair_mouths_;  // a square, and the side of it that a flight leaves from
    std::map<Square, Json> extras_;
    std::set<Square> secret_;
};

}  // namespace

void add_doors(const Dungeon& dungeon, std::span<const NodeId> floor_nodes, SceneBuilder& builder) {
    Doors doors(dungeon, builder);
    for (std::size_t floor = 0; floor < dungeon.floors.size(); ++floor) {
        for_each_tile(dungeon.floors[floor], Tile::Door,
                      [&](Cell cell) { doors.add(on_floor(cell, static_cast<int>(floor)), floor_nodes[floor]); });
    }
}

}  // namespace deadfall
