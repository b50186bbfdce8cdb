#pragma once

#include "libgen/core/diagnostic.hpp"

// The rules that the reader of any kind of file may raise. Their explanations stand in validators/.
namespace deadfall::rule_id {

inline constexpr RuleId syntax{"syntax"};
inline constexpr RuleId past_limit{"past-limit"};
inline constexpr RuleId duplicate_key{"duplicate-key"};
inline constexpr RuleId newer_format{"newer-format"};
inline constexpr RuleId invalid_value{"invalid-value"};
inline constexpr RuleId wrong_type{"wrong-type"};
inline constexpr RuleId out_of_range{"out-of-range"};
inline constexpr RuleId unknown_value{"unknown-value"};
inline constexpr RuleId missing_key{"missing-key"};
inline constexpr RuleId unknown_key{"unknown-key"};
inline constexpr RuleId misspelt_key{"misspelt-key"};

}  // namespace deadfall::rule_id
