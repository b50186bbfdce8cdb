#pragma once

#include "libgen/generate/battlefield/proof.hpp"

namespace deadfall::compose {

// Where a mission's column sets out from, and the place that its first stage sends it to.
struct OpeningMarch {
    Vec2 start;
    Vec2 goal;
    bool climbs = false;  // the goal is a summit
};

// Through the first narrows of a pass, else up the nearest hill, else along the first road.
[[nodiscard]] OpeningMarch opening_march(const MapDraft& draft, const Ground& ground);

// A mission for the first seat against the others, whose `map_path` is still empty. Its timer releases the map's
// scripted trap while the opening march is under it. Throws Unmet if no time does that.
[[nodiscard]] Json mission_json(const MapDraft& draft, const Battlefield& battlefield, const OpeningMarch& march,
                                Rng rng);

}  // namespace deadfall::compose
