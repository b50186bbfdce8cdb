#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/core/error.hpp"
#include "libgen/io/document.hpp"
#include "libgen/io/json.hpp"
#include "libgen/io/shape.hpp"

// A recipe is every setting of a generator but the seed. This part knows no particular generator: each one hands
// in its RecipeFormat and reads the result into a plain struct of its own, once, however many seeds follow.
namespace deadfall {

inline constexpr int recipe_format_version = 1;

struct RecipeFormat {
    // "dungeon" or "battlefield". A recipe file's `kind` is this plus "-recipe", and the built-in recipes are the
    // files libgen/generate/recipes/KIND/NAME.json.
    std::string_view kind;
    std::string_view default_name;  // the built-in recipe used when none is named
    const Shape* shape = nullptr;   // made by recipe_shape()
};

// The table of a recipe: the keys that all recipes have (`$schema`, `kind`, `format`, `name`, `description`,
// `base`), then `settings`. Each setting needs a description and a fallback, except that an object's fallback is
// made of those of its fields. Every recipe has `size`, a list of width and height. `file_kind` is a literal such
// as "dungeon-recipe".
[[nodiscard]] Shape recipe_shape(std::string_view file_kind, std::vector<Field> settings);

// `key` is a dotted path such as "ducts.vent_chance". `value` is as a person types it: JSON, a bare word, or for
// a list "2,3" or "64x48".
struct RecipeSetting {
    std::string key;
    std::string value;
};

// Splits "KEY=VALUE", or throws Error.
[[nodiscard]] RecipeSetting parse_recipe_setting(std::string_view text);

struct RecipeRequest {
    // A built-in recipe's name, a recipe file, or a generated map, whose recipe is then taken. Empty for the default.
    std::string source;
    std::vector<RecipeSetting> settings;  // applied in order
};

struct Recipe {
    Json settings;     // every key of the table, in the table's order, each of the right type and in range
    std::string file;  // where it came from, for messages and relative paths; empty for a built-in recipe
    std::vector<std::string> warnings;  // for the designer: that it comes from a map of another generator version

    // What a message about it starts with: "FILE: ", or nothing.
    [[nodiscard]] std::string lead_in() const { return file.empty() ? "" : file + ": "; }
};

// Lays the source over its `base` and the defaults, then applies the settings. Throws Error for an unknown name or
// key (with "did you mean"), a value of the wrong type or out of range, or a newer format.
[[nodiscard]] Recipe resolve_recipe(const RecipeFormat& format, const RecipeRequest& request = {});
// The same for a recipe that is already in memory.
[[nodiscard]] Recipe resolve_recipe(const RecipeFormat& format, const Document& document);
// Changes one key, with the same checks.
void apply_setting(const RecipeFormat& format, Recipe& recipe, const RecipeSetting& setting);

// Every fault of kind, format, base, type, range and spelling in a recipe file.
void check_recipe_document(const RecipeFormat& format, const Document& document, Diagnostics& out);

// Their names, in order.
[[nodiscard]] std::vector<std::string> built_in_recipes(const RecipeFormat& format);

// What a generator throws for settings that are each in range but cannot be met together.
class ImpossibleSetting : public Error {
public:
    // `why` ends the sentence "`KEY` cannot be VALUE: ...". `works` is a value for that key, as --set takes it.
    ImpossibleSetting(const Recipe& recipe, std::string_view key, std::string_view why, std::string_view works);
    // The same for a key that stands under `heading`, such as "floor_settings.1.".
    ImpossibleSetting(const ImpossibleSetting& inner, const std::string& heading);
    [[nodiscard]] const std::string& key() const noexcept { return key_; }
    [[nodiscard]] const std::string& works() const noexcept { return works_; }

private:
    std::string key_;
    std::string works_;
};

// The `generator` member of a generated map: version, seed and recipe.
[[nodiscard]] Json generator_record(const Json& recipe_settings, std::uint64_t seed);

}  // namespace deadfall
