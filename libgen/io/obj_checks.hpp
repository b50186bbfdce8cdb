#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/io/obj_reader.hpp"

// The checks that tinyobjloader lacks: it takes a bad number for 0, lets a bad index through, and has no limits.
// Each throws an Error that names the file, the line and the cause.
namespace deadfall {

// tinyobjloader cuts a material's name at a blank, so the names that it sees have this in place of each.
inline constexpr char masked_blank = '\x1F';

struct CheckedObj {
    std::string text;                         // the file's own points and faces, a statement to a line
    std::vector<std::string> material_files;  // as written, whether or not they exist
    std::set<std::string> materials;          // the names that it uses, masked
};

[[nodiscard]] CheckedObj check_obj(const std::string& path, std::string_view text);
// Fills in those of `materials`, which go by their masked names, that the file describes.
void read_mtl(const std::string& path, std::string_view text, std::map<std::string, ObjMaterial>& materials);

}  // namespace deadfall
