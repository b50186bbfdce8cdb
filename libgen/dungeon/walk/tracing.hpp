#pragma once

#include "libgen/dungeon/walk/way_search.hpp"
#include "libgen/dungeon/walk/waypoint.hpp"

// Turns a chain of steps into a line in metres.
namespace deadfall {

// Testing a straight line costs as much as the rectangle round it, so none is longer than this.
inline constexpr double longest_straight_squares = 16;

// Whether the graph's disc can walk straight between two points. The line may not cross a door, a drop or a key's
// square, where something would happen that the route does not record, unless it starts or ends inside that square.
[[nodiscard]] bool can_walk_straight(const WalkGraph& graph, int floor, Vec2 from, Vec2 to);

// The way in metres, ending at `to_m` in its last node. It hugs the graph: see straightened().
[[nodiscard]] PartyRoute trace(WalkGraph& graph, const WalkedWay& way, Vec2 to_m);
// Without the corners that a straight line can cut.
[[nodiscard]] PartyRoute straightened(const WalkGraph& graph, const PartyRoute& route);

}  // namespace deadfall
