#include "cli/recipe_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libgen/core/text.hpp"
#include "libgen/generate/battlefield/generate.hpp"
#include "libgen/generate/dungeon/generate.hpp"

namespace deadfall::cli {
namespace {

// The recipe keys that have a flag of their own.
constexpr std::array<std::string_view, 2> flag_keys{"size", "floors"};

std::string built_in_names(std::string_view kind) {
    const RecipeFormat& format = recipe_format_of(kind);
    std::vector<std::string> names = built_in_recipes(format);
    for (std::string& name : names) name += name == format.default_name ? " (the default)" : "";
    return listed(names, "or");
}

}  // namespace

std::vector<Option> recipe_options() {
    return {
        {.name = "--recipe",
         .value = "NAME|FILE",
         .help =
             fmt::format("A recipe file, a generated map, or a built-in recipe: for dungeons {}; for battlefields {}",
                         built_in_names("dungeon"), built_in_names("battlefield"))},
        {.name = "--size", .value = "WxH", .help = "Squares of each dungeon floor, or cells of a battlefield"},
        {.name = "--floors", .value = "N", .help = "How many floors a dungeon has"},
        {.name = "--set",
         .value = "KEY=VALUE",
         .help = "Change one key of the recipe, such as ducts.vent_chance=0.2",
         .repeats = true},
    };
}

const RecipeFormat& recipe_format_of(std::string_view kind) {
    return kind == "dungeon" ? dungeon_recipe_format() : battlefield_recipe_format();
}

RecipeRequest recipe_request(const Arguments& arguments) {
    RecipeRequest request{arguments.text("--recipe").value_or("")};
    for (const std::string_view key : flag_keys) {
        if (const auto value = arguments.text(fmt::format("--{}", key))) {
            request.settings.push_back({std::string(key), *value});
        }
    }
    for (const std::string& text : arguments.texts("--set")) request.settings.push_back(parse_recipe_setting(text));
    return request;
}

std::string recipe_flags(const RecipeRequest& request) {
    std::string flags = request.source.empty() ? "" : " --recipe " + shell_quoted(request.source);
    for (auto setting = request.settings.begin(); setting != request.settings.end(); ++setting) {
        if (std::find(flag_keys.begin(), flag_keys.end(), setting->key) == flag_keys.end()) {
            flags += " --set " + shell_quoted(setting->key + "=" + setting->value);
            continue;
        }
        // A flag may be given only once, and the last value is the one in force.
        const auto is_same = [&](const RecipeSetting& later) { return later.key == setting->key; };
        if (std::any_of(setting + 1, request.settings.end(), is_same)) continue;
        flags += fmt::format(" --{} {}", setting->key, shell_quoted(setting->value));
    }
    return flags;
}

}  // namespace deadfall::cli
