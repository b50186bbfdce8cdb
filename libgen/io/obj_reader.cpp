#include "libgen/io/obj_reader.hpp"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <algorithm>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/obj_checks.hpp"
#include "libgen/io/obj_statements.hpp"

namespace deadfall {
namespace {

// tinyobjloader holds floats. Rounding brings a written 1.2 back to the double 1.2, so an exact fit stays exact.
constexpr int kept_decimals = 5;

// In the order of `obj.materials`. Those of a file that is missing keep their names, and have no colour.
void add_materials(const CheckedObj& obj, const FindMaterialFile& find, ObjModel& model) {
    std::map<std::string, ObjMaterial> materials;
    for (const std::string& name : obj.materials) {
        std::ranges::replace(materials[name].name = name, masked_blank, ' ');
    }
    bool found_one = false;
    for (const std::string& name : obj.material_files) {
        const std::optional<std::string> file = find ? find(name) : std::nullopt;
        if (file) read_mtl(*file, read_file(*file, obj_limit_bytes, "an MTL file"), materials);
        found_one = found_one || file;
    }
    if (!found_one && !obj.material_files.empty()) model.missing_material_file = obj.material_files.front();
    for (const auto& [name, material] : materials) model.materials.push_back(material);
}

Vec3 vector_at(const std::vector<tinyobj::real_t>& values, int index) {
    const auto part = [&](std::size_t axis) {
        return rounded(values.at(static_cast<std::size_t>(index) * 3 + axis), kept_decimals);
    };
    return {part(0), part(1), part(2)};
}

ObjCorner corner_of(const tinyobj::attrib_t& lists, tinyobj::index_t index) {
    ObjCorner corner{.position = vector_at(lists.vertices, index.vertex_index)};
    if (index.normal_index >= 0) corner.normal = vector_at(lists.normals, index.normal_index);
    if (index.texcoord_index >= 0) {
        const auto first = static_cast<std::size_t>(index.texcoord_index) * 2;
        corner.uv = {lists.texcoords.at(first), lists.texcoords.at(first + 1)};
    }
    // Some tools count a colour to 255.
    const Vec3 colour = vector_at(lists.colors, index.vertex_index);
    const double white = std::max({colour.x, colour.y, colour.z}) > 1.5 ? 255 : 1;
    const auto channel = [&](double value) { return static_cast<float>(clamp01(value / white)); };
    if (colour != Vec3{1, 1, 1}) corner.colour = {channel(colour.x), channel(colour.y), channel(colour.z)};
    return corner;
}

void add_triangles(const tinyobj::attrib_t& lists, const tinyobj::mesh_t& mesh, ObjModel& model) {
    const std::size_t object = model.triangles.empty() ? 0 : model.triangles.back().object + 1;
    for (std::size_t face = 0; face < mesh.indices.size() / 3; ++face) {
        ObjTriangle& triangle = model.triangles.emplace_back(ObjTriangle{.object = object});
        for (std::size_t at = 0; at < 3; ++at) triangle.corners[at] = corner_of(lists, mesh.indices[face * 3 + at]);
        if (const int material = mesh.material_ids.at(face); material >= 0) {
            triangle.material = static_cast<std::size_t>(material);
        }
    }
}

void measure_bounds(ObjModel& model) {
    model.low = model.high = model.triangles.front().corners[0].position;
    for (const ObjTriangle& triangle : model.triangles) {
        for (const ObjCorner& corner : triangle.corners) {
            const Vec3 at = corner.position;
            model.low = {std::min(model.low.x, at.x), std::min(model.low.y, at.y), std::min(model.low.z, at.z)};
            model.high = {std::max(model.high.x, at.x), std::max(model.high.y, at.y), std::max(model.high.z, at.z)};
        }
    }
}

}  // namespace

ObjModel read_obj(const std::string& path, const FindMaterialFile& find) {
    return parse_obj(path, read_file(path, obj_limit_bytes, "an OBJ file"), find);
}

ObjModel parse_obj(const std::string& path, std::string_view text, const FindMaterialFile& find) {
    const CheckedObj obj = check_obj(path, text);
    std::string material_names;
    for (const std::string& name : obj.materials) material_names += "newmtl " + name + "\n";
    tinyobj::ObjReader reader;
    // It reads the materials that it is given only when it meets an `mtllib`.
    if (!reader.ParseFromString("mtllib given\n" + obj.text, material_names)) {
        throw Error(fmt::format("{}: {}", path, trimmed(reader.Error())), ObjStatements::export_help);
    }
    ObjModel model;
    add_materials(obj, find, model);
    for (const tinyobj::shape_t& shape : reader.GetShapes()) add_triangles(reader.GetAttrib(), shape.mesh, model);
    if (model.triangles.empty()) {
        throw Error(fmt::format("{}: the file has no faces", path), "export the model as a Wavefront OBJ mesh");
    }
    measure_bounds(model);
    return model;
}

}  // namespace deadfall
