#pragma once

#include <optional>
#include <vector>

#include "libgen/generate/battlefield/draft.hpp"

namespace deadfall::compose {

struct MesaWish {
    HillShape shape = HillShape::Blob;
    Vec2 centre;
    Vec2 along{1, 0};  // the long axis
    // Along it, and across. A band is as long, and lies within about the same bounds; a path has only its `spine`.
    Vec2 half_axes_m;
    std::vector<Vec2> spine;
    std::vector<Vec2> ramps;  // at least two directions, in which they lead down
    SummitUse use = SummitUse::Ore;
};

struct MesaRamp {
    Vec2 foot;
    Vec2 top;
    Capsule apron;

    // Where a track up the ramp ends: about at the plateau's edge.
    [[nodiscard]] Vec2 landing() const { return lerp(foot, top, 0.75); }
    // A few steps out from the foot, in line with the ramp.
    [[nodiscard]] Vec2 approach() const { return foot + normalized(foot - top) * 4; }
};

// A hill whose ramps are steep enough to roll stones down, and long enough to reach the plain.
struct Mesa {
    Feature feature;
    Summit summit;
    double height_m = 0;        // as the game will build it
    std::vector<Vec2> outline;  // points round its foot
    std::vector<Vec2> spine;
    double radius_m = 0;  // about the spine, which holds the outline
    std::vector<MesaRamp> ramps;

    // Its body and the aprons of its ramps.
    [[nodiscard]] ReservedSpace footprint() const;
};

// Works the height and the entrances out from the shape that the game will give a hill at this very spot.
// Nothing if a ramp would leave the map or be too gentle, or if a barracks is wanted and the plateau has no room.
[[nodiscard]] std::optional<Mesa> design_mesa(const MapDraft& draft, const MesaWish& wish);

void add_mesa(MapDraft& draft, const Mesa& mesa);

// A blob half of the time, and else a corridor, an arc or an elbow.
[[nodiscard]] HillShape pick_hill_shape(Rng& rng);

// The smallest half axis that leaves a plateau worth having, which is larger on campaign maps.
[[nodiscard]] double least_mesa_radius_m(const MapDraft& draft);
// From the spine to the foot of a band that is wished to lie within this half axis.
[[nodiscard]] double band_half_thickness_m(const MapDraft& draft, double half_axis_m);

}  // namespace deadfall::compose
