#pragma once

#include <vector>

#include "libgen/draw/plot.hpp"
#include "libgen/dungeon/route.hpp"

namespace deadfall::draw {

// A dungeon's floors, and its loft if a duct goes there.
[[nodiscard]] int levels_of(const Dungeon& dungeon);

// One plot for each level, lowest first.
[[nodiscard]] std::vector<Plot> dungeon_plots(const Dungeon& dungeon, const PartyRoute& route, double square_px,
                                              Legend& legend);

}  // namespace deadfall::draw
