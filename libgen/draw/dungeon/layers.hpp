#pragma once

#include <vector>

#include "libgen/draw/dungeon/route.hpp"

namespace deadfall::draw {

// One plot for each floor, lowest first. Ducts in the loft are drawn over the top floor.
[[nodiscard]] std::vector<Plot> dungeon_plots(const Dungeon& dungeon, const Walk& walk, double square_px,
                                              Legend& legend);

}  // namespace deadfall::draw
