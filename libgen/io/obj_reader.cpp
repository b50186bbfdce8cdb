#include "libgen/io/obj_reader.hpp"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/lines.hpp"

namespace deadfall {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::size_t limit_material_files = 16;
// tinyobjloader holds floats. Rounding brings a written 1.2 back to the double 1.2, so an exact fit stays exact.
constexpr int kept_decimals = 5;

std::vector<std::string_view> words_of(std::string_view line) {
    std::vector<std::string_view> words;
    for (std::size_t at = line.find_first_not_of(blanks); at != std::string_view::npos;) {
        const std::size_t end = line.find_first_of(blanks, at);
        words.push_back(line.substr(at, end - at));
        at = line.find_first_not_of(blanks, end);
    }
    return words;
}

// tinyobjloader reads a bad number as 0 and lets a bad index through, so both are checked before it runs.
class LineCheck {
public:
    explicit LineCheck(const std::string& path) : path_(path) {}

    void check(std::string_view line) {
        ++line_;
        const std::vector<std::string_view> words = words_of(line);
        if (words.empty()) return;
        for (std::size_t list = 0; list < lists.size(); ++list) {
            if (words[0] != lists[list].keyword) continue;
            check_numbers(words, lists[list]);
            ++counts_[list];
        }
        if (words[0] == "f") check_face(words);
    }

private:
    struct List {
        std::string_view keyword;
        std::string_view what;
        std::size_t numbers;
    };
    // In the order of a face corner's v/vt/vn.
    static constexpr std::array<List, 3> lists{{{"v", "vertex", 3}, {"vt", "texture point", 1}, {"vn", "normal", 3}}};

    [[noreturn]] void fail(const std::string& cause) const {
        throw Error(fmt::format("{}:{}: {}", path_, line_, cause), "export the model again as Wavefront OBJ");
    }

    void check_numbers(const std::vector<std::string_view>& words, const List& list) const {
        if (words.size() <= list.numbers) {
            fail(fmt::format("a {} needs {}", list.what, counted(list.numbers, "number")));
        }
        for (std::size_t at = 1; at < words.size(); ++at) {
            const std::optional<double> number = parse_number(words[at]);
            if (!number) fail(fmt::format("{} is not a number", ticked(words[at])));
            if (std::abs(*number) > obj_limit_coordinate_m) {
                fail(fmt::format("{} is past the limit of {} for a coordinate", ticked(words[at]),
                                 decimal(obj_limit_coordinate_m)));
            }
        }
    }

    void check_face(const std::vector<std::string_view>& words) const {
        const std::size_t corners = words.size() - 1;
        if (corners < 3 || corners > obj_limit_face_corners) {
            fail(fmt::format("a face has {}, and must have 3 to {}", counted(corners, "corner"),
                             obj_limit_face_corners));
        }
        for (std::size_t at = 1; at < words.size(); ++at) {
            const std::vector<std::string_view> parts = split(words[at], '/');
            if (parts.size() > lists.size() || parts.front().empty() || words[at].ends_with('/')) {
                fail(fmt::format("{} is not a face corner", ticked(words[at])));
            }
            for (std::size_t list = 0; list < parts.size(); ++list) {
                if (!parts[list].empty()) check_index(parts[list], list);
            }
        }
    }

    void check_index(std::string_view word, std::size_t list) const {
        const std::optional<std::int64_t> index = parse_integer(word);
        if (!index) fail(fmt::format("{} is not a whole number", ticked(word)));
        if (*index == 0 || *index > counts_[list] || *index < -counts_[list]) {
            fail(fmt::format("a face uses {} {}, but they count from 1 and the file has {} so far", lists[list].what,
                             *index, counts_[list]));
        }
    }

    const std::string& path_;
    std::size_t line_ = 0;
    std::array<std::int64_t, 3> counts_{};
};

// Some tools list several files after `mtllib`, and others write one name with spaces in it.
void add_material_files(std::string_view names, std::vector<std::string>& files) {
    std::vector<std::string_view> candidates = words_of(names);
    candidates.resize(std::min(candidates.size(), limit_material_files));
    candidates.insert(candidates.begin(), trimmed(names));
    for (const std::string_view name : candidates) {
        const std::string path = beside(files.front(), std::string(name));
        if (std::find(files.begin(), files.end(), path) == files.end() && is_file(path)) files.push_back(path);
    }
}

std::string_view without_mark(std::string_view text) { return text.substr(byte_order_mark_size(text)); }

// The file's statements, checked and with no comments, and the material files that it names.
std::string checked_statements(std::string_view text, std::vector<std::string>& files) {
    const std::string path = files.front();
    if (text.find('\0') != std::string_view::npos) {
        throw Error(fmt::format("{}: this is binary data or UTF-16, and an OBJ file is plain text", path),
                    "export the model as Wavefront OBJ");
    }
    LineCheck check(path);
    std::string statements;
    std::size_t libraries = 0;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        const std::string_view line = trimmed(text.substr(0, std::min(end, text.substr(0, end).find('#'))));
        text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
        check.check(line);
        const std::string_view keyword = line.substr(0, line.find_first_of(blanks));
        if (keyword == "mtllib" && ++libraries <= limit_material_files) {
            add_material_files(line.substr(keyword.size()), files);
        } else if (keyword == "v" || keyword == "vt" || keyword == "vn" || keyword == "f" || keyword == "usemtl") {
            statements.append(line).push_back('\n');
        }
    }
    return statements;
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

double channel(double value) { return std::isfinite(value) ? rounded(clamp01(value), kept_decimals) : 0; }

}  // namespace

ObjModel read_obj(const std::string& path) { return parse_obj(path, read_file(path, obj_limit_bytes, "an OBJ file")); }

ObjModel parse_obj(const std::string& path, std::string_view text) {
    ObjModel model{.files = {path}};
    const std::string statements = checked_statements(without_mark(text), model.files);
    std::string materials;
    for (std::size_t at = 1; at < model.files.size(); ++at) {
        materials.append(without_mark(read_file(model.files[at], obj_limit_bytes, "an MTL file"))).push_back('\n');
    }

    tinyobj::ObjReader reader;
    if (!reader.ParseFromString((materials.empty() ? "" : "mtllib all\n") + statements, materials)) {
        throw Error(fmt::format("{}: {}", path, trimmed(reader.Error())));
    }
    for (const tinyobj::material_t& material : reader.GetMaterials()) {
        model.materials.push_back(
            {material.name,
             {channel(material.diffuse[0]), channel(material.diffuse[1]), channel(material.diffuse[2])}});
    }
    for (const tinyobj::shape_t& shape : reader.GetShapes()) add_triangles(reader.GetAttrib(), shape.mesh, model);
    if (model.triangles.empty()) {
        throw Error(fmt::format("{}: the file has no faces", path), "export the model as a Wavefront OBJ mesh");
    }
    measure_bounds(model);
    return model;
}

}  // namespace deadfall
