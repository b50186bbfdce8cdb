#pragma once

#include <vector>

#include "libgen/generate/battlefield/draft.hpp"

namespace deadfall::compose {

// A river from edge to edge through the centre, the same after half a turn. It heads along `flow` there.
void add_river(Draft& draft, Vec2 flow, Rng rng);

// Builds a bridge at the centre. Returns where a road from `from` should meet its near end.
[[nodiscard]] Vec2 centre_bridge_approach(Draft& draft, Vec2 from);

// The road, bent so that it meets the river squarely wherever it crosses, with a bridge built there.
[[nodiscard]] std::vector<Vec2> bridged(Draft& draft, const std::vector<Vec2>& road);

}  // namespace deadfall::compose
