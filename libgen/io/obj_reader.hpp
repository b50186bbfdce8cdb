#pragma once

#include <array>
#include <cstddef>
#include <functional>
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
    std::string file;                              // the material file that has it, if any does
    std::string diffuse_map;                       // textures, as that file names them
    std::string normal_map;
};

struct ObjCorner {
    Vec3 position;
    std::optional<Vec3> normal;
    std::optional<std::array<double, 2>> uv;
    std::optional<std::array<float, 3>> colour;  // sRGB, from 0 to 1; left out where it is white
};

struct ObjTriangle {
    std::array<ObjCorner, 3> corners;
    std::optional<std::size_t> material;  // in ObjModel::materials
    std::size_t object = 0;               // counts the file's `o` and `g` statements that have faces
};

// A designer's model, taken to be in metres with y up. It has at least one triangle.
struct ObjModel {
    std::vector<ObjTriangle> triangles;
    std::vector<ObjMaterial> materials;
    Vec3 low;  // the bounds of the faces; a vertex that no face uses does not count
    Vec3 high;
    std::string missing_material_file;  // the first that the file names, if none of them was found
};

// The path of the material file that a model names, or nothing if it is not to be had.
using FindMaterialFile = std::function<std::optional<std::string>(const std::string& name)>;

// Both throw an Error that names the file, the line and the cause. A missing material file is no fault. Without
// `find`, none is read.
[[nodiscard]] ObjModel read_obj(const std::string& path, const FindMaterialFile& find = {});
[[nodiscard]] ObjModel parse_obj(const std::string& path, std::string_view text, const FindMaterialFile& find = {});

}  // namespace deadfall
