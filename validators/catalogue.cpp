#include "validators/catalogue.hpp"

#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "validators/battlefield/checks.hpp"
#include "validators/dungeon/checks.hpp"
#include "validators/file_rules.hpp"
#include "validators/sheet_rules.hpp"
#include "validators/tiled_rules.hpp"

namespace deadfall {
namespace {

std::string indented(std::string_view example) {
    std::string text;
    for (const std::string_view line : split(trimmed(example), '\n')) text += fmt::format("    {}\n", line);
    return text;
}

std::string examples_of(const Rule& rule) {
    if (rule.bad.empty()) return "No file that raises it is short enough to show.\n";
    return fmt::format("Bad, in `{}`{}:\n\n{}\nMended:\n\n{}", rule.setting.file,
                       rule.setting.searched ? ", alone in a folder that is searched" : "", indented(rule.bad),
                       indented(rule.mended));
}

}  // namespace

const std::vector<RuleGroup>& rule_groups() {
    static const std::vector<RuleGroup> groups{{"Files", file_rules()},
                                               {"Battlefields, traps and missions", battlefield_rules()},
                                               {"Dungeons", dungeon_rules()},
                                               {"Dungeon sheets", sheet_rules()},
                                               {"Tiled maps", tiled_rules()}};
    return groups;
}

std::vector<std::string_view> rule_ids() {
    std::vector<std::string_view> ids;
    for (const RuleGroup& group : rule_groups()) {
        for (const Rule* rule : group.rules) ids.push_back(rule->id.name());
    }
    return ids;
}

const Rule* find_rule(std::string_view id) {
    for (const RuleGroup& group : rule_groups()) {
        for (const Rule* rule : group.rules) {
            if (rule->id.name() == id) return rule;
        }
    }
    return nullptr;
}

std::string explanation_of(const Rule& rule) {
    std::string text = fmt::format("{} ({})\n\n{}\n{}\n\n{}", rule.id.name(), name_of(rule.severity), rule.summary,
                                   rule.why, examples_of(rule));
    if (!rule.setting.text.empty()) {
        text += "\nThe keys shown replace those of this file:\n\n" + indented(rule.setting.text);
    }
    if (!rule.setting.other_file.empty()) {
        text +=
            fmt::format("\nBeside it stands `{}`:\n\n{}", rule.setting.other_file, indented(rule.setting.other_text));
    }
    return text;
}

std::string rule_reference() {
    std::string page =
        "# Rule reference\n\n"
        "This page is generated from the rules by `deadfall explain --all`. Each example shows only the keys that\n"
        "matter: `deadfall explain RULE` prints the rest of its file. See [Lint in CI](lint.md) for what the\n"
        "severities mean and how to change them.\n";
    for (const RuleGroup& group : rule_groups()) {
        page += fmt::format("\n## {}\n", group.subject);
        for (const Rule* rule : group.rules) {
            page += fmt::format("\n### {}\n\n*{}.* {} {}\n\n{}", rule->id.name(), name_of(rule->severity),
                                rule->summary, rule->why, examples_of(*rule));
        }
    }
    return page;
}

}  // namespace deadfall
