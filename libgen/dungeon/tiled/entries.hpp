#pragma once

#include <vector>

#include "libgen/dungeon/tiled/classes.hpp"
#include "libgen/dungeon/tiled/object.hpp"

// From objects to the entries of a dungeon's lists.
namespace deadfall::tiled {

// The fields of any entry but a duct's path, in no order. A property that gives a place, such as `at`, stands in for
// the drawing. Throws Fault.
[[nodiscard]] Json entry_of(const MapObject& object, const ObjectClass& kind, double square_m);

// A duct is drawn as a piece on each floor that it runs along or passes through.
struct JoinedDuct {
    std::vector<const MapObject*> pieces;    // the one with the lowest id first
    std::vector<Square> path;                // empty where a `path` property stands in for the drawing
    std::vector<const MapObject*> drawn_by;  // for each square of the path
};

// Joins pieces of one name whose ends are on one square, or one above the other, and painted tiles that are side by
// side. They must be in the order of their ids.
[[nodiscard]] std::vector<JoinedDuct> join_ducts(const std::vector<const MapObject*>& pieces, Diagnostics& out);

}  // namespace deadfall::tiled
