#pragma once

#include <vector>

#include "libgen/generate/battlefield/draft.hpp"

namespace deadfall::compose {

// A river from edge to edge through the centre, the same after half a turn. It heads along `flow` there.
void add_river(MapDraft& draft, Vec2 flow, Rng rng);

// A narrow river from edge to edge of a pass. It runs straight along `flow` near `through`, and winds beyond.
void add_torrent(MapDraft& draft, Vec2 through, Vec2 flow, Rng rng);

// Whether the river and its banks keep away from the camps and from `roads`.
[[nodiscard]] bool river_keeps_clear(const MapDraft& draft, const ReservedSpace& roads);

// Makes a ford where the track first crosses the river. Throws Unmet if it does not.
void add_ford(MapDraft& draft, const std::vector<Vec2>& track);

// Builds a bridge at the centre. Returns where a road from `from` should meet its near end.
[[nodiscard]] Vec2 centre_bridge_approach(MapDraft& draft, Vec2 from);

// The road, bent so that it meets the river squarely wherever it crosses, with a bridge built there.
[[nodiscard]] std::vector<Vec2> bridged(MapDraft& draft, const std::vector<Vec2>& road);

}  // namespace deadfall::compose
