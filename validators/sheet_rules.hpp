#pragma once

#include <vector>

#include "validators/rule.hpp"

namespace deadfall {

// The faults of a sheet's own text, and of a hand-made room. Every dungeon rule applies to a sheet too.
[[nodiscard]] std::vector<const Rule*> sheet_rules();

}  // namespace deadfall
