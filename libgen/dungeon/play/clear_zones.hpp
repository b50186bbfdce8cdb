#pragma once

#include "libgen/dungeon/play/zoning.hpp"
#include "libgen/dungeon/walk/centre_lines.hpp"

namespace deadfall {

// Whether zones that were found with furniture ignored are also the zones in metres, so that a proof of the one is a
// proof of the other. It can only say yes: a no means that it would take the geometry of every square to tell.
//
// Call a square where a link between zones begins or ends a gate. Furniture changes no play if it leaves each gate in
// one piece, blocks no step between gates, and leaves a way along centre lines between all the gates of a zone.
// Whatever else it cuts off is a nook that leads nowhere. `exact` is the same map's graph for the party's width.
[[nodiscard]] bool furniture_changes_no_play(const Zoning& past_furniture, WalkGraph& exact, const CentreLines& lines);

}  // namespace deadfall
