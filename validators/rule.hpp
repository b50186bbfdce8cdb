#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "libgen/core/diagnostic.hpp"

namespace deadfall {

// The files that a rule's examples stand in. An example is a JSON object whose keys replace those of `text`,
// so that it shows only what matters. Where `text` is empty, the example is the whole file.
struct ExampleSetting {
    std::string_view file = "map.json";  // the file that is checked
    std::string_view text;
    std::string_view other_file;  // one more that it needs, such as a mission's map
    std::string_view other_text;
    bool searched = false;  // the lint is given the file's folder, and not the file
};

// What is measured of a file once, for all the rules of its kind.
struct DungeonSurvey;
struct MapSurvey;
struct MissionSurvey;

struct Rule;

// Takes the findings of one rule.
class Reporter {
public:
    Reporter(const Rule& rule, Diagnostics& out) : rule_(&rule), out_(&out) {}

    // Adds a finding at the rule's own severity, and returns it for any further detail.
    Diagnostic& add(std::string pointer, std::string message, std::string help) const;

private:
    const Rule* rule_;
    Diagnostics* out_;
};

template <typename Survey>
using RuleCheck = void (*)(const Survey& survey, Reporter out);

// `explain` and the rule reference are made from these, and a test runs both examples of each.
struct Rule {
    RuleId id;
    Severity severity = Severity::Error;
    std::string_view summary;  // one line: what is found
    std::string_view why;      // what happens in play if it stays
    std::string_view bad;      // raises the rule
    std::string_view mended;   // raises neither it nor any error
    ExampleSetting setting;
    // None for a rule that a reader raises, since a file must be read whatever rules are on.
    std::variant<std::monostate, RuleCheck<DungeonSurvey>, RuleCheck<MapSurvey>, RuleCheck<MissionSurvey>> check;
};

// The rules that a team has turned off for one file.
using RulesOff = std::vector<RuleId>;

// Runs, in order, those of `rules` that check this kind of survey and are not off.
template <typename Survey>
void run_rules(std::span<const Rule* const> rules, const Survey& survey, const RulesOff& off, Diagnostics& out) {
    for (const Rule* rule : rules) {
        const auto* check = std::get_if<RuleCheck<Survey>>(&rule->check);
        if (check == nullptr || std::find(off.begin(), off.end(), rule->id) != off.end()) continue;
        (*check)(survey, Reporter(*rule, out));
    }
}

// Adds a finding at the rule's own severity, and returns it for any further detail.
Diagnostic& report(Diagnostics& out, const Rule& rule, std::string pointer, std::string message, std::string help);

}  // namespace deadfall
