#pragma once

#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/generate/battlefield/draft.hpp"
#include "libgen/sim/rockfall/playfield.hpp"
#include "libgen/terrain/routes.hpp"

// The stages that hold a draft against its ground. Each mends what it can, and throws Unmet for what it cannot.
namespace deadfall::compose {

// A verdict needs a third of the boulders to reach. Asking for more leaves room for our ground to be a little off.
inline constexpr double least_generated_reach = 0.6;
// Walks are measured to within 3%, so this keeps the true ones within 10% of each other.
inline constexpr double most_walk_difference = 0.06;

// The ground that the first base can walk to.
struct Homeland {
    const Regions& regions;
    RegionId id;

    [[nodiscard]] bool holds(Vec2 point) const { return regions.at(point) == id; }
};

// Whether a trap's verdict is `hits`, with room to spare.
[[nodiscard]] bool hits_well(const Playfield& field, const Trap& trap);

// Every ramp climbs enough for a cache of its own, whose boulders hit.
void prove_caches(const Battlefield& battlefield);

// Every base, ramp, plateau and bridge can be walked to from every base.
[[nodiscard]] Homeland prove_connected(const Draft& draft, const Battlefield& battlefield, const Regions& regions);

// How much longer the longest of the seats' walks is than the shortest, as a share of the shortest.
struct Fairness {
    double to_centre = 0;
    double to_cache = 0;
};

// Moves each base a few metres, to where its walks to `centre` and to its nearest cache best match the others'.
[[nodiscard]] Fairness even_out_bases(Draft& draft, const Ground& ground, Vec2 centre);

// Bends each road round whatever blocks it.
void mend_roads(Draft& draft, const Ground& ground, const Homeland& homeland);

}  // namespace deadfall::compose
