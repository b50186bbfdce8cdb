#include "libgen/mesh/scene_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libgen/core/error.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

struct PaintLook {
    const char* name;
    std::array<double, 3> colour;  // sRGB, as a colour picker gives it
};

// In the order of Paint.
constexpr std::array<PaintLook, 21> paints{{
    {"floor", {0.52, 0.50, 0.47}},    {"wall", {0.62, 0.62, 0.64}},      {"ceiling", {0.45, 0.45, 0.48}},
    {"duct", {0.42, 0.52, 0.58}},     {"rust", {0.58, 0.29, 0.14}},      {"hazard", {0.95, 0.76, 0.08}},
    {"hazard_dark", {0.1, 0.1, 0.1}}, {"iron", {0.24, 0.25, 0.28}},      {"door", {0.47, 0.32, 0.18}},
    {"lift", {0.25, 0.48, 0.70}},     {"furniture", {0.66, 0.52, 0.33}}, {"chest", {0.85, 0.66, 0.20}},
    {"grass", {0.42, 0.55, 0.30}},    {"hill", {0.55, 0.56, 0.34}},      {"ramp", {0.70, 0.60, 0.40}},
    {"rock", {0.52, 0.50, 0.48}},     {"water", {0.25, 0.45, 0.65}},     {"stone", {0.56, 0.55, 0.55}},
    {"timber", {0.42, 0.28, 0.15}},   {"banner", {0.88, 0.84, 0.74}},    {"building", {0.76, 0.66, 0.54}},
}};
static_assert(paints.size() == static_cast<std::size_t>(Paint::Building) + 1);

// 1 if it is clearly longer in x than in z, -1 if the other way, and 0 if it is about square.
int long_side(Vec3 size) {
    constexpr double oblong_ratio = 1.25;
    return size.x > size.z * oblong_ratio ? 1 : (size.z > size.x * oblong_ratio ? -1 : 0);
}

// Takes a model's points into a box.
class Stretch {
public:
    Stretch(const ObjModel& model, const Box& box)
        : box_(box), base_(at_height(level(model.low + model.high) / 2, model.low.y)) {
        const Vec3 size = model.high - model.low;
        // A map gives furniture no heading, so a bench along z is a bench along x with its sizes swapped.
        if (long_side(size) * long_side(box.size) < 0) {
            box_ = {box.base, {box.size.z, box.size.y, box.size.x}, perpendicular(box.along)};
        }
        const auto ratio = [](double wanted, double given) { return given > 0 && wanted > 0 ? wanted / given : 1; };
        scale_ = {ratio(box_.size.x, size.x), ratio(box_.size.y, size.y), ratio(box_.size.z, size.z)};
    }

    [[nodiscard]] Vec3 point(Vec3 position) const {
        const Vec3 local = position - base_;
        return box_.point({local.x * scale_.x, local.y * scale_.y, local.z * scale_.z});
    }
    [[nodiscard]] Vec3 normal(Vec3 given) const {
        return normalized(box_.direction({given.x / scale_.x, given.y / scale_.y, given.z / scale_.z}));
    }

private:
    Box box_;
    Vec3 base_;
    Vec3 scale_;
};

double linear_from_srgb(double value) {
    return value <= 0.04045 ? value / 12.92 : portable::pow((value + 0.055) / 1.055, 2.4);
}

Material material_for(Paint paint) {
    const PaintLook& look = paints[static_cast<std::size_t>(paint)];
    Material material{look.name, look.colour};
    for (double& part : material.colour) part = linear_from_srgb(part);
    return material;
}

std::uint32_t next_index(const Surface& surface) { return static_cast<std::uint32_t>(surface.positions.size()); }

}  // namespace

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

bool SceneBuilder::add_piece(NodeId node, std::string_view piece, Paint paint, const Box& box) {
    const auto found = kit_.pieces.find(*piece_names_.insert(lower_case(piece)).first);
    if (found == kit_.pieces.end()) return false;
    const ObjModel& model = found->second;
    count_triangles(model.triangles.size());
    const Stretch stretch(model, box);
    const Material plain = material_for(paint);
    for (const ObjTriangle& triangle : model.triangles) {
        const auto point = [&](std::size_t at) { return stretch.point(triangle.corners[at].position); };
        const Vec3 facing = cross(point(1) - point(0), point(2) - point(0));
        if (facing == Vec3{}) continue;
        const ObjMaterial* own = triangle.material ? &model.materials[*triangle.material] : nullptr;
        Surface& surface = surface_of(
            node, material_of(own != nullptr ? Material{own->name, own->diffuse.value_or(plain.colour)} : plain));
        for (const ObjCorner& corner : triangle.corners) {
            if (corner.uv) {
                surface.uvs.resize(surface.positions.size());
                surface.uvs.push_back({static_cast<float>((*corner.uv)[0]), static_cast<float>((*corner.uv)[1])});
            }
            surface.indices.push_back(next_index(surface));
            const bool has_normal = corner.normal && *corner.normal != Vec3{};
            add_vertex(node, surface, stretch.point(corner.position),
                       has_normal ? stretch.normal(*corner.normal) : normalized(facing));
        }
    }
    return true;
}

void SceneBuilder::add_piece_or_box(NodeId node, std::string_view piece, Paint paint, const Box& box, Omit omit) {
    if (!add_piece(node, piece, paint, box)) add_box(node, paint, box, omit);
}

void SceneBuilder::add_surface(NodeId node, Paint paint, Surface surface) {
    if (surface.indices.empty()) return;
    surface.material = material_of(paint);
    scene_.nodes[node.index()].surfaces.push_back(std::move(surface));
}

Scene SceneBuilder::finish() {
    if (!kit_.pieces.empty()) add_note(kit_.usage(piece_names_));
    return std::move(scene_);
}

MaterialId SceneBuilder::material_of(Paint paint) { return material_of(material_for(paint)); }

MaterialId SceneBuilder::material_of(const Material& material) {
    const auto [entry, added] = material_ids_.try_emplace({material.name, material.colour}, scene_.materials.size());
    if (added) scene_.materials.push_back({material_names_.take(material.name), material.colour});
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
    if (!surface.uvs.empty()) surface.uvs.resize(surface.positions.size());
}

void SceneBuilder::count_triangles(std::size_t more) { check_triangle_limit(triangles_ += more); }

}  // namespace deadfall
