#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "libgen/mesh/kit.hpp"
#include "libgen/mesh/names.hpp"
#include "libgen/mesh/scene.hpp"

namespace deadfall {

// Of everything but a battlefield's ground, which its side limits.
inline constexpr std::size_t scene_limit_triangles = 8'000'000;
// Throws Error past that limit.
void check_triangle_limit(std::size_t triangles);

// The placeholder materials.
enum class Paint : std::uint8_t {
    Floor,
    Wall,
    Ceiling,
    Duct,
    Rust,
    Hazard,
    HazardDark,
    Iron,
    Door,
    Lift,
    Furniture,
    Chest,
    Grass,
    Hill,
    Ramp,
    Rock,
    Water,
    Stone,
    Timber,
    Banner,
    Building,
};

// An upright box in the world.
struct Box {
    Vec3 base;         // the middle of its underside
    Vec3 size;         // along its own axes
    Vec2 along{1, 0};  // where its own +x points

    // The world position of a point given in metres from `base`, along the box's own axes.
    [[nodiscard]] Vec3 point(Vec3 local) const { return base + direction(local); }
    [[nodiscard]] Vec3 direction(Vec3 local) const {
        return at_height(along * local.x + perpendicular(along) * local.z, local.y);
    }
    // Another box, placed in this one's axes.
    [[nodiscard]] Box part(Vec3 local_base, Vec3 part_size) const { return {point(local_base), part_size, along}; }
};

// Faces that lie against something are left out, so that no two faces overlap in one plane.
enum class Omit : std::uint8_t { Nothing, Underside, EndsX, EndsZ };
enum class Solid : bool { No, Yes };

// All positions given to it are in the world.
class SceneBuilder {
public:
    SceneBuilder(std::string name, const Kit& kit);

    // `name` may hold a user's text. `extras` is null, or an object.
    NodeId add_node(NodeId parent, std::string_view name, Vec3 origin = {}, Solid solid = Solid::No, Json extras = {});

    // A convex polygon, anticlockwise from the front.
    void add_polygon(NodeId node, Paint paint, std::span<const Vec3> corners);
    // The same with further points on its edges: a fan from the middle uses them all with no flat triangle.
    void add_fan(NodeId node, Paint paint, Vec3 middle, std::span<const Vec3> outline);
    void add_box(NodeId node, Paint paint, const Box& box, Omit omit = Omit::Nothing);
    // Stretches the kit's piece to fill the box. Gives false if the kit has none, and the caller adds a placeholder.
    [[nodiscard]] bool add_piece(NodeId node, std::string_view piece, Paint paint, const Box& box);
    void add_piece_or_box(NodeId node, std::string_view piece, Paint paint, const Box& box, Omit omit = Omit::Nothing);
    void add_surface(NodeId node, Paint paint, Surface surface);
    void add_note(std::string note) { scene_.notes.push_back(std::move(note)); }

    [[nodiscard]] Scene finish();

private:
    MaterialId material_of(Paint paint);
    MaterialId material_of(const Material& material);
    Surface& surface_of(NodeId node, MaterialId material);
    void add_vertex(NodeId node, Surface& surface, Vec3 position, Vec3 normal) const;
    void count_triangles(std::size_t more);

    const Kit& kit_;
    Scene scene_;
    UniqueNames node_names_;
    UniqueNames material_names_;
    std::map<std::pair<std::string, std::array<double, 3>>, MaterialId> material_ids_;
    std::set<std::string> piece_names_;  // every kit piece that this map has a place for
    std::size_t triangles_ = 0;
};

}  // namespace deadfall
