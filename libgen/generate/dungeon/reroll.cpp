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
        const std::string subject = text.substr(0, equals);
        const std::size_t colon = subject.find(':');
        const std::string name = subject.substr(0, colon);
        const auto* const found = std::find(stage_names.begin(), stage_names.end(), name);
        if (found == stage_names.end()) {
            const auto guess = closest(name, stage_names);
            throw Error(fmt::format("there is no stage {} to reroll", ticked(name)),
                        guess ? fmt::format("did you mean `{}`?", *guess) : "use " + listed(stage_names, "or"));
        }
        if ((name == "layout") != (colon != std::string::npos)) {
            throw Error(
                fmt::format(
                    "{} cannot be rerolled: the layout is drawn anew for one floor, and any other stage for all",
                    ticked(subject)),
                fmt::format("use `{}`", name == "layout" ? "layout:0" : name));
        }
        const std::string floor = colon == std::string::npos ? "" : subject.substr(colon + 1);
        const Json& draws = recipe.settings["reroll"][name];
        const std::string next = std::to_string((floor.empty() ? draws : draws[floor]).integer() + 1);
        const std::string key = "reroll." + name + (name == "layout" ? "." + floor : "");
        apply_setting(dungeon_recipe_format(), recipe,
                      {key, equals == std::string::npos ? next : text.substr(equals + 1)});
        stages.push_back(static_cast<Stage>(found - stage_names.begin()));
    }
    return stages;
}

}  // namespace deadfall
