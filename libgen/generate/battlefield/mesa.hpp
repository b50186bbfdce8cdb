#pragma once

#include <optional>
#include <vector>

#include "libgen/generate/battlefield/draft.hpp"

namespace deadfall::compose {

struct MesaWish {
    Vec2 centre;
    Vec2 along{1, 0};         // the long axis
    Vec2 half_axes_m;         // along it, and across
    std::vector<Vec2> ramps;  // directions from the centre
};

struct MesaRamp {
    Vec2 foot;
    Vec2 top;
    Capsule apron;
};

// A hill whose ramps are steep enough to roll stones down, and long enough to reach the plain.
struct Mesa {
    Feature feature;
    std::vector<Vec2> outline;  // points round its foot
    Capsule body;               // holds the outline
    std::vector<MesaRamp> ramps;
};

// Works the height and the entrances out from the shape that the game will give a hill at this very spot.
// Nothing if a ramp would leave the map or be too gentle.
[[nodiscard]] std::optional<Mesa> design_mesa(const Draft& draft, const MesaWish& wish);

void add_mesa(Draft& draft, const Mesa& mesa, bool prize);

// The smallest half axis that leaves a plateau worth having, which is larger on campaign maps.
[[nodiscard]] double least_mesa_radius_m(const Draft& draft);

}  // namespace deadfall::compose
