#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "libgen/core/error.hpp"
#include "libgen/io/document.hpp"

namespace deadfall {

struct Model;
struct Shape;

inline constexpr int kit_format = 1;
inline constexpr std::size_t kit_limit_files = 4096;
inline constexpr std::size_t kit_limit_triangles = 2'000'000;

struct KitPiece {
    std::shared_ptr<const Model> model;  // centred, with its front towards +z
    bool has_given_front = false;
    bool stretches = false;  // it fills its box, whatever that does to its proportions
    int weight = 1;
};

// A designer's own models, which take the place of placeholders. A role is what a piece stands for: `wall`, or a kind
// of furniture. Copies share their models.
struct Kit {
    std::map<std::string, std::vector<KitPiece>, std::less<>> pieces;  // by role, in lower case; no list is empty
    std::vector<std::string> notes;

    // The rest is only of a bare folder, where a file of any other name has that name for a role.
    Json starter;                                             // a kit file with the best guesses
    std::map<std::string, std::string> files_of_other_roles;  // from the folder
    std::map<std::string, Error, std::less<>> broken;         // such files that cannot be read
};

// `path` is a folder of models, or a kit file. Throws Error if there is no model, or if one that is wanted is broken.
[[nodiscard]] Kit read_kit(const std::string& path);

// A kit file that has been parsed. A piece that cannot be used is reported and left out.
[[nodiscard]] Kit read_kit_document(const Document& document, Diagnostics& out);

// The table of a kit file's fields.
[[nodiscard]] const Shape& kit_shape();

// What a map asked of a kit.
struct KitUse {
    std::set<std::string> wanted;
    std::set<std::string> used;
};

// Lines for the user on which pieces were used.
[[nodiscard]] std::vector<std::string> usage_notes(const Kit& kit, const KitUse& use);
// The text of the starter, with the files that the map used under their own names. Empty for a kit file.
[[nodiscard]] std::string starter_kit_file(const Kit& kit, const KitUse& use);

}  // namespace deadfall
