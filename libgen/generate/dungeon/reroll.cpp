#include "libgen/generate/dungeon/reroll.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/generate/dungeon/generate.hpp"

namespace deadfall {

std::vector<Stage> apply_rerolls(Recipe& recipe, std::span<const std::string> rerolls) {
    std::vector<Stage> stages;
    for (const std::string& text : rerolls) {
        const std::size_t equals = text.find('=');
        const std::string name = text.substr(0, equals);
        const auto* const found = std::find(stage_names.begin(), stage_names.end(), name);
        if (found == stage_names.end()) {
            const auto guess = closest(name, stage_names);
            throw Error(fmt::format("there is no stage {} to reroll", ticked(name)),
                        guess ? fmt::format("did you mean `{}`?", *guess) : "use " + listed(stage_names, "or"));
        }
        const std::string next = std::to_string(recipe.settings["reroll"][name].integer() + 1);
        apply_setting(dungeon_recipe_format(), recipe,
                      {"reroll." + name, equals == std::string::npos ? next : text.substr(equals + 1)});
        stages.push_back(static_cast<Stage>(found - stage_names.begin()));
    }
    return stages;
}

}  // namespace deadfall
