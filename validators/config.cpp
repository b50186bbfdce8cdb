#include "validators/config.hpp"

#include <algorithm>
#include <map>

#include "libgen/core/glob.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/load/game.hpp"
#include "validators/catalogue.hpp"

namespace deadfall {
namespace {

const Shape& level_shape() {
    static const Shape level = shape::choice({"error", "warning", "note", "off"});
    return level;
}

Shape build_config_shape() {
    std::vector<Field> rules;
    for (const std::string_view id : rule_ids())
        rules.push_back({id, level_shape(), std::string(find_rule(id)->summary)});
    const Shape levels = shape::object(std::move(rules));
    const Shape patterns = shape::list(shape::text());
    return shape::object({
        {"$schema", shape::text(), "Where an editor finds this schema."},
        {"format", shape::integer(1, settings_format), "The version of the format.", settings_format},
        {"game", game_shape(),
         "Names and figures to add to the built-in game, or to override. Every command reads it."},
        {"rules", levels, "A severity, or off, for each rule that should differ from its default."},
        {"ignore", patterns, "Files and folders that are not checked. * stands for any run of characters."},
        {"overrides",
         shape::list(shape::object({shape::required("paths", patterns, "The files and folders concerned."),
                                    shape::required("rules", levels, "Their severities.")})),
         "Severities for some paths only. A later entry beats an earlier one."},
    });
}

// As in .gitignore, a pattern with no slash before its end names a file or folder at any depth.
bool pattern_matches(std::string pattern, const std::string& relative) {
    if (const std::size_t any = pattern.find("/**/"); any != std::string::npos) {
        const auto with = [&](const char* folders) { return std::string(pattern).replace(any, 4, folders); };
        return pattern_matches(with("/"), relative) || pattern_matches(with("/*/"), relative);
    }
    if (pattern.ends_with('/')) pattern.pop_back();
    if (pattern.find('/') == std::string::npos) pattern = "*/" + pattern;
    if (pattern.starts_with("./")) pattern.erase(0, 1);
    if (!pattern.starts_with('/') && !pattern.starts_with('*')) pattern = "/" + pattern;
    return matches_glob(pattern, "/" + relative) || matches_glob(pattern + "/*", "/" + relative);
}

}  // namespace

const Shape& lint_config_shape() {
    static const Shape shape = build_config_shape();
    return shape;
}

LintConfig::LintConfig(const std::string& path) : path_(path) {
    Document document = read_json_file(path);
    Diagnostics faults;
    if (auto refusal = newer_format(document.root, "lint settings", settings_format)) faults.push_back(*refusal);
    check_shape(document.root, lint_config_shape(), Dialect::Settings, faults);
    throw_if_errors(document, faults);
    (void)game_of_settings(document);
    settings_ = std::move(document.root);
}

bool LintConfig::matches(const Json& patterns, const std::string& file) const {
    if (patterns.size() == 0) return false;
    const std::string relative = path_from(path_, file);
    return std::any_of(patterns.items().begin(), patterns.items().end(),
                       [&](const Json& pattern) { return pattern_matches(pattern.text(), relative); });
}

bool LintConfig::ignores(const std::string& file) const { return matches(settings_["ignore"], file); }

std::map<std::string_view, std::string_view> LintConfig::levels_for(const std::string& file) const {
    std::map<std::string_view, std::string_view> levels;
    const auto take = [&](const Json& rules) {
        for (const JsonMember& rule : rules.members()) {
            levels[rule.key] = match_choice(rule.value.text(), level_shape()).value_or("");
        }
    };
    take(settings_["rules"]);
    for (const Json& entry : settings_["overrides"].items()) {
        if (matches(entry["paths"], file)) take(entry["rules"]);
    }
    return levels;
}

RulesOff LintConfig::rules_off(const std::string& file) const {
    RulesOff off;
    for (const auto& [id, level] : levels_for(file)) {
        if (const Rule* rule = find_rule(id); rule != nullptr && level == "off") off.push_back(rule->id);
    }
    return off;
}

void LintConfig::apply(const std::string& file, Diagnostics& diagnostics) const {
    const auto levels = levels_for(file);
    std::erase_if(diagnostics, [&](const Diagnostic& found) {
        const auto level = levels.find(found.rule.name());
        return level != levels.end() && level->second == "off";
    });
    for (Diagnostic& found : diagnostics) {
        const auto level = levels.find(found.rule.name());
        if (level == levels.end()) continue;
        for (const Severity severity : {Severity::Note, Severity::Warning, Severity::Error}) {
            if (level->second == name_of(severity)) found.severity = severity;
        }
    }
}

}  // namespace deadfall
