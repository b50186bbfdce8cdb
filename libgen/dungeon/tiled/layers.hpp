#pragma once

#include <string>
#include <vector>

#include "libgen/core/geometry.hpp"
#include "libgen/io/json.hpp"

namespace deadfall::tiled {

// Stands for the floor of a layer that is in no floor's group, in a map that has such groups.
inline constexpr int no_floor = -1;

// A layer of tiles or of objects.
struct Layer {
    const Json* tree = nullptr;
    std::string label;  // for messages: "layer `floor 0/tiles`"
    int floor = no_floor;
    Vec2 offset_px;  // its own and its groups'
};

struct Layers {
    std::vector<Layer> of_tiles;  // from the lowest drawn to the highest
    std::vector<Layer> of_objects;
    std::vector<const Json*> floors;  // the group of each; the map itself where there is no such group
};

// A group named `floor N` holds floor N, and one named `loft` the loft. Hidden layers count, and decor does not.
// The result points into `map`. Throws Fault.
[[nodiscard]] Layers layers_of(const Json& map);

// Throws Fault unless the layer, in which something has been found, is on a floor.
void require_floor(const Layer& layer);

}  // namespace deadfall::tiled
