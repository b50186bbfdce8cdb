#include "libgen/mesh/kit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"

namespace deadfall {
namespace {

constexpr const char* kit_help = "a kit is a folder of OBJ files named after what they replace, such as grate.obj";

std::vector<std::string> obj_files_in(const std::string& folder) {
    std::vector<std::string> paths;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        const std::string path = entry->path().string();
        // macOS leaves a hidden ._NAME.obj beside each file that it copies to a shared disk.
        if (extension_of(path) == ".obj" && !file_name_of(path).starts_with('.')) paths.push_back(path);
    }
    if (failure) throw Error(fmt::format("{}: cannot read the kit: {}", folder, failure.message()), kit_help);
    std::sort(paths.begin(), paths.end());
    return paths;
}

}  // namespace

std::string Kit::usage(const std::set<std::string>& places) const {
    std::vector<std::string_view> unfilled;
    for (const std::string& name : places) {
        if (!pieces.contains(name)) unfilled.emplace_back(name);
    }
    std::vector<std::string> used;
    std::vector<std::string> unused;
    for (const auto& [name, model] : pieces) {
        if (places.contains(name)) {
            used.push_back(name);
            continue;
        }
        // A piece that the map has no place for is often one whose name is misspelt.
        const std::optional<std::string_view> meant = closest(name, unfilled);
        unused.push_back(meant ? fmt::format("{} (did you mean {}?)", name, *meant) : name);
    }
    return fmt::format("from the kit: {}{}", used.empty() ? "nothing" : joined(used, ", "),
                       unused.empty() ? "" : "; no place in this map for " + joined(unused, ", "));
}

Kit read_kit(const std::string& folder) {
    const std::vector<std::string> paths = obj_files_in(folder);
    if (paths.empty()) throw Error(fmt::format("{}: the kit has no .obj files", folder), kit_help);
    if (paths.size() > kit_limit_pieces) {
        throw Error(
            fmt::format("{}: the kit has {} pieces, past the limit of {}", folder, paths.size(), kit_limit_pieces));
    }
    Kit kit;
    std::map<std::string, std::string> paths_by_name;
    std::size_t triangles = 0;
    for (const std::string& path : paths) {
        const std::string& first_path = paths_by_name.try_emplace(lower_case(stem_of(path)), path).first->second;
        const auto [piece, added] = kit.pieces.try_emplace(lower_case(stem_of(path)), read_obj(path));
        if (!added) {
            throw Error(fmt::format("{}: {} is the same piece", path, first_path),
                        "letter case does not count in a piece's name: rename or remove one of them");
        }
        triangles += piece->second.triangles.size();
        if (triangles > kit_limit_triangles) {
            throw Error(fmt::format("{}: this takes the kit past the limit of {} triangles", path, kit_limit_triangles),
                        "use simpler models");
        }
    }
    return kit;
}

}  // namespace deadfall
