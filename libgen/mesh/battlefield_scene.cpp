#include "libgen/mesh/battlefield_scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/io/shape.hpp"
#include "libgen/mesh/ground_mesh.hpp"
#include "libgen/mesh/scenery.hpp"

namespace deadfall {
namespace {

// Placeholder sizes: the map's file gives none.
constexpr double post_m = 0.2;
constexpr double log_m = 0.16;
constexpr int crib_logs = 3;
constexpr double footing_m = 0.4;  // how far posts and buildings go into the ground, so that none floats on a slope
constexpr Vec3 banner_size_m{1.1, 3.2, 0.1};
constexpr double cloth_height_m = 1.4;
constexpr double deck_thickness_m = 0.4;
constexpr Vec3 barracks_size_m{6, 4, 6};
constexpr Vec3 tower_size_m{3, 7, 3};
constexpr Vec3 building_size_m{4, 3, 4};
constexpr double wall_height_m = 3;
constexpr double wall_thickness_m = 1;

// The twenty faces of an icosahedron that just fills the box.
void add_rock(NodeId node, const Box& box, SceneBuilder& builder) {
    constexpr double minor = 0.618033988749895;  // over the golden ratio
    const auto add_face = [&](std::array<Vec3, 3> corners) {
        if (dot(cross(corners[1], corners[2]), corners[0]) < 0) std::swap(corners[1], corners[2]);
        for (Vec3& at : corners)
            at = box.point(Vec3{at.x * box.size.x, (at.y + 1) * box.size.y, at.z * box.size.z} / 2);
        builder.add_polygon(node, Paint::Stone, corners);
    };
    const auto turned = [](Vec3 at) { return Vec3{at.y, at.z, at.x}; };
    for (const double a : {-1.0, 1.0}) {
        for (const double b : {-1.0, 1.0}) {
            std::array<Vec3, 3> on_edge{{{0, minor, a}, {0, -minor, a}, {b, 0, a * minor}}};
            for (int turn = 0; turn < 3; ++turn) {
                add_face(on_edge);
                for (Vec3& at : on_edge) at = turned(at);
            }
            for (const double c : {-1.0, 1.0}) add_face({{{0, b * minor, c}, {a * minor, b, 0}, {a, 0, c * minor}}});
        }
    }
}

class BattlefieldScene {
public:
    BattlefieldScene(const Battlefield& battlefield, const Kit& kit)
        : battlefield_(battlefield), builder_(battlefield.map.name, kit) {}

    Scene build(int most_side_cells) {
        const int step = add_ground(battlefield_.ground, most_side_cells, builder_);
        const NodeId traps = add_group("traps", battlefield_.traps.size());
        for (const Trap& trap : battlefield_.traps) add_trap(traps, trap);
        const NodeId bridges = add_group("bridges", battlefield_.bridges.size());
        for (std::size_t index = 0; index < battlefield_.bridges.size(); ++index) add_bridge(bridges, index);
        const NodeId structures = add_group("structures", battlefield_.map.structures.size());
        for (const Structure& structure : battlefield_.map.structures) add_structure(structures, structure);
        const NodeId spawns = add_group("spawns", battlefield_.map.spawns.size());
        for (const Spawn& spawn : battlefield_.map.spawns) {
            const NodeId node = builder_.add_node(
                spawns, "spawn_" + spawn.type, on_ground(spawn.at), Solid::No,
                Json::object({{"marker", "spawn"}, {"type", spawn.type}, {"player_id", spawn.player_id}}));
            add_entry_fields(battlefield_.map, spawn.pointer, node, builder_);
        }
        add_scenery(battlefield_, step, builder_);
        add_unknown_fields();
        return builder_.finish();
    }

private:
    // Such as `music`. The rest of the map's own fields are its contents.
    void add_unknown_fields() {
        const std::vector<Field>& known = map_shape().fields;
        for (const JsonMember& member : battlefield_.map.source.members()) {
            if (std::ranges::find(known, member.key, &Field::key) == known.end())
                builder_.add_own_fields({}, {&member, 1});
        }
    }

    NodeId add_group(std::string_view name, std::size_t members) {
        return members > 0 ? builder_.add_node({}, name) : NodeId{};
    }

    [[nodiscard]] Vec3 on_ground(Vec2 point, double hole_y = 0) const {
        const double y = battlefield_.ground.field.height_at(point);
        return at_height(point, is_hole(y) ? hole_y : y);
    }

    // A box in a trap's frame, standing on the ground there.
    [[nodiscard]] Box standing(const Box& frame, Vec2 local, Vec3 size) const {
        return {on_ground(level(frame.point(at_height(local, 0))), frame.base.y), size, frame.along};
    }

    void add_trap(NodeId group, const Trap& trap) {
        const std::string name = trap.hill_cache ? trap.id : "trap_" + name_part(trap.id);
        // The frame's +z points the way that the boulders go.
        const Box frame{.base = on_ground(trap.release),
                        .along = -perpendicular(normalized(trap.target - trap.release))};
        const NodeId marker = builder_.add_node(group, name, frame.base, Solid::No,
                                                Json::object({{"marker", trap.hill_cache ? "cache" : "trap"},
                                                              {"id", trap.id},
                                                              {"trigger", name_of(trap.trigger)},
                                                              {"owner_id", trap.owner_id},
                                                              {"target", json_point(on_ground(trap.target))},
                                                              {"radius_m", trap.radius_m},
                                                              {"boulders", trap.boulders},
                                                              {"boulder_radius_m", trap.boulder_radius_m}}));
        if (!trap.hill_cache) add_entry_fields(battlefield_.map, trap.pointer, marker, builder_);
        const double across_m = 2 * trap.boulder_radius_m;
        const int in_a_row = static_cast<int>(std::ceil(std::sqrt(trap.boulders)));
        for (int index = 0; index < trap.boulders; ++index) {
            const int row = index / in_a_row;
            const int in_this_row = std::min(in_a_row, trap.boulders - row * in_a_row);
            const Vec2 place{(index % in_a_row - (in_this_row - 1) / 2.0) * across_m, -row * across_m};
            Box box = standing(frame, place, {across_m, across_m, across_m});
            box.along = portable::heading(index);  // no two alike side by side
            const NodeId node = builder_.add_node(group, fmt::format("{}_boulder_{}", name, index),
                                                  box.point({0, trap.boulder_radius_m, 0}), Solid::Yes,
                                                  Json::object({{"moves", "boulder"}, {"id", trap.id}}));
            if (!builder_.add_piece(node, "boulder", Paint::Stone, box, PieceFit::InProportion))
                add_rock(node, box, builder_);
        }
        const double width_m = in_a_row * across_m + 2 * post_m;
        add_crib(group, name, standing(frame, {0, trap.boulder_radius_m + post_m}, {width_m, across_m * 0.8, post_m}));
        if (trap.trigger == Trigger::Claim) {
            add_banner(group, name, standing(frame, {(width_m + banner_size_m.x) / 2 + post_m, 0}, banner_size_m));
        }
    }

    void add_post(NodeId node, const Box& frame, double x, double thickness_m) {
        const double foot_y = std::min(standing(frame, {x, 0}, {}).base.y - frame.base.y, 0.0) - footing_m;
        builder_.add_box(node, Paint::Timber,
                         frame.part({x, foot_y, 0}, {thickness_m, frame.size.y - foot_y, thickness_m}));
    }

    void add_crib(NodeId group, const std::string& name, const Box& box) {
        const NodeId node = builder_.add_node(group, name + "_crib", box.base, Solid::Yes);
        if (builder_.add_piece(node, "crib", Paint::Timber, box)) return;
        for (const double side : {-1.0, 1.0}) add_post(node, box, side * (box.size.x - post_m) / 2, post_m);
        const double pitch_m = box.size.y / crib_logs;
        for (int log = 0; log < crib_logs; ++log) {
            const Box timber = box.part({0, (log + 0.2) * pitch_m, 0}, {box.size.x - 2 * post_m, pitch_m * 0.6, log_m});
            builder_.add_box(node, Paint::Timber, timber, Omit::EndsX);
        }
    }

    void add_banner(NodeId group, const std::string& name, const Box& box) {
        const NodeId node = builder_.add_node(group, name + "_banner", box.base);
        if (builder_.add_piece(node, "banner", Paint::Banner, box.part({}, {box.size.x, box.size.y, box.size.x}),
                               PieceFit::InProportion))
            return;
        const double pole_m = box.size.z;
        add_post(node, box, (pole_m - box.size.x) / 2, pole_m);
        builder_.add_box(node, Paint::Banner,
                         box.part({pole_m / 4, box.size.y - cloth_height_m - pole_m, 0},
                                  {box.size.x - pole_m / 2, cloth_height_m, pole_m / 4}));
    }

    void add_bridge(NodeId group, std::size_t index) {
        const BridgeSpan& bridge = battlefield_.bridges[index];
        const Box deck{at_height(lerp(bridge.start, bridge.end, 0.5), bridge.deck_m - deck_thickness_m),
                       {distance(bridge.start, bridge.end), deck_thickness_m, bridge.width_m},
                       normalized(bridge.end - bridge.start)};
        if (deck.size.x == 0) return;
        const NodeId node = builder_.add_node(group, "bridge", deck.base, Solid::Yes);
        add_entry_fields(battlefield_.map, battlefield_.map.bridges[index].pointer, node, builder_);
        builder_.add_piece_or_box(node, "bridge", Paint::Timber, deck);
    }

    [[nodiscard]] Box box_of(const Structure& structure) const {
        if (structure.wall_end) {
            const Vec2 run = *structure.wall_end - structure.at;
            return {on_ground(structure.at + run / 2),
                    {length(run) + wall_thickness_m, wall_height_m, wall_thickness_m},
                    normalized(run)};
        }
        const Vec3 size = structure.is_barracks()
                              ? barracks_size_m
                              : (structure.type == "defense_tower" ? tower_size_m : building_size_m);
        return {on_ground(structure.at), size, portable::heading(-portable::radians(structure.rotation_deg))};
    }

    void add_structure(NodeId group, const Structure& structure) {
        const Box box = box_of(structure);
        const NodeId node =
            builder_.add_node(group, "structure_" + structure.type, box.base, Solid::Yes,
                              Json::object({{"structure", structure.type}, {"player_id", structure.player_id}}));
        add_entry_fields(battlefield_.map, structure.pointer, node, builder_);
        const PieceFit fit = structure.wall_end ? PieceFit::Filling : PieceFit::InProportion;
        if (builder_.add_piece(node, structure.type, Paint::Building, box, fit)) return;
        builder_.add_box(node, Paint::Building, box.part({0, -footing_m, 0}, box.size + Vec3{0, footing_m, 0}));
    }

    const Battlefield& battlefield_;
    SceneBuilder builder_;
};

}  // namespace

Scene scene_of(const Battlefield& battlefield, const Kit& kit, int most_side_cells) {
    return BattlefieldScene(battlefield, kit).build(most_side_cells);
}

}  // namespace deadfall
