#pragma once

#include <span>
#include <vector>

#include "libgen/dungeon/walk/square_steps.hpp"
#include "libgen/dungeon/walk/waypoint.hpp"

// The shortest play in whole squares, past any furniture. It takes a small part of the time of the one in metres,
// which is what lets the generator and a sweep ask for it with every seed. Of two routes of nearly one length, the two
// may take different ones.
namespace deadfall {

// The open squares that the party stands on, in order. A square comes twice where the party turns, at a key or a lever.
// Empty if no play reaches the goal. `steps` is of the same map, and its search is replaced.
[[nodiscard]] std::vector<Square> fewest_steps_play(const WalkMap& map, SquareSteps& steps);

// Those squares as a route that cuts their corners. It says only where the party goes, and how.
[[nodiscard]] PartyRoute straightened(const Dungeon& dungeon, std::span<const Square> play);

}  // namespace deadfall
