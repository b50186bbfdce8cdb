#include "libgen/mesh/scenery.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/core/rng.hpp"
#include "libgen/io/document.hpp"

namespace deadfall {
namespace {

constexpr double road_lift_m = 0.05;
constexpr double road_layer_m = 0.002;
constexpr int road_layers = 17;
constexpr double most_road_quads = 250'000;
constexpr double tree_pitch_m = 3.7;
constexpr double most_trees = 20'000;
// Placeholder sizes: the map's file gives none.
constexpr Vec3 tree_size_m{3.2, 4.6, 3.2};
constexpr Vec3 prop_size_m{1.2, 1.2, 1.2};

// A six-sided cone, for a kit that has no tree.
SharedModel placeholder_tree() {
    constexpr int sides = 6;
    const auto foot = [](int side) {
        return ModelVertex{at_height(portable::heading(2 * std::numbers::pi * side / sides) * 0.3, 0)};
    };
    Model cone{.name = "tree"};
    for (int side = 0; side < sides; ++side)
        cone.faces.push_back({{foot(side + 1), foot(side), ModelVertex{{0, 1, 0}}}});
    return std::make_shared<const Model>(centred(std::move(cone)));
}

struct Wood {
    std::string_view pointer;
    Vec2 centre;
    double radius_m = 0;
};

class Scenery {
public:
    Scenery(const Battlefield& battlefield, SceneBuilder& builder)
        : map_(battlefield.map), ground_(battlefield.ground), builder_(builder) {}

    void add_waters() {
        const NodeId group = map_.rivers.empty() && map_.lakes.empty() ? NodeId{} : builder_.add_node({}, "waters");
        for (const River& river : map_.rivers) {
            add_marked(group, "river", river.pointer, river.points.front(), line_json(river.points, river.width_m));
        }
        for (const Lake& lake : map_.lakes) {
            add_marked(group, "lake", lake.pointer, lake.centre,
                       Json::object({{"width_m", lake.width_m}, {"depth_m", lake.depth_m}}));
        }
    }

    void add_roads(int step) {
        if (map_.roads.empty()) return;
        double area_m2 = 0;
        double length_m = 0;
        for (const Road& road : map_.roads) {
            for (std::size_t at = 1; at < road.points.size(); ++at) {
                const double leg_m = distance(road.points[at - 1], road.points[at]) + road.width_m;
                length_m += leg_m + road.width_m;
                area_m2 += leg_m * road.width_m;
            }
        }
        const double quad_m =
            std::max({ground_.field.cell_m * step, std::sqrt(area_m2 / most_road_quads), length_m / most_road_quads});
        const NodeId group = builder_.add_node({}, "roads");
        for (const Road& road : map_.roads) {
            const NodeId node = builder_.add_node(group, "road", {}, Solid::No, line_json(road.points, road.width_m));
            add_entry_fields(map_, road.pointer, node, builder_);
            for (std::size_t at = 1; at < road.points.size(); ++at) add_road_leg(node, road, at, quad_m);
        }
    }

    void add_forests() {
        std::vector<Wood> woods;
        for (const Forest& forest : map_.forests) woods.push_back({forest.pointer, forest.centre, forest.radius_m});
        for (const Feature& it : map_.terrain) {
            if (it.type == FeatureType::Forest) woods.push_back({it.pointer, it.centre, it.radius_m});
        }
        if (woods.empty()) return;
        double area_m2 = 0;
        for (const Wood& wood : woods) area_m2 += std::numbers::pi * wood.radius_m * wood.radius_m;
        const double pitch_m = std::max(tree_pitch_m, std::sqrt(area_m2 / most_trees));
        const NodeId group = builder_.add_node({}, "forests");
        for (const Wood& wood : woods) {
            plant(add_marked(group, "forest", wood.pointer, wood.centre, Json::object({{"radius_m", wood.radius_m}})),
                  wood, pitch_m);
        }
    }

    void add_props() {
        const NodeId group = map_.props.empty() ? NodeId{} : builder_.add_node({}, "props");
        for (const Prop& prop : map_.props) {
            const bool is_tree = prop.type.ends_with("tree");
            const Box box{on_ground(prop.at),
                          (is_tree ? tree_size_m : prop_size_m) * std::clamp(prop.scale, 0.05, 50.0),
                          portable::heading(-prop.rotation_rad)};
            const NodeId node = builder_.add_node(group, "prop_" + prop.type, box.base, Solid::Yes,
                                                  Json::object({{"prop", prop.type}}));
            add_entry_fields(map_, prop.pointer, node, builder_);
            if (builder_.add_piece(node, prop.type, Paint::Timber, box, PieceFit::InProportion)) continue;
            if (is_tree) {
                add_tree(node, box);
            } else {
                builder_.add_box(node, Paint::Timber, box);
            }
        }
    }

private:
    [[nodiscard]] Vec3 on_ground(Vec2 point) const {
        const double y = ground_.field.height_at(point);
        return at_height(point, is_hole(y) ? 0 : y);
    }

    [[nodiscard]] bool is_dry_land(Vec2 point) const {
        return ground_.frame().contains(point) && !is_hole(ground_.field.height_at(point)) &&
               !ground_.has_at(point, cell_flag::water);
    }

    [[nodiscard]] Json line_json(const std::vector<Vec2>& line, double width_m) const {
        Json points;
        for (const Vec2 point : line) points.push(json_point(on_ground(point)));
        return Json::object({{"points", points}, {"width_m", width_m}});
    }

    NodeId add_marked(NodeId group, std::string_view kind, std::string_view pointer, Vec2 at, Json extras) {
        extras.set("marker", kind);
        const NodeId node = builder_.add_node(group, kind, on_ground(at), Solid::No, std::move(extras));
        add_entry_fields(map_, pointer, node, builder_);
        return node;
    }

    // A strip that is draped over the ground, up to points[to]. It runs on past a bend to fill the outside of it, and
    // legs lie in several layers in turn so that those which meet seldom share a plane.
    void add_road_leg(NodeId node, const Road& road, std::size_t to, double quad_m) {
        const Vec2 start = road.points[to - 1];
        const Vec2 way = normalized(road.points[to] - start);
        const double length_m = distance(start, road.points[to]) + (to + 1 < road.points.size() ? road.width_m / 2 : 0);
        const int rows = std::max(1, static_cast<int>(std::ceil(length_m / quad_m)));
        const int columns = std::max(1, static_cast<int>(std::ceil(road.width_m / quad_m)));
        const auto point = [&](double row, double column) {
            return start + way * (length_m * row / rows) +
                   perpendicular(way) * (road.width_m * (column / columns - 0.5));
        };
        const Vec3 lift{0, road_lift_m + road_layer_m * (road_legs_++ % road_layers), 0};
        const auto corner = [&](int row, int column) { return on_ground(point(row, column)) + lift; };
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                if (!is_dry_land(point(row + 0.5, column + 0.5))) continue;
                const std::array quad{corner(row, column), corner(row, column + 1), corner(row + 1, column + 1),
                                      corner(row + 1, column)};
                builder_.add_polygon(node, Paint::Road, quad);
            }
        }
    }

    // One tree in each cell of a grid over the whole map, so that a forest which is moved or grown keeps the trees
    // that it still covers.
    void plant(NodeId node, const Wood& wood, double pitch_m) {
        const auto line = [&](double metres) { return static_cast<int>(std::floor(metres / pitch_m)); };
        for (int z = line(wood.centre.z - wood.radius_m); z <= line(wood.centre.z + wood.radius_m); ++z) {
            for (int x = line(wood.centre.x - wood.radius_m); x <= line(wood.centre.x + wood.radius_m); ++x) {
                Rng rng(static_cast<std::uint64_t>(x), "tree", static_cast<std::uint64_t>(z));
                Vec2 at;
                at.x = (x + rng.uniform(0.1, 0.9)) * pitch_m;
                at.z = (z + rng.uniform(0.1, 0.9)) * pitch_m;
                if (distance(at, wood.centre) > wood.radius_m || !is_dry_land(at)) continue;
                if (!planted_.insert({x, z}).second) continue;
                const double growth = rng.uniform(0.75, 1.25);
                const double turn_rad = rng.uniform(0, 2 * std::numbers::pi);
                add_tree(node, {on_ground(at), tree_size_m * growth, portable::heading(turn_rad)});
            }
        }
    }

    void add_tree(NodeId node, const Box& box) {
        if (builder_.add_piece(node, "tree", Paint::Leaves, box, PieceFit::InProportion)) return;
        builder_.add_instance(node, "tree", tree_, Paint::Leaves, placed_within(*tree_, box));
    }

    const BattlefieldMap& map_;
    const Ground& ground_;
    SceneBuilder& builder_;
    SharedModel tree_ = placeholder_tree();
    std::set<Cell> planted_;
    int road_legs_ = 0;
};

}  // namespace

void add_scenery(const Battlefield& battlefield, int step, SceneBuilder& builder) {
    Scenery scenery(battlefield, builder);
    scenery.add_waters();
    scenery.add_roads(step);
    scenery.add_forests();
    scenery.add_props();
}

void add_entry_fields(const BattlefieldMap& map, std::string_view pointer, NodeId node, SceneBuilder& builder) {
    constexpr std::array<std::string_view, 9> places{"x",      "z",         "start",    "end",   "release",
                                                     "target", "waypoints", "position", "points"};
    const Json* entry = pointer.empty() ? nullptr : value_at(map.source, pointer);
    if (entry == nullptr) return;
    for (const JsonMember& member : entry->members()) {
        if (std::ranges::find(places, member.key) == places.end()) builder.add_own_fields(node, {&member, 1});
    }
}

}  // namespace deadfall
