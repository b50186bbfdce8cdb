#include "libgen/mesh/scene_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "libgen/core/error.hpp"
#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

// 1 if it is clearly longer in x than in z, -1 if the other way, and 0 if it is about square.
int long_side(Vec3 size) {
    constexpr double oblong_ratio = 1.25;
    return size.x > size.z * oblong_ratio ? 1 : (size.z > size.x * oblong_ratio ? -1 : 0);
}

std::uint32_t next_index(const Surface& surface) { return static_cast<std::uint32_t>(surface.positions.size()); }

// Equal vertices are joined. A face with no normals is flat, and one with no texture coordinates gets them in metres.
Surface surface_from(std::span<const ModelFace* const> faces) {
    constexpr Float3 white{1, 1, 1};
    Surface surface;
    std::map<std::tuple<Float3, Float3, Float2, Float3>, std::uint32_t> numbers;
    for (const ModelFace* face : faces) {
        const Vec3 flat = normalized(face->facing());
        for (const ModelVertex& corner : face->corners) {
            const Float3 position = to_floats(corner.position);
            const Float3 normal = to_floats(length(corner.normal) > 1e-6 ? normalized(corner.normal) : flat);
            const Float2 uv = corner.uv.value_or(uv_in_metres(corner.position, flat));
            const auto [entry, added] = numbers.try_emplace({position, normal, uv, corner.colour}, next_index(surface));
            surface.indices.push_back(entry->second);
            if (!added) continue;
            surface.positions.push_back(position);
            surface.normals.push_back(normal);
            surface.uvs.push_back(uv);
            surface.colours.push_back(corner.colour);
        }
    }
    if (std::ranges::all_of(surface.colours, [&](Float3 colour) { return colour == white; })) surface.colours.clear();
    return surface;
}

}  // namespace

Placement placed_filling(const Model& model, const Box& box) {
    const auto ratio = [](double wanted, double given) { return given > 1e-9 && wanted > 0 ? wanted / given : 1; };
    const Vec3 size = model.size;
    return {box.base, {ratio(box.size.x, size.x), ratio(box.size.y, size.y), ratio(box.size.z, size.z)}, box.along};
}

Placement placed_within(const Model& model, const Box& box) {
    const Vec3 size = model.size;
    const auto share = [](double given, double room) { return given / std::max(room, 1e-3); };
    const double scale =
        1 / std::max({share(size.x, box.size.x), share(size.y, box.size.y), share(size.z, box.size.z)});
    return {box.base, {scale, scale, scale}, box.along};
}

Box lying_along(const Model& model, const Box& box) {
    if (long_side(model.size) * long_side(box.size) >= 0) return box;
    return {box.base, {box.size.z, box.size.y, box.size.x}, perpendicular(box.along)};
}

void check_triangle_limit(std::size_t triangles) {
    if (triangles <= scene_limit_triangles) return;
    throw Error(fmt::format("the mesh is past the limit of {} triangles", scene_limit_triangles),
                "export a smaller map, or use simpler kit pieces");
}

SceneBuilder::SceneBuilder(std::string name, const Kit& kit) : kit_(kit) { scene_.name = std::move(name); }

NodeId SceneBuilder::add_node(NodeId parent, std::string_view name, Vec3 origin, Solid solid, Json extras) {
    scene_.nodes.push_back({.name = node_names_.take(name),
                            .parent = parent,
                            .origin = origin,
                            .collides = solid == Solid::Yes,
                            .extras = std::move(extras)});
    return NodeId(scene_.nodes.size() - 1);
}

void SceneBuilder::add_own_fields(NodeId node, std::span<const JsonMember> fields) {
    std::vector<JsonMember>& own = node.valid() ? scene_.nodes[node.index()].own_fields : scene_.own_fields;
    own.insert(own.end(), fields.begin(), fields.end());
}

void SceneBuilder::add_polygon(NodeId node, Paint paint, std::span<const Vec3> corners) {
    const Vec3 facing = cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (facing == Vec3{}) return;
    count_triangles(corners.size() - 2);
    Surface& surface = surface_of(node, material_of(paint));
    const std::uint32_t first = next_index(surface);
    for (const Vec3 corner : corners) add_vertex(node, surface, corner, normalized(facing));
    for (std::uint32_t at = 2; at < corners.size(); ++at) {
        surface.indices.insert(surface.indices.end(), {first, first + at - 1, first + at});
    }
}

void SceneBuilder::add_fan(NodeId node, Paint paint, Vec3 middle, std::span<const Vec3> outline) {
    count_triangles(outline.size());
    Surface& surface = surface_of(node, material_of(paint));
    const Vec3 normal = normalized(cross(outline[0] - middle, outline[1] - middle));
    const std::uint32_t hub = next_index(surface);
    add_vertex(node, surface, middle, normal);
    for (const Vec3 point : outline) add_vertex(node, surface, point, normal);
    const auto count = static_cast<std::uint32_t>(outline.size());
    for (std::uint32_t at = 0; at < count; ++at) {
        surface.indices.insert(surface.indices.end(), {hub, hub + 1 + at, hub + 1 + (at + 1) % count});
    }
}

void SceneBuilder::add_box(NodeId node, Paint paint, const Box& box, Omit omit) {
    // A corner's number has bits 1, 2 and 4 set on the box's high x, y and z sides.
    const auto corner = [&](unsigned bits) {
        return box.point({box.size.x * ((bits & 1U) != 0 ? 0.5 : -0.5), (bits & 2U) != 0 ? box.size.y : 0,
                          box.size.z * ((bits & 4U) != 0 ? 0.5 : -0.5)});
    };
    const auto face = [&](unsigned a, unsigned b, unsigned c, unsigned d) {
        add_polygon(node, paint, std::array{corner(a), corner(b), corner(c), corner(d)});
    };
    face(2, 6, 7, 3);
    if (omit != Omit::Underside) face(0, 1, 5, 4);
    if (omit != Omit::EndsX) {
        face(0, 4, 6, 2);
        face(1, 3, 7, 5);
    }
    if (omit != Omit::EndsZ) {
        face(0, 2, 3, 1);
        face(4, 5, 7, 6);
    }
}

void SceneBuilder::add_surface(NodeId node, Paint paint, Surface surface) {
    if (surface.indices.empty()) return;
    surface.material = material_of(paint);
    scene_.nodes[node.index()].surfaces.push_back(std::move(surface));
}

std::span<const KitPiece> SceneBuilder::pieces_for(std::string_view role) {
    const std::string& key = *kit_use_.wanted.insert(lower_case(role)).first;
    if (const auto broken = kit_.broken.find(key); broken != kit_.broken.end()) throw Error(broken->second);
    const auto found = kit_.pieces.find(key);
    return found != kit_.pieces.end() ? std::span(found->second) : std::span<const KitPiece>();
}

const KitPiece* SceneBuilder::draw_piece(std::string_view role, Vec3 place) {
    const std::span<const KitPiece> pieces = pieces_for(role);
    int total = 0;
    for (const KitPiece& piece : pieces) total += piece.weight;
    if (total == 0) return nullptr;
    const auto centimetres = [](double metres) { return static_cast<std::uint64_t>(std::llround(metres * 100)); };
    Rng rng = Rng(centimetres(place.x), role, centimetres(place.z)).fork(centimetres(place.y));
    int left = rng.between(1, total);
    return &*std::ranges::find_if(pieces, [&](const KitPiece& piece) { return (left -= piece.weight) <= 0; });
}

void SceneBuilder::add_instance(NodeId node, std::string_view role, const SharedModel& model, Paint paint,
                                const Placement& placement, std::string_view name) {
    if (++instances_ > scene_limit_instances) {
        throw Error(fmt::format("the mesh is past the limit of {} placed pieces", scene_limit_instances),
                    "export a smaller map, or leave walls, floors or ceilings out of the kit");
    }
    const Id<SharedMesh> mesh = mesh_of(model, paint);
    if (scene_.meshes[mesh.index()].surfaces.empty()) return;
    if (const std::string key = lower_case(role); kit_.pieces.contains(key)) kit_use_.used.insert(key);
    Node& holder = scene_.nodes[node.index()];
    holder.instances.push_back(
        {node_names_.take(name.empty() ? fmt::format("{}_{}", holder.name, role) : std::string(name)), mesh,
         placement});
}

bool SceneBuilder::add_piece(NodeId node, std::string_view role, Paint paint, const Box& box, PieceFit fit) {
    const KitPiece* piece = draw_piece(role, box.base);
    if (piece == nullptr) return false;
    const Model& model = *piece->model;
    const Box turned = piece->has_given_front ? box : lying_along(model, box);
    const bool fills = fit == PieceFit::Filling || piece->stretches;
    add_instance(node, role, piece->model, paint, fills ? placed_filling(model, turned) : placed_within(model, turned));
    return true;
}

void SceneBuilder::add_piece_or_box(NodeId node, std::string_view role, Paint paint, const Box& box, Omit omit) {
    if (!add_piece(node, role, paint, box)) add_box(node, paint, box, omit);
}

void SceneBuilder::add_note(std::string note) {
    if (notes_.insert(note).second) scene_.notes.push_back(std::move(note));
}

void SceneBuilder::leave_out(std::string_view kind, std::string_view id) {
    add_note(fmt::format("the {} {} is left out of the mesh: `deadfall validate` says why it cannot be built", kind,
                         ticked(id)));
}

Scene SceneBuilder::finish() {
    for (std::string& note : usage_notes(kit_, kit_use_)) add_note(std::move(note));
    scene_.starter_kit_file = starter_kit_file(kit_, kit_use_);
    return std::move(scene_);
}

MaterialId SceneBuilder::material_of(Paint paint) {
    MaterialId& material = paint_materials_[static_cast<std::size_t>(paint)];
    if (!material.valid()) material = material_of(material_for(paint));
    return material;
}

MaterialId SceneBuilder::material_of(const Material& material) {
    for (auto [entry, end] = materials_.equal_range(material.name); entry != end; ++entry) {
        if (entry->second.first == material) return entry->second.second;
    }
    const MaterialId id(scene_.materials.size());
    materials_.emplace(material.name, std::pair(material, id));
    scene_.materials.emplace_back(material).name = material_names_.take(material.name);
    return id;
}

Id<SharedMesh> SceneBuilder::mesh_of(const SharedModel& model, Paint paint) {
    const auto [entry, added] = meshes_.try_emplace(model, scene_.meshes.size());
    if (!added) return entry->second;
    count_triangles(model->faces.size());
    std::map<MaterialId, std::vector<const ModelFace*>> by_material;
    std::vector<MaterialId> in_file_order;
    for (const ModelFace& face : model->faces) {
        if (!by_material.contains(face.material)) in_file_order.push_back(face.material);
        by_material[face.material].push_back(&face);
    }
    SharedMesh mesh{mesh_names_.take(model->name)};
    for (const MaterialId own : in_file_order) {
        Material material = material_for(paint);
        if (own.valid()) {
            const ModelMaterial& given = model->materials[own.index()];
            if (!given.is_only_a_name) material = given.material;
            material.name = given.material.name;
        }
        mesh.surfaces.emplace_back(surface_from(by_material[own])).material = material_of(material);
    }
    scene_.meshes.push_back(std::move(mesh));
    return entry->second;
}

Surface& SceneBuilder::surface_of(NodeId node, MaterialId material) {
    std::vector<Surface>& surfaces = scene_.nodes[node.index()].surfaces;
    const auto found = std::find_if(surfaces.rbegin(), surfaces.rend(),
                                    [&](const Surface& surface) { return surface.material == material; });
    return found != surfaces.rend() ? *found : surfaces.emplace_back(Surface{.material = material});
}

void SceneBuilder::add_vertex(NodeId node, Surface& surface, Vec3 position, Vec3 normal) const {
    surface.positions.push_back(to_floats(position - scene_.nodes[node.index()].origin));
    surface.normals.push_back(to_floats(normal));
    surface.uvs.push_back(uv_in_metres(position, normal));
}

void SceneBuilder::count_triangles(std::size_t more) { check_triangle_limit(triangles_ += more); }

}  // namespace deadfall
