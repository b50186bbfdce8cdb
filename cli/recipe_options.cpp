#include "cli/recipe_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libgen/generate/battlefield/generate.hpp"
#include "libgen/generate/dungeon/generate.hpp"

namespace deadfall::cli {
namespace {

// The recipe keys that have a flag of their own.
constexpr std::array<std::string_view, 2> flag_keys{"size", "floors"};

std::string shell_word(std::string_view word) {
    constexpr std::string_view plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+=.,/:@%";
    if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) return std::string(word);
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return quoted + "'";
}

}  // namespace

std::vector<Option> recipe_options() {
    return {
        {.name = "--recipe",
         .value = "NAME|FILE",
         .help = "A built-in recipe, a recipe file, or a generated map whose recipe to take"},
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
    std::string flags = request.source.empty() ? "" : " --recipe " + shell_word(request.source);
    for (auto setting = request.settings.begin(); setting != request.settings.end(); ++setting) {
        if (std::find(flag_keys.begin(), flag_keys.end(), setting->key) == flag_keys.end()) {
            flags += " --set " + shell_word(setting->key + "=" + setting->value);
            continue;
        }
        // A flag may be given only once, and the last value is the one in force.
        const auto is_same = [&](const RecipeSetting& later) { return later.key == setting->key; };
        if (std::any_of(setting + 1, request.settings.end(), is_same)) continue;
        flags += fmt::format(" --{} {}", setting->key, shell_word(setting->value));
    }
    return flags;
}

}  // namespace deadfall::cli
