#pragma once

#include <vector>

#include "libgen/battlefield/map.hpp"
#include "tools/altered_maps.hpp"

namespace deadfall::test {

// A hill of any size that the game's maps use, with one to three entrances near its foot.
inline Feature random_hill(Rng& rng, Vec2 centre, double most_width_m) {
    Feature hill{.type = FeatureType::Hill, .centre = centre};
    hill.width_m = most_width_m * rng.uniform(0.3, 1);
    hill.depth_m = hill.width_m * rng.uniform(0.4, 1);
    hill.height_m = rng.uniform(1.6, 4.5);
    hill.rotation_deg = rng.uniform(0, 360);
    double bearing_deg = rng.uniform(0, 360);
    for (int left = rng.between(1, 3); left > 0; --left) {
        const Vec2 outward = portable::heading(portable::radians(bearing_deg)) * rng.uniform(0.45, 0.55);
        Entrance entrance{.at =
                              centre + turned({outward.x * hill.width_m, outward.z * hill.depth_m}, hill.rotation_deg)};
        if (rng.chance(0.5)) entrance.radius_m = hill.width_m * rng.uniform(0.04, 0.13);
        hill.entrances.push_back(entrance);
        bearing_deg += rng.uniform(100, 130);
    }
    return hill;
}

inline Feature random_mountain(Rng& rng, Vec2 centre, double most_width_m) {
    Feature mountain{.type = FeatureType::Mountain, .centre = centre};
    mountain.radius_m = most_width_m * rng.uniform(0.15, 0.4);
    mountain.height_m = mountain.radius_m * rng.uniform(0.3, 0.7);
    mountain.rotation_deg = rng.uniform(0, 360);
    return mountain;
}

// Nine hills, or hills and mountains, that owe nothing to any layout of the game's.
inline BattlefieldMap scattered_map(Rng& rng, bool with_mountains) {
    // The game builds hills differently on a map under 128 cells a side.
    const int side = rng.chance(0.25) ? 126 : rng.between(220, 480);
    const double spacing_m = side / 3.2;
    BattlefieldMap map{.frame = {.width = side, .height = side}};
    for (int z = -1; z <= 1; ++z) {
        for (int x = -1; x <= 1; ++x) {
            const Vec2 centre = Vec2{x + rng.uniform(-0.1, 0.1), z + rng.uniform(-0.1, 0.1)} * spacing_m;
            const auto feature = with_mountains && (x + z) % 2 == 0 ? random_mountain : random_hill;
            map.terrain.push_back(feature(rng, centre, 0.6 * spacing_m));
        }
    }
    return map;
}

}  // namespace deadfall::test
