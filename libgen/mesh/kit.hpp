#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "libgen/io/obj_reader.hpp"

namespace deadfall {

inline constexpr std::size_t kit_limit_pieces = 256;
inline constexpr std::size_t kit_limit_triangles = 1'000'000;

// A designer's own models, which take the place of placeholder boxes.
struct Kit {
    std::map<std::string, ObjModel, std::less<>> pieces;  // by file name, in lower case and without ".obj"

    // A line for the user on which pieces were used, given those that a map has a place for.
    [[nodiscard]] std::string usage(const std::set<std::string>& places) const;
};

// Reads every OBJ directly in the folder. Throws Error if there is none, or if one is broken.
[[nodiscard]] Kit read_kit(const std::string& folder);

}  // namespace deadfall
