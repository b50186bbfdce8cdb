#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "libgen/core/id.hpp"
#include "libgen/terrain/height_field.hpp"

// Ramps and the stone caches at their crests: one rule for a map's entrances and for ramps found in heights.
namespace deadfall {

inline constexpr double cache_min_climb_m = 1.5;
inline constexpr double cache_setback_m = 1.2;
inline constexpr double cache_share_distance_m = 5;
inline constexpr double crest_share_of_climb = 0.92;
inline constexpr int crest_steps = 48;
// A cache's boulders sweep this far to each side of the line from the cache to its ramp's foot.
inline constexpr double cache_lane_half_width_m = 4.5;

using RampId = Id<struct RampTag>;
using CacheId = Id<struct CacheTag>;

// A ramp's centre line, in world metres.
struct Ramp {
    Vec2 foot;  // the lower end
    Vec2 top;
    Vec2 crest;
    double climb_m = 0;       // from the foot to the top
    double half_width_m = 3;  // roughly, for drawing
    CacheId cache;            // its own or the one it shares; not valid() if it has none
    bool covered = false;     // whether that cache's boulders go down this ramp
    std::string pointer;      // of the entrance or hill that made it; empty for one found in heights
};

struct StoneCache {
    std::string id;  // hill_cache_N
    Vec2 at;
    RampId ramp;  // the one that it stands on and is aimed down
};

// The ramp along a centre line on finished ground, with its crest and climb. The ends may come in either order.
[[nodiscard]] Ramp measure_ramp(const HeightField& field, Vec2 one_end, Vec2 other_end);
[[nodiscard]] Ramp measure_ramp(const std::function<double(Vec2)>& height_at, Vec2 one_end, Vec2 other_end);

// Where a ramp's own cache would stand, or nothing if it climbs too little.
[[nodiscard]] std::optional<Vec2> cache_site(const Ramp& ramp);

// Takes the ramps in order. Each that climbs enough gets a cache, or shares an earlier one that stands too near.
// Sets `cache` and `covered` on every ramp.
[[nodiscard]] std::vector<StoneCache> place_caches(std::vector<Ramp>& ramps);

}  // namespace deadfall
