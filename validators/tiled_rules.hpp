#pragma once

#include <vector>

#include "validators/rule.hpp"

namespace deadfall {

// The faults of a Tiled map itself. Every dungeon rule applies to one too.
[[nodiscard]] std::vector<const Rule*> tiled_rules();

}  // namespace deadfall
