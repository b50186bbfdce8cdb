#pragma once

#include <functional>
#include <optional>

#include "libgen/dungeon/walk/walk_graph.hpp"
#include "libgen/dungeon/walk/waypoint.hpp"

namespace deadfall {

struct Gap {
    double width_m = 0;
    FurnitureId first;
    FurnitureId second;  // not valid for a wall
    Square at;
};

// Looks for the same way in graphs for discs of different sizes, and gives it as traced.
using WayFinder = std::function<std::optional<PartyRoute>(WalkGraph&)>;

// The narrowest gap on the widest way, for a way that the party cannot take. Where not even a thread would pass,
// the gap is 0 and is the last piece that the bare way runs into. Nothing if furniture is not the cause.
[[nodiscard]] std::optional<Gap> find_bottleneck(const WalkMap& map, const Obstacles& obstacles,
                                                 const WayFinder& find_way);

}  // namespace deadfall
