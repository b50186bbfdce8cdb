#include "libgen/mesh/door_parts.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "libgen/core/steps.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/play/passages.hpp"
#include "libgen/dungeon/stairs.hpp"
#include "libgen/mesh/kit/doorway.hpp"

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
    bool may_be_thicker = false;  // it stands across the middle of its square
};

class Doors {
public:
    Doors(const Dungeon& dungeon, WallPieces& walls, SceneBuilder& builder)
        : dungeon_(dungeon), sizes_(shell_sizes(dungeon)), walls_(walls), builder_(builder) {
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
            own_fields_.emplace(door.at, door.extra);
            if (door.kind == DoorKind::Secret) secret_.insert(door.at);
            if (door.kind != DoorKind::Secret && dungeon.contains(door.from))
                extras.set("from", square_json(door.from));
        }
    }

    void add(Square square, NodeId floor_node) {
        const std::string place = square_name(square);
        Json extras = extras_[square];
        extras.set("moves", "door");
        extras.set("square", square_json(square));
        const Vec3 centre = dungeon_.centre_m(square);
        const NodeId door = builder_.add_node(floor_node, "door_" + place, centre, Solid::Yes, std::move(extras));
        for (auto [fields, end] = own_fields_.equal_range(square); fields != end; ++fields) {
            builder_.add_own_fields(door, fields->second);
        }
        if (secret_.contains(square)) return add_secret_door(square, door);
        const NodeId frame = builder_.add_node(floor_node, "frame_" + place, centre, Solid::Yes,
                                               Json::object({{"square", square_json(square)}}));
        for (const Doorway& doorway : doorways_of(square)) add_doorway(doorway, door, frame);
    }

private:
    void describe(const Lock& lock) {
        own_fields_.emplace(lock.door, lock.extra);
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
            return {
                {.wall = wall_at(square, {}, offset_of(four_steps[side]), sizes_.square_m), .may_be_thicker = true}};
        }
        if (open.size() == 2) {
            // At a corner it stands on the diagonal, and runs on until both its faces meet the walls.
            const Vec2 along = normalized(offset_of(four_steps[open[0]] + four_steps[open[1]]));
            return {{wall_at(square, {}, along, sizes_.square_m * std::numbers::sqrt2 + thickness_m())}};
        }
        // At a junction each side but one has a door. These stand where furniture next door may leave only a narrow
        // way in, so they open as wide as they can.
        const std::size_t first = leads_on(square, 0) && leads_on(square, 2) ? 0 : 1;
        const auto at_side = [&](std::size_t side, double span_m) {
            const Vec2 outwards = offset_of(four_steps[side]);
            const Vec2 offset_m = outwards * ((sizes_.square_m - thickness_m()) / 2 - flush_gap_m);
            return Doorway{wall_at(square, offset_m, perpendicular(outwards), span_m), span_m};
        };
        std::vector<Doorway> doorways{at_side(first, sizes_.square_m), at_side(first + 2, sizes_.square_m)};
        if (open.size() == four_steps.size()) {
            doorways.push_back(at_side(first + 1, sizes_.square_m - 2 * (thickness_m() + flush_gap_m)));
        }
        return doorways;
    }

    // It fills its square, so from every side it stands flush with the wall that it is part of.
    void add_secret_door(Square square, NodeId door) {
        const auto block = [&](double inset_m) {
            const double side_m = sizes_.square_m - 2 * inset_m;
            return Box{dungeon_.centre_m(square) + Vec3{0, flush_gap_m, 0},
                       {side_m, sizes_.ceiling_m - 2 * flush_gap_m, side_m}};
        };
        if (builder_.add_piece(door, "secret_door", Paint::Wall, block(flush_gap_m))) return;
        if (!walls_.in_kit()) return builder_.add_box(door, Paint::Wall, block(flush_gap_m));
        builder_.add_box(door, Paint::Backing, block(walls_.backing_m()));
        for (std::size_t side = 0; side < four_steps.size(); ++side) {
            if (!leads_on(square, side)) continue;
            const Vec2 front = offset_of(four_steps[side]);
            const Box face = wall_at(square, front * (sizes_.square_m / 2), along_for_front(front), sizes_.square_m);
            // The walls beside it stop short of their corners.
            const auto reach_m = [&](std::size_t end) {
                const bool meets_rock = !leads_on(square, end % four_steps.size());
                return sizes_.square_m / 2 + (meets_rock ? walls_.recess_m() + outer_corner_gap_m : 0);
            };
            walls_.add(door, {face, -reach_m(side + 1), reach_m(side + 3)});
        }
    }

    [[nodiscard]] DoorwaySizes sizes_of(const Doorway& doorway) const {
        const Box& wall = doorway.wall;
        // An end runs on into the rock, to meet a wall that stands back in it.
        const auto end_m = [&](double sign) {
            const Vec2 beyond = level(wall.point({sign * (wall.size.x / 2 + moving_gap_m), 0, 0}));
            const int floor = static_cast<int>(std::lround(wall.base.y / sizes_.storey_m));
            const bool is_rock = !is_open(dungeon_.tile(dungeon_.square_at(beyond, floor)));
            const double slant = 1 / std::max(std::abs(wall.along.x), std::abs(wall.along.z));
            return sign * (wall.size.x / 2 + (is_rock ? walls_.backing_m() * slant : 0));
        };
        return {end_m(-1), end_m(1), std::min(doorway.opening_width_m / 2, wall.size.x / 2 - rim_m(wall)), wall.size.y,
                wall.size.z};
    }

    static double rim_m(const Box& wall) { return std::min({thinnest_frame_m, wall.size.x / 8, wall.size.y / 8}); }

    // Null if the kit has none that can be walked through.
    const FittedDoorway* kit_doorway(const Doorway& doorway, DoorwaySizes sizes) {
        const KitPiece* piece = builder_.draw_piece("doorway", doorway.wall.base);
        if (piece == nullptr) return nullptr;
        if (doorway.may_be_thicker) sizes.thickness_m *= 2;
        const auto [entry, added] = fitted_.try_emplace({piece, sizes});
        std::optional<FittedDoorway>& fitted = entry->second;
        if (!added) return fitted ? &*fitted : nullptr;
        if (const std::optional<DoorwayShape> shape = doorway_in(*piece->model)) {
            return &fitted.emplace(fit_doorway(*piece->model, *shape, sizes));
        }
        builder_.add_note(ticked(piece->model->name) +
                          " is not used as a doorway: it needs a way through its middle, and any door in that as an "
                          "object of its own");
        return nullptr;
    }

    void add_doorway(const Doorway& doorway, NodeId door, NodeId frame) {
        const Box& wall = doorway.wall;
        const DoorwaySizes sizes = sizes_of(doorway);
        const FittedDoorway* fitted = kit_doorway(doorway, sizes);
        const Placement in_place{.origin = wall.base, .along = wall.along};
        const double head_m =
            fitted != nullptr ? fitted->crown_m : std::min(usual_opening_height_m, wall.size.y - rim_m(wall));
        if (fitted != nullptr) {
            builder_.add_instance(frame, "doorway", fitted->frame, Paint::Stone, in_place);
        } else {
            add_placeholder_frame(frame, wall, sizes, head_m);
        }
        // A doorway's own door is the one that was made to fit it.
        if (fitted != nullptr && fitted->leaf) {
            return builder_.add_instance(door, "doorway", fitted->leaf, Paint::Door, in_place);
        }
        const Vec3 leaf{2 * (sizes.jamb_m - moving_gap_m), head_m - 2 * moving_gap_m,
                        std::min(leaf_thickness_m, wall.size.z / 2)};
        builder_.add_piece_or_box(door, "door", Paint::Door, wall.part({0, moving_gap_m, 0}, leaf));
    }

    // The two faces are alike but for a half turn. The ends and the top lie against the shell, and are left out.
    void add_placeholder_frame(NodeId frame, const Box& wall, const DoorwaySizes& sizes, double head) {
        const double jamb = sizes.jamb_m;
        const double top = sizes.top_m;
        for (const double turn : {1.0, -1.0}) {
            const auto at = [&](double x, double y, double z = 1) {
                return wall.point({x * turn, y, z * turn * wall.size.z / 2});
            };
            const auto face = [&](double left, double right, double low) {
                builder_.add_polygon(frame, Paint::Stone,
                                     std::array{at(left, low), at(right, low), at(right, top), at(left, top)});
            };
            face(turn > 0 ? sizes.left_end_m : -sizes.right_end_m, -jamb, 0);
            face(-jamb, jamb, head);
            face(jamb, turn > 0 ? sizes.right_end_m : -sizes.left_end_m, 0);
            builder_.add_polygon(frame, Paint::Stone,
                                 std::array{at(jamb, 0, -1), at(jamb, 0), at(jamb, head), at(jamb, head, -1)});
        }
        const auto overhead = [&](double x, double z) { return wall.point({x * jamb, head, z * wall.size.z / 2}); };
        builder_.add_polygon(frame, Paint::Stone,
                             std::array{overhead(-1, -1), overhead(1, -1), overhead(1, 1), overhead(-1, 1)});
    }

    const Dungeon& dungeon_;
    ShellSizes sizes_;
    WallPieces& walls_;
    SceneBuilder& builder_;
    std::set<std::pair<Square, std::size_t>> stair_mouths_;  // a square, and the side of it that a flight leaves from
    std::map<Square, Json> extras_;
    std::multimap<Square, std::span<const JsonMember>> own_fields_;
    std::set<Square> secret_;
    std::map<std::pair<const KitPiece*, DoorwaySizes>, std::optional<FittedDoorway>> fitted_;
};

}  // namespace

void add_doors(const Dungeon& dungeon, std::span<const NodeId> floor_nodes, WallPieces& walls, SceneBuilder& builder) {
    Doors doors(dungeon, walls, builder);
    for (std::size_t floor = 0; floor < dungeon.floors.size(); ++floor) {
        for_each_tile(dungeon.floors[floor], Tile::Door,
                      [&](Cell cell) { doors.add(on_floor(cell, static_cast<int>(floor)), floor_nodes[floor]); });
    }
}

}  // namespace deadfall
