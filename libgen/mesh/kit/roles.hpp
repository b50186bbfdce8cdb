#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/mesh/kit/model.hpp"

// What the name and the shape of a model in a bare folder say that it is.
namespace deadfall {

// Each list of words has a space between them.
struct KitRole {
    std::string_view name;
    std::string_view words;                           // that name such a thing
    std::string_view stand_ins;                       // that name a thing which might do for it
    std::string_view qualifiers;                      // that go with those on the best piece for it
    bool (*has_shape)(const Model& model) = nullptr;  // with its front towards +z
};

[[nodiscard]] std::span<const KitRole> kit_roles();

// `SM_WallCracked02.glb` has sm, wall and cracked. Numbers and single letters only tell variants apart.
[[nodiscard]] std::vector<std::string> words_of_file(const std::string& path);
[[nodiscard]] bool has_word(std::string_view list, std::string_view word);

// Words that change nothing about what a thing is, and those that say that it is a worn or decorated one.
inline constexpr std::string_view plain_words =
    "sm env prop props mod modular dungeon template basic simple plain standard normal default regular straight full "
    "large big small medium long tall stone wood wooden brick bricks iron metal old gltf";
inline constexpr std::string_view wear_words =
    "cracked crack cracks broken damaged worn moss mossy rocks weeds decorated detail dirty alt variant";

}  // namespace deadfall
