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

// A missing material file is no fault: its materials keep their names, and have no colour.
CheckedMtl materials_of(const std::string& path, const CheckedObj& obj) {
    CheckedMtl mtl;
    for (const std::string& name : obj.material_files) {
        const std::string file = beside(path, name);
        if (is_file(file)) check_mtl(file, read_file(file, obj_limit_bytes, "an MTL file"), mtl);
    }
    for (const std::string& name : obj.materials) {
        if (!mtl.coloured.contains(name)) mtl.text += "newmtl " + name + "\n";
    }
    return mtl;
}

ObjMaterial material_of(const tinyobj::material_t& read, const CheckedMtl& mtl) {
    ObjMaterial material{read.name};
    std::ranges::replace(material.name, masked_blank, ' ');
    const auto channel = [&](std::size_t at) { return clamp01(rounded(read.diffuse[at], kept_decimals)); };
    if (mtl.coloured.contains(read.name)) material.diffuse = {channel(0), channel(1), channel(2)};
    return material;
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
    return corner;
}

void add_triangles(const tinyobj::attrib_t& lists, const tinyobj::mesh_t& mesh, ObjModel& model) {
    for (std::size_t face = 0; face < mesh.indices.size() / 3; ++face) {
        ObjTriangle& triangle = model.triangles.emplace_back();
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

ObjModel read_obj(const std::string& path) { return parse_obj(path, read_file(path, obj_limit_bytes, "an OBJ file")); }

ObjModel parse_obj(const std::string& path, std::string_view text) {
    const CheckedObj obj = check_obj(path, text);
    const CheckedMtl mtl = materials_of(path, obj);
    tinyobj::ObjReader reader;
    // It reads the materials that it is given only when it meets an `mtllib`.
    if (!reader.ParseFromString("mtllib given\n" + obj.text, mtl.text)) {
        throw Error(fmt::format("{}: {}", path, trimmed(reader.Error())), ObjStatements::export_help);
    }
    ObjModel model;
    for (const tinyobj::material_t& read : reader.GetMaterials()) model.materials.push_back(material_of(read, mtl));
    for (const tinyobj::shape_t& shape : reader.GetShapes()) add_triangles(reader.GetAttrib(), shape.mesh, model);
    if (model.triangles.empty()) {
        throw Error(fmt::format("{}: the file has no faces", path), "export the model as a Wavefront OBJ mesh");
    }
    measure_bounds(model);
    return model;
}

}  // namespace deadfall
