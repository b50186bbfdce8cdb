#include "libgen/generate/recipe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "libgen/core/embedded.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/core/version.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"
#include "libgen/dungeon/tiled/tiled.hpp"
#include "libgen/generate/recipe_values.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace {

// Merging searches a table once for each of its entries, so a recipe's size needs a limit far below that of JSON.
constexpr std::size_t recipe_values_limit = 20'000;
constexpr std::string_view recorded_recipe = "/generator/recipe";

std::vector<EmbeddedFile> built_in_files(const RecipeFormat& format) {
    const std::string folder = fmt::format("{}/", format.kind);
    const std::string_view extension = ".json";
    std::vector<EmbeddedFile> files;
    for (EmbeddedFile file : embedded_recipes()) {
        if (!file.name.starts_with(folder) || !file.name.ends_with(extension)) continue;
        file.name.remove_prefix(folder.size());
        file.name.remove_suffix(extension.size());
        files.push_back(file);
    }
    return files;
}

std::optional<Json> built_in(const RecipeFormat& format, std::string_view name) {
    for (const EmbeddedFile& file : built_in_files(format)) {
        if (file.name == name) return parse_json(std::string(name), std::string(file.bytes)).root;
    }
    return std::nullopt;
}

std::string built_in_help(const RecipeFormat& format, std::string_view name) {
    std::vector<std::string_view> names;
    for (const EmbeddedFile& file : built_in_files(format)) names.push_back(file.name);
    const auto guess = closest(name, names);
    return fmt::format("{}the built-in {} recipes are {}", guess ? fmt::format("did you mean `{}`? ", *guess) : "",
                       format.kind, listed(names, "and"));
}

std::size_t values_in(const Json& value) {
    std::size_t count = 1;
    for (const Json& item : value.items()) count += values_in(item);
    for (const JsonMember& member : value.members()) count += values_in(member.value);
    return count;
}

// A flow changes the defaults of these two.
void fit_to_flow(Json& settings) {
    for (const std::string_view key : {"size", "floors"}) settings.set(key, "fit");
}

// `given` over its base over the defaults. Only a name and a description are not inherited.
Json merged(const RecipeFormat& format, const Json& given) {
    const std::optional<Json> base = built_in(format, given["base"].text());
    Json under = base ? merged(format, *base) : canonical(Json(), *format.shape);
    under.erase("name");
    under.erase("description");
    if (given.has("flow")) fit_to_flow(under);
    Json all = overlaid(std::move(under), given, *format.shape);
    all.erase("$schema");
    all.erase("base");
    return all;
}

// A file or a setting may give part of a table's entry and inherit the rest, so a key is only missing if it is
// missing from the merged whole.
void check_part(const Json& part, const Shape& shape, std::string_view pointer, Diagnostics& out) {
    Diagnostics found;
    check_shape(part, shape, Dialect::Settings, found, pointer);
    std::copy_if(found.begin(), found.end(), std::back_inserter(out),
                 [](const Diagnostic& fault) { return fault.rule != rule_id::missing_key; });
}

void check_recipe(const RecipeFormat& format, const Json& given, std::string_view pointer, Diagnostics& out) {
    const auto refuse = [&](std::string_view key, std::string message, std::string help) {
        out.push_back({.rule = rule_id::invalid_value,
                       .pointer = key.empty() ? std::string(pointer) : child_pointer(pointer, key),
                       .message = std::move(message),
                       .help = std::move(help)});
    };
    const std::string& kind = format.shape->field("kind").fallback.text();
    if (given["kind"].is_text() && given["kind"].text() != kind) {
        return refuse("kind", fmt::format("this is a {}, not a `{}`", ticked(given["kind"].text()), kind),
                      fmt::format("`deadfall generate {} --print-recipe` prints one to start from", format.kind));
    }
    if (std::optional<Diagnostic> newer = newer_format(given, "recipe", recipe_format_version)) {
        newer->pointer.insert(0, pointer);
        return out.push_back(*newer);
    }
    if (values_in(given) > recipe_values_limit) {
        return refuse({}, fmt::format("a recipe may hold at most {} values", recipe_values_limit), "shorten it");
    }
    Diagnostics found;
    check_part(given, *format.shape, pointer, found);
    if (found.empty()) check_shape(merged(format, given), *format.shape, Dialect::Settings, found, pointer);
    out.insert(out.end(), found.begin(), found.end());
    const Json& base = given["base"];
    if (base.is_text() && !built_in(format, base.text())) {
        refuse("base", fmt::format("there is no built-in recipe {}", ticked(base.text())),
               built_in_help(format, base.text()));
    }
}

Recipe recipe_from(const RecipeFormat& format, const std::string& source) {
    if (const std::optional<Json> found = built_in(format, source.empty() ? format.default_name : source)) {
        return {canonical(merged(format, *found), *format.shape), {}};
    }
    if (!is_file(source) && source.find_first_of("./") == std::string::npos) {
        throw Error(fmt::format("there is no built-in recipe or file called {}", ticked(source)),
                    built_in_help(format, source));
    }
    std::string text = read_file(source, limits::json_bytes, "a recipe");
    if (is_tiled_map(source, text)) return resolve_recipe(format, parse_tiled_map(source, std::move(text)).document);
    return resolve_recipe(format,
                          is_sheet(text) ? parse_sheet(source, std::move(text)) : parse_json(source, std::move(text)));
}

void list_keys(const Shape& shape, const std::string& prefix, std::vector<std::string>& keys) {
    for (const Field& field : shape.fields) {
        keys.push_back(prefix + std::string(field.key));
        list_keys(field.shape, keys.back() + ".", keys);
    }
}

[[noreturn]] void refuse_key(const RecipeFormat& format, const RecipeSetting& setting, const Shape& parent,
                             std::string_view word) {
    const std::string prefix(setting.key.data(), word.data());
    std::vector<std::string_view> siblings;
    for (const Field& field : parent.fields) siblings.push_back(field.key);
    std::string guess;
    if (const auto near = closest(word, siblings)) {
        guess = prefix + std::string(*near) + setting.key.substr(prefix.size() + word.size());
    }
    // The right word under the wrong heading, or under none: `vent_chance` for `ducts.vent_chance`.
    std::vector<std::string> keys;
    list_keys(*format.shape, {}, keys);
    const std::string ending = "." + std::string(split(setting.key, '.').back());
    for (const std::string& key : keys) {
        if (guess.empty() && key.ends_with(ending)) guess = key;
    }
    throw Error(fmt::format("a {} recipe has no key {}", format.kind, ticked(setting.key)),
                guess.empty() ? fmt::format("`deadfall generate {} --print-recipe` lists the keys", format.kind)
                              : fmt::format("did you mean {}?", ticked(guess)));
}

const Shape& shape_at(const RecipeFormat& format, const RecipeSetting& setting) {
    const Shape* shape = format.shape;
    for (const std::string_view word : split(setting.key, '.')) {
        if (shape->kind == Shape::Kind::Table && !word.empty()) {
            shape = &shape->inner.front();
            continue;
        }
        const auto found = std::find_if(shape->fields.begin(), shape->fields.end(),
                                        [&](const Field& field) { return field.key == word; });
        if (found == shape->fields.end()) refuse_key(format, setting, *shape, word);
        shape = &found->shape;
    }
    return *shape;
}

void throw_first(const Diagnostics& found, std::string_view place) {
    if (!found.empty()) throw Error(fmt::format("{}: {}", place, found.front().message), found.front().help);
}

void lay_setting(const RecipeFormat& format, Json& settings, const RecipeSetting& setting) {
    if (setting.key == "base" || setting.key == "$schema") {
        throw Error(fmt::format("`{}` belongs in a recipe file", setting.key), "choose a recipe with --recipe");
    }
    Json part = typed_value(setting.value, shape_at(format, setting));
    for (std::vector<std::string_view> words = split(setting.key, '.'); !words.empty(); words.pop_back()) {
        part = Json::object({{std::string(words.back()), part}});
    }
    Diagnostics found;
    check_part(part, *format.shape, {}, found);
    throw_first(found, ticked(setting.key + "=" + setting.value));
    settings = overlaid(std::move(settings), part, *format.shape);
}

void apply_settings(const RecipeFormat& format, Recipe& recipe, const std::vector<RecipeSetting>& settings) {
    Json all = recipe.settings;
    const bool adds_flow = !all.has("flow") && std::ranges::count(settings, "flow", &RecipeSetting::key) != 0;
    if (adds_flow && recipe.file.empty()) fit_to_flow(all);
    for (const RecipeSetting& setting : settings) lay_setting(format, all, setting);
    Diagnostics found;
    check_shape(all, *format.shape, Dialect::Settings, found);
    if (!found.empty()) {
        std::string key = found.front().pointer.substr(std::min<std::size_t>(1, found.front().pointer.size()));
        std::replace(key.begin(), key.end(), '/', '.');
        throw_first(found, ticked(key));
    }
    recipe.settings = canonical(all, *format.shape);
}

// A record keeps each mesh's path as the recipe wrote it. The map's own `monsters` say where it is from the map.
void follow_meshes(const Json& monsters, Json& settings) {
    for (const JsonMember& monster : monsters.members()) {
        const Json& mesh = monster.value["mesh"];
        const std::string recorded = settings["monsters"][monster.key]["mesh"].text();
        if (!mesh.is_text() || recorded.empty()) continue;
        settings.find("monsters")->find(monster.key)->set("mesh", mesh);
        const Json hash = settings["file_hashes"][recorded];
        if (hash.is_text()) settings.find("file_hashes")->set(mesh.text(), hash);
    }
}

std::string impossible_message(const Recipe& recipe, std::string_view key, std::string_view why) {
    const Json* value = &recipe.settings;
    for (const std::string_view word : split(key, '.')) value = &(*value)[word];
    const std::string spelt = key == "size" && value->is_list()
                                  ? fmt::format("{}x{}", value->at(0).integer(), value->at(1).integer())
                                  : json_line(*value);
    // A floor's settings give only what differs from the recipe's.
    if (value->is_null()) return fmt::format("{}`{}` cannot stay as it is: {}", recipe.lead_in(), key, why);
    return fmt::format("{}`{}` cannot be {}: {}", recipe.lead_in(), key, spelt, why);
}

std::string with_heading(std::string message, const std::string& key, const std::string& heading) {
    return message.insert(message.find('`' + key + '`') + 1, heading);
}

}  // namespace

Shape recipe_shape(std::string_view file_kind, std::vector<Field> settings) {
    const std::vector<Field> common{
        {"$schema", shape::text(), "The schema that an editor should check this file against."},
        {"kind", shape::choice({file_kind}, true), "What this file is.", file_kind},
        {"format", shape::integer(1, recipe_format_version), "The version of the recipe format.",
         recipe_format_version},
        {"name", shape::text(), "What the recipe is called in titles and reports.", "custom"},
        {"description", shape::text(), "What the recipe is for, in a sentence.", ""},
        {"base", shape::text(), "A built-in recipe that gives every key which this file leaves out."},
    };
    settings.insert(settings.begin(), common.begin(), common.end());
    return shape::object(std::move(settings));
}

RecipeSetting parse_recipe_setting(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos || trimmed(text.substr(0, equals)).empty()) {
        throw Error(fmt::format("{} is not of the form KEY=VALUE", ticked(text)), "for example `size=96x96`");
    }
    return {std::string(trimmed(text.substr(0, equals))), std::string(trimmed(text.substr(equals + 1)))};
}

Recipe resolve_recipe(const RecipeFormat& format, const RecipeRequest& request) {
    Recipe recipe = recipe_from(format, request.source);
    apply_settings(format, recipe, request.settings);
    return recipe;
}

Recipe resolve_recipe(const RecipeFormat& format, const Document& document) {
    throw_if_errors(document);
    const Json* recorded = value_at(document.root, recorded_recipe);
    const Json& given = recorded != nullptr ? *recorded : document.root;
    Diagnostics found;
    check_recipe(format, given, recorded != nullptr ? recorded_recipe : "", found);
    throw_if_errors(document, found);
    Recipe recipe{canonical(merged(format, given), *format.shape), document.path};
    if (recorded != nullptr) follow_meshes(document.root["monsters"], recipe.settings);
    const Json& version = document.root["generator"]["version"];
    if (recorded != nullptr && version.integer() != generator_version) {
        recipe.warnings.push_back(
            fmt::format("{} was made by generator version {}, and this is version {}: its seed now gives another map",
                        document.path, version.integer(), generator_version));
    }
    return recipe;
}

void apply_setting(const RecipeFormat& format, Recipe& recipe, const RecipeSetting& setting) {
    apply_settings(format, recipe, {setting});
}

void check_recipe_document(const RecipeFormat& format, const Document& document, Diagnostics& out) {
    if (document.parsed) check_recipe(format, document.root, {}, out);
}

std::vector<std::string> built_in_recipes(const RecipeFormat& format) {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : built_in_files(format)) names.emplace_back(file.name);
    return names;
}

ImpossibleSetting::ImpossibleSetting(const Recipe& recipe, std::string_view key, std::string_view why,
                                     std::string_view works)
    : Error(impossible_message(recipe, key, why), fmt::format("`--set {}={}` works", key, works)),
      key_(key),
      works_(works) {}

ImpossibleSetting::ImpossibleSetting(const ImpossibleSetting& inner, const std::string& heading)
    : Error(with_heading(inner.what(), inner.key_, heading),
            fmt::format("`--set {}{}={}` works", heading, inner.key_, inner.works_)),
      key_(heading + inner.key_),
      works_(inner.works_) {}

Json generator_record(const Json& recipe_settings, std::uint64_t seed) {
    return Json::object({{"version", generator_version}, {"seed", seed}, {"recipe", recipe_settings}});
}

}  // namespace deadfall
