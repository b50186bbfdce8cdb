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
#include "libgen/mesh/kit/model.hpp"
#include "libgen/mesh/names.hpp"
#include "libgen/mesh/scene.hpp"

namespace deadfall {

inline constexpr std::size_t scene_limit_instances = 1'000'000;
// Of everything but a battlefield's ground, which its side limits. A kit's piece counts once.
inline constexpr std::size_t scene_limit_triangles = 8'000'000;
// Throws Error past that limit.
void check_triangle_limit(std::size_t triangles);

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

// The placement in which a centred model fills the box.
[[nodiscard]] Placement placed_filling(const Model& model, const Box& box);
// The placement in which it keeps its proportions, stands in the middle of the box, and is as large as that allows.
[[nodiscard]] Placement placed_within(const Model& model, const Box& box);
// The same box with its axes a quarter turn on, if the model is oblong one way and the box the other.
[[nodiscard]] Box lying_along(const Model& model, const Box& box);

enum class PieceFit : bool { Filling, InProportion };

// All positions given to it are in the world.
class SceneBuilder {
public:
    SceneBuilder(std::string name, const Kit& kit);

    // `name` may hold a user's text. `extras` is null, or an object.
    NodeId add_node(NodeId parent, std::string_view name, Vec3 origin = {}, Solid solid = Solid::No, Json extras = {});
    // The designer's own fields, of the whole scene where `node` names nothing. Of two with one key the first is kept.
    void add_own_fields(NodeId node, std::span<const JsonMember> fields);

    // A convex polygon, anticlockwise from the front.
    void add_polygon(NodeId node, Paint paint, std::span<const Vec3> corners);
    // The same with further points on its edges: a fan from the middle uses them all with no flat triangle.
    void add_fan(NodeId node, Paint paint, Vec3 middle, std::span<const Vec3> outline);
    void add_box(NodeId node, Paint paint, const Box& box, Omit omit = Omit::Nothing);
    void add_surface(NodeId node, Paint paint, Surface surface);

    // The kit's choices for a role, if it has any.
    [[nodiscard]] std::span<const KitPiece> pieces_for(std::string_view role);
    // One of them, or null. The draw depends on the role and the place alone, so no edit elsewhere changes it.
    [[nodiscard]] const KitPiece* draw_piece(std::string_view role, Vec3 place);
    // `paint` is for faces that have no colour of their own. Without a name, it is named after its node and its role.
    void add_instance(NodeId node, std::string_view role, const SharedModel& model, Paint paint,
                      const Placement& placement, std::string_view name = {});
    // Fits a piece to the box, lying along it. Gives false if the kit has none, and the caller adds a placeholder.
    [[nodiscard]] bool add_piece(NodeId node, std::string_view role, Paint paint, const Box& box,
                                 PieceFit fit = PieceFit::Filling);
    void add_piece_or_box(NodeId node, std::string_view role, Paint paint, const Box& box, Omit omit = Omit::Nothing);

    // Keeps one of each.
    void add_note(std::string note);
    // For something of the map's that cannot be built.
    void leave_out(std::string_view kind, std::string_view id);

    [[nodiscard]] Scene finish();

private:
    MaterialId material_of(Paint paint);
    MaterialId material_of(const Material& material);
    Id<SharedMesh> mesh_of(const SharedModel& model, Paint paint);
    Surface& surface_of(NodeId node, MaterialId material);
    void add_vertex(NodeId node, Surface& surface, Vec3 position, Vec3 normal) const;
    void count_triangles(std::size_t more);

    const Kit& kit_;
    KitUse kit_use_;
    Scene scene_;
    std::set<std::string> notes_;
    UniqueNames node_names_;
    UniqueNames material_names_;
    UniqueNames mesh_names_;
    std::array<MaterialId, paint_count> paint_materials_;
    std::multimap<std::string, std::pair<Material, MaterialId>> materials_;  // under the names that they came with
    std::map<SharedModel, Id<SharedMesh>> meshes_;
    std::size_t triangles_ = 0;
    std::size_t instances_ = 0;
};

}  // namespace deadfall
