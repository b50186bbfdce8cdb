#include "libgen/io/obj_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "libgen/core/text.hpp"
#include "libgen/io/obj_statements.hpp"

namespace deadfall {
namespace {

constexpr std::size_t limit_material_files = 32;
// tinyobjloader overflows on a row of some hundreds of digits, and on a vast exponent.
constexpr std::size_t limit_number_letters = 64;

struct PointList {
    std::string_view keyword;
    std::string_view what;
    std::size_t numbers;
};
// In the order of a face corner's v/vt/vn.
constexpr std::array<PointList, 3> point_lists{{{"v", "vertex", 3}, {"vt", "texture point", 1}, {"vn", "normal", 3}}};
using PointCounts = std::array<std::int64_t, 3>;

std::string masked(std::string_view name) {
    std::string word(name);
    std::ranges::replace_if(word, [](char letter) { return letter == ' ' || letter == '\t'; }, masked_blank);
    return word;
}

void check_numbers(const ObjStatements& in) {
    constexpr std::int64_t largest_exponent = 400;
    for (const std::string_view word : in.words()) {
        if (std::abs(in.number(word)) > obj_limit_coordinate_m) {
            in.fail(fmt::format("{} is past the limit of {} for a coordinate", ticked(word),
                                decimal(obj_limit_coordinate_m)));
        }
        const std::size_t mark = word.find_first_of("eE");
        const bool vast = mark != std::string_view::npos &&
                          parse_number(word.substr(mark + 1)).value_or(largest_exponent) >= largest_exponent;
        if (vast || word.size() > limit_number_letters) in.fail(ticked(word) + " is too long a way to write a number");
    }
}

void check_index(const ObjStatements& in, std::string_view word, std::string_view what, std::int64_t count) {
    const std::optional<std::int64_t> index = parse_integer(word);
    if (!index) in.fail(fmt::format("{} is not a whole number", ticked(word)));
    if (*index == 0 || *index > count || *index < -count) {
        in.fail(
            fmt::format("a face uses {} {}, but they count from 1 and the file has {} so far", what, *index, count));
    }
}

// Returns its number of triangles.
std::size_t check_face(const ObjStatements& in, const PointCounts& counts) {
    const std::size_t corners = in.words().size();
    if (corners < 3 || corners > obj_limit_face_corners) {
        in.fail(
            fmt::format("a face has {}, and must have 3 to {}", counted(corners, "corner"), obj_limit_face_corners));
    }
    for (const std::string_view word : in.words()) {
        const std::vector<std::string_view> parts = split(word, '/');
        if (parts.size() > point_lists.size() || parts.front().empty() || word.ends_with('/')) {
            in.fail(fmt::format("{} is not a face corner", ticked(word)));
        }
        for (std::size_t list = 0; list < parts.size(); ++list) {
            if (!parts[list].empty()) check_index(in, parts[list], point_lists[list].what, counts[list]);
        }
    }
    return corners - 2;
}

// Some tools list several files after `mtllib`, and others write one name with spaces in it.
void note_material_files(const ObjStatements& in, std::vector<std::string>& files) {
    std::vector<std::string_view> names = in.words();
    names.insert(names.begin(), in.name());
    for (const std::string_view written : names) {
        std::string name(written);
        std::ranges::replace(name, '\\', '/');
        if (std::ranges::find(files, name) == files.end()) files.push_back(name);
        if (files.size() > limit_material_files) {
            in.fail(fmt::format("the model is past the limit of {} names of material files", limit_material_files),
                    "keep its materials in one file");
        }
    }
}

// One number is a grey.
std::array<double, 3> colour_in(const ObjStatements& in) {
    const std::vector<std::string_view>& words = in.words();
    if (words.size() != 1 && words.size() != 3) in.fail("a colour needs 3 numbers");
    const auto channel = [&](std::size_t at) { return clamp01(in.number(words[at % words.size()])); };
    return {channel(0), channel(1), channel(2)};
}

// The file's name may have spaces in it, and comes after options such as `-s 1 1 1`, which are passed over.
std::string texture_in(const ObjStatements& in) {
    const std::vector<std::string_view>& words = in.words();
    if (words.empty()) return {};
    std::size_t first = 0;
    while (first + 2 < words.size() && words[first].starts_with('-')) {
        first += 2;
        while (first + 1 < words.size() && parse_number(words[first])) ++first;
    }
    std::string name(words[first].begin(), words.back().end());
    std::erase(name, '"');
    return name;
}

}  // namespace

CheckedObj check_obj(const std::string& path, std::string_view text) {
    CheckedObj checked;
    PointCounts counts{};
    std::size_t triangles = 0;
    for (ObjStatements in(path, text); in.next();) {
        const auto list = std::ranges::find(point_lists, in.keyword(), &PointList::keyword);
        if (list != point_lists.end()) {
            check_numbers(in);
            if (in.words().size() < list->numbers) {
                in.fail(fmt::format("a {} needs {}", list->what, counted(list->numbers, "number")));
            }
            ++counts[static_cast<std::size_t>(list - point_lists.begin())];
            checked.text.append(in.text()) += '\n';
        } else if (in.keyword() == "f") {
            triangles += check_face(in, counts);
            if (triangles > obj_limit_triangles) {
                in.fail(fmt::format("the model is past the limit of {} triangles", obj_limit_triangles),
                        "use a simpler model");
            }
            checked.text.append(in.text()) += '\n';
        } else if (in.keyword() == "usemtl") {
            const std::string name = in.words().empty() ? "unnamed" : masked(in.name());
            checked.text += "usemtl " + *checked.materials.insert(name).first + "\n";
            if (checked.materials.size() > obj_limit_materials) {
                in.fail(fmt::format("the model is past the limit of {} materials", obj_limit_materials),
                        "let its faces share materials");
            }
        } else if (in.keyword() == "o" || in.keyword() == "g") {
            checked.text += "o part\n";
        } else if (in.keyword() == "mtllib") {
            note_material_files(in, checked.material_files);
        }
    }
    return checked;
}

void read_mtl(const std::string& path, std::string_view text, std::map<std::string, ObjMaterial>& materials) {
    ObjMaterial unused;
    ObjMaterial* material = &unused;
    for (ObjStatements in(path, text); in.next();) {
        const std::string keyword = lower_case(in.keyword());
        if (keyword == "newmtl") {
            const auto found = materials.find(masked(in.name()));
            material = found != materials.end() ? &found->second : &unused;
            material->file = path;
        } else if (keyword == "kd") {
            material->diffuse = colour_in(in);
        } else if (keyword == "map_kd") {
            material->diffuse_map = texture_in(in);
        } else if (keyword == "norm" || keyword == "map_bump") {
            material->normal_map = texture_in(in);  // Blender writes a normal map as map_Bump
        }
    }
}

}  // namespace deadfall
