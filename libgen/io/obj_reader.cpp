#include "libgen/io/obj_reader.hpp"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/obj_statements.hpp"

namespace deadfall {
namespace {

constexpr std::size_t limit_material_files = 32;
// tinyobjloader holds floats. Rounding brings a written 1.2 back to the double 1.2, so an exact fit stays exact.
constexpr int kept_decimals = 5;

struct PointList {
    std::string_view keyword;
    std::string_view what;
    std::size_t numbers;
};
// In the order of a face corner's v/vt/vn.
constexpr std::array<PointList, 3> point_lists{{{"v", "vertex", 3}, {"vt", "texture point", 1}, {"vn", "normal", 3}}};

// The list's size if there is none of that name.
std::size_t index_of(const std::vector<ObjMaterial>& materials, std::string_view name) {
    const auto named = [&](const ObjMaterial& material) { return material.name == name; };
    return static_cast<std::size_t>(std::find_if(materials.begin(), materials.end(), named) - materials.begin());
}

// tinyobjloader reads a bad number as 0, lets a bad index through and cuts a material's name at a space. So it is given
// only statements that have passed here, with materials named by their numbers.
class CheckedObj {
public:
    CheckedObj(const std::string& path, std::string_view text, ObjModel& model) : in_(path, text), model_(model) {
        while (in_.next()) {
            if (in_.keyword() == "mtllib") add_material_files();
            if (in_.keyword() == "usemtl") use_material();
            if (in_.keyword() == "f") add_face();
            for (std::size_t list = 0; list < point_lists.size(); ++list) {
                if (in_.keyword() == point_lists[list].keyword) add_point(list);
            }
        }
    }

    [[nodiscard]] const std::string& obj_text() const { return obj_text_; }
    [[nodiscard]] const std::string& mtl_text() const { return mtl_text_; }

private:
    void add_point(std::size_t index) {
        const PointList& list = point_lists[index];
        obj_text_ += list.keyword;
        for (const std::string_view word : in_.words()) {
            const double number = in_.number(word);
            if (std::abs(number) > obj_limit_coordinate_m) {
                in_.fail(fmt::format("{} is past the limit of {} for a coordinate", ticked(word),
                                     decimal(obj_limit_coordinate_m)));
            }
            // Spelt anew, since tinyobjloader overflows on a long row of digits with a negative exponent.
            obj_text_ += fmt::format(" {}", number);
        }
        obj_text_ += '\n';
        if (in_.words().size() < list.numbers) {
            in_.fail(fmt::format("a {} needs {}", list.what, counted(list.numbers, "number")));
        }
        ++counts_[index];
    }

    void add_face() {
        const std::size_t corners = in_.words().size();
        if (corners < 3 || corners > obj_limit_face_corners) {
            in_.fail(fmt::format("a face has {}, and must have 3 to {}", counted(corners, "corner"),
                                 obj_limit_face_corners));
        }
        triangles_ += corners - 2;
        if (triangles_ > obj_limit_triangles) {
            in_.fail(fmt::format("the model is past the limit of {} triangles", obj_limit_triangles),
                     "use a simpler model");
        }
        for (const std::string_view word : in_.words()) {
            const std::vector<std::string_view> parts = split(word, '/');
            if (parts.size() > point_lists.size() || parts.front().empty() || word.ends_with('/')) {
                in_.fail(fmt::format("{} is not a face corner", ticked(word)));
            }
            for (std::size_t list = 0; list < parts.size(); ++list) {
                if (!parts[list].empty()) check_index(parts[list], list);
            }
        }
        obj_text_.append(in_.text()).push_back('\n');
    }

    void check_index(std::string_view word, std::size_t list) const {
        const std::optional<std::int64_t> index = parse_integer(word);
        if (!index) in_.fail(fmt::format("{} is not a whole number", ticked(word)));
        if (*index == 0 || *index > counts_[list] || *index < -counts_[list]) {
            in_.fail(fmt::format("a face uses {} {}, but they count from 1 and the file has {} so far",
                                 point_lists[list].what, *index, counts_[list]));
        }
    }

    void use_material() {
        const std::size_t index = index_of(model_.materials, in_.name());
        if (index == obj_limit_materials) {
            in_.fail(fmt::format("the model is past the limit of {} materials", obj_limit_materials),
                     "let its faces share materials");
        }
        if (index == model_.materials.size()) {
            model_.materials.push_back({std::string(in_.name())});
            mtl_text_ += fmt::format("newmtl {}\n", index);
        }
        obj_text_ += fmt::format("usemtl {}\n", index);
    }

    // Some tools list several files after `mtllib`, and others write one name with spaces in it.
    void add_material_files() {
        add_material_file(in_.name());
        for (const std::string_view name : in_.words()) add_material_file(name);
    }

    void add_material_file(std::string_view written) {
        std::string name(written);
        std::replace(name.begin(), name.end(), '\\', '/');
        if (!file_names_.insert(name).second) return;
        if (file_names_.size() > limit_material_files) {
            in_.fail(fmt::format("the model is past the limit of {} names of material files", limit_material_files),
                     "keep its materials in one file");
        }
        const std::string path = beside(model_.files.front(), name);
        if (is_file(path)) model_.files.push_back(path);
    }

    ObjStatements in_;
    ObjModel& model_;
    std::string obj_text_ = "mtllib numbered\n";
    std::string mtl_text_;
    std::array<std::int64_t, 3> counts_{};
    std::size_t triangles_ = 0;
    std::set<std::string> file_names_;
};

void read_colours(const std::string& path, std::vector<ObjMaterial>& materials) {
    const std::string text = read_file(path, obj_limit_bytes, "an MTL file");
    ObjStatements in(path, text);
    for (std::size_t current = materials.size(); in.next();) {
        if (in.keyword() == "newmtl") current = index_of(materials, in.name());
        if (in.keyword() != "Kd" || current == materials.size()) continue;
        const bool grey = in.words().size() == 1;
        if (!grey && in.words().size() != 3) in.fail("a colour needs 3 numbers");
        const auto channel = [&](std::size_t at) { return clamp01(in.number(in.words()[grey ? 0 : at])); };
        materials[current].diffuse = {channel(0), channel(1), channel(2)};
    }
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
    ObjModel model{.files = {path}};
    const CheckedObj checked(path, text, model);
    for (std::size_t at = 1; at < model.files.size(); ++at) read_colours(model.files[at], model.materials);
    tinyobj::ObjReader reader;
    if (!reader.ParseFromString(checked.obj_text(), checked.mtl_text())) {
        throw Error(fmt::format("{}: {}", path, trimmed(reader.Error())), ObjStatements::export_help);
    }
    for (const tinyobj::shape_t& shape : reader.GetShapes()) add_triangles(reader.GetAttrib(), shape.mesh, model);
    if (model.triangles.empty()) {
        throw Error(fmt::format("{}: the file has no faces", path), "export the model as a Wavefront OBJ mesh");
    }
    measure_bounds(model);
    return model;
}

}  // namespace deadfall
