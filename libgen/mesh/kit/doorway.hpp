#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <set>

#include "libgen/mesh/kit/model.hpp"

// A kit's doorway is a wall with a way through it, and often comes with its door shut in that.
namespace deadfall {

// In the model's own units.
struct DoorwayShape {
    std::set<std::size_t> leaf_parts;
    double left = 0;
    double right = 0;
    double shoulder = 0;  // the height that is clear over the middle half of the opening
    double crown = 0;     // and at its very middle
};

// Nothing if there is no way through the model, even without its door.
[[nodiscard]] std::optional<DoorwayShape> doorway_in(const Model& model);

// In metres from the middle of the opening's foot.
struct DoorwaySizes {
    double left_end_m = 0;  // below 0
    double right_end_m = 0;
    double jamb_m = 0;  // half of the opening's width
    double top_m = 0;
    double thickness_m = 0;
    auto operator<=>(const DoorwaySizes&) const = default;
};

struct FittedDoorway {
    SharedModel frame;
    SharedModel leaf;  // null if the model has none
    double crown_m = 0;
};

// Stretches the wall and the opening each by its own measure, so that the wall fills its place and the party fits
// through whatever the kit's proportions. The models are in metres.
[[nodiscard]] FittedDoorway fit_doorway(const Model& model, const DoorwayShape& shape, const DoorwaySizes& sizes);

}  // namespace deadfall
