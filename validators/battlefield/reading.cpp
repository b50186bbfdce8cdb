#include "validators/battlefield/reading.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "libgen/core/text.hpp"
#include "libgen/io/document.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace {

// The keys whose values are names from one of the game's tables.
constexpr std::pair<std::string_view, std::string_view> tables_by_key[]{{"nation", "nations"},
                                                                        {"anchor_type", "props"},
                                                                        {"unit_type", "units"},
                                                                        {"key_structures", "structures"},
                                                                        {"structure_type", "structures"},
                                                                        {"structure_types", "structures"}};

std::string_view parent_of(std::string_view pointer) { return pointer.substr(0, pointer.rfind('/')); }

void take_over(Diagnostic& particular, const Diagnostic& general) {
    if (general.pointer != particular.pointer) {
        particular.pointer = general.pointer;
        particular.part = general.part;
        particular.help = general.help;
        particular.fix = general.fix;
    } else if (general.fix && !particular.fix) {
        particular.fix = general.fix;
        particular.help = general.help;
    }
}

bool is_placing_key(std::string_view key) {
    for (const std::string_view placing : {"x", "z", "start", "end", "waypoints", "release", "target", "position"}) {
        if (key == placing) return true;
    }
    return false;
}

}  // namespace

std::string meant_pointer(const Diagnostic& finding) {
    if (finding.rule != rule_id::misspelt_key || !finding.fix) return finding.pointer;
    const std::string_view quoted = finding.fix->replacement;
    return child_pointer(parent_of(finding.pointer), quoted.substr(1, quoted.size() - 2));
}

Diagnostic& reword(Diagnostics& out, RuleId rule, std::string pointer, std::string message, std::string help) {
    Rule general;
    general.id = rule;
    general.severity = Severity::Warning;
    return report(out, general, std::move(pointer), std::move(message), std::move(help));
}

void merge_findings(Diagnostics general, Diagnostics particular, Diagnostics& out) {
    std::multimap<std::string, std::size_t, std::less<>> by_pointer;
    std::multimap<std::string, std::size_t, std::less<>> lacking;  // by the object that lacks the key
    for (std::size_t index = 0; index < general.size(); ++index) {
        const std::string meant = meant_pointer(general[index]);
        by_pointer.emplace(meant, index);
        if (meant != general[index].pointer) by_pointer.emplace(general[index].pointer, index);
        if (general[index].rule == rule_id::missing_key) lacking.emplace(parent_of(meant), index);
    }
    std::vector<bool> explained(general.size(), false);
    for (Diagnostic& finding : particular) {
        if (finding.severity == Severity::Note) continue;
        const auto [first, last] = by_pointer.equal_range(finding.pointer);
        for (auto match = first; match != last; ++match) {
            explained[match->second] = true;
            take_over(finding, general[match->second]);
        }
        const auto [first_lack, last_lack] = lacking.equal_range(finding.pointer);
        for (auto lack = first_lack; lack != last_lack; ++lack) explained[lack->second] = true;
    }
    for (std::size_t index = 0; index < general.size(); ++index) {
        if (!explained[index]) out.push_back(std::move(general[index]));
    }
    for (Diagnostic& finding : particular) out.push_back(std::move(finding));
}

void say_how_to_declare(const Json& root, std::string_view file_kind, Diagnostics& general) {
    for (Diagnostic& finding : general) {
        if (finding.rule == rule_id::unknown_key) finding.help += "; " + how_to_declare_key(file_kind, finding.pointer);
        if (finding.rule != rule_id::unknown_value || finding.fix) continue;
        const std::vector<std::string_view> steps = split(finding.pointer, '/');
        const std::string_view key = parse_integer(steps.back()) ? steps[steps.size() - 2] : steps.back();
        for (const auto& [named_by, table] : tables_by_key) {
            if (key == named_by) finding.help += "; " + how_to_declare(table, value_at(root, finding.pointer)->text());
        }
    }
}

Misread misread_entries(const Diagnostics& found) {
    Misread entries;
    for (const Diagnostic& finding : found) {
        if (finding.severity == Severity::Note) continue;
        const std::string meant = meant_pointer(finding);
        std::string entry;
        for (const std::string_view key : split(meant, '/')) {
            if (is_placing_key(key)) entries.insert(entry);
            if (!key.empty()) entry.append("/").append(key);
        }
        if (finding.rule == rule_id::wrong_type) entries.insert(finding.pointer);
    }
    return entries;
}

}  // namespace deadfall
