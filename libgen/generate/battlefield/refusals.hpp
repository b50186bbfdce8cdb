#pragma once

#include <string_view>

#include "libgen/generate/battlefield/battlefield_recipe.hpp"

namespace deadfall {

// Whether the setting GROUP.KEY is as the table of keys has it.
[[nodiscard]] bool has_usual_value(const Recipe& recipe, std::string_view group, std::string_view key);

// Throws ImpossibleSetting for a setting that no map of this recipe could meet, or that would change nothing in one.
// A usual value is never refused. Where the usual chance of a river comes to nothing, a note in `read` says so.
void refuse_unmet_settings(const Recipe& recipe, BattlefieldRecipe& read);

}  // namespace deadfall
