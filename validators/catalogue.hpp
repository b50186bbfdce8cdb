#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "validators/rule.hpp"

// Every rule, and the words that explain them.
namespace deadfall {

struct RuleGroup {
    std::string_view subject;
    std::vector<const Rule*> rules;
};

[[nodiscard]] const std::vector<RuleGroup>& rule_groups();
[[nodiscard]] std::vector<std::string_view> rule_ids();
// Null for an unknown id.
[[nodiscard]] const Rule* find_rule(std::string_view id);

// What `explain RULE` prints.
[[nodiscard]] std::string explanation_of(const Rule& rule);
// docs/rules.md
[[nodiscard]] std::string rule_reference();

}  // namespace deadfall
