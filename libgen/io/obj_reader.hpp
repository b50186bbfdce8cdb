#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/core/geometry.hpp"

namespace deadfall {

inline constexpr std::size_t obj_limit_bytes = std::size_t{32} << 20U;
inline constexpr std::size_t obj_limit_face_corners = 256;
inline constexpr std::size_t obj_limit_triangles = 1'000'000;
inline constexpr std::size_t obj_limit_materials = 256;
inline constexpr double obj_limit_coordinate_m = 1e6;

struct ObjMaterial {
    std::string name;
    std::optional<std::array<double, 3>> diffuse;  // linear, if a material file gives it
};

struct ObjCorner {
    Vec3 position;
    std::optional<Vec3> normal;
    std::optional<std::array<double, 2>> uv;
};

struct ObjTriangle {
    std::array<ObjCorner, 3> corners;
    std::optional<std::size_t> material;  // in ObjModel::materials
};

// A designer's model, taken to be in metres with y up. It has at least one triangle.
struct ObjModel {
    std::vector<ObjTriangle> triangles;
    std::vector<ObjMaterial> materials;
    Vec3 low;  // the bounds of the faces; a vertex that no face uses does not count
    Vec3 high;
};

// Both throw an Error that names the file, the line and the cause. A missing material file is no fault.
[[nodiscard]] ObjModel read_obj(const std::string& path);
[[nodiscard]] ObjModel parse_obj(const std::string& path, std::string_view text);

}  // namespace deadfall
