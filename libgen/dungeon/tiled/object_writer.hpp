#pragma once

#include <vector>

#include "libgen/dungeon/tiled/classes.hpp"
#include "libgen/io/json.hpp"

namespace deadfall::tiled {

struct DrawnObject {
    int floor = 0;
    Json tree;  // all but its id
    bool is_decor = false;
};

// The objects from which the reader builds `entry`: one, or for a duct a piece on each floor. Stairs
// also get a likeness on the floor above, as decor. The entry of the start or
// the goal is its square. A place that cannot be drawn, such as that of crooked stairs, is kept as a property.
[[nodiscard]] std::vector<DrawnObject> objects_for(const Json& entry, const ObjectClass& kind, const Json& dungeon);

}  // namespace deadfall::tiled
