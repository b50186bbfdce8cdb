#pragma once

#include <vector>

#include "validators/rule.hpp"

namespace deadfall {

extern const Rule past_limit;
extern const Rule unknown_file;
extern const Rule not_checked;
extern const Rule impossible_setting;

// The rules that hold for every kind of file. Most are raised by the JSON parser and by check_shape().
[[nodiscard]] std::vector<const Rule*> file_rules();

}  // namespace deadfall
