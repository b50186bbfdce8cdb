#pragma once

#include <cstdint>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/core/rng.hpp"
#include "tests/terrain/landforms.hpp"
#include "tools/ground_scores.hpp"

// New maps in the manner of the game's own. A score on nine maps moves by chance, and one on hundreds of these much
// less.
namespace deadfall::test {

inline Vec2 turned(Vec2 point, double angle_deg) {
    const Vec2 way = portable::heading(portable::radians(angle_deg));
    return way * point.x + perpendicular(way) * point.z;
}

// The hill keeps its place. Its wavy outline follows from its place and height, so that is new too.
inline void reshape_hill(Feature& hill, Rng& rng) {
    const auto change = [&](double most) { return rng.uniform(-most, most); };
    const double turn_deg = change(15);
    const double size = 1 + change(0.15);
    hill.rotation_deg += turn_deg;
    for (double* length_m : {&hill.radius_m, &hill.width_m, &hill.depth_m}) *length_m *= size;
    hill.height_m *= 1 + change(0.15);
    for (Entrance& entrance : hill.entrances) {
        entrance.at = hill.centre + turned(entrance.at - hill.centre, turn_deg + change(5)) * size;
        entrance.radius_m *= 1 + change(0.25);
    }
}

// The layout is turned and perhaps mirrored as a whole, which keeps hills as clear of rivers and mountains as their
// designer left them.
inline BattlefieldMap altered(BattlefieldMap map, Rng& rng) {
    const double mirror = rng.chance(0.5) ? -1 : 1;
    const int quarter_turns = rng.between(0, 3);
    const double turn_deg = 90 * quarter_turns + rng.uniform(-10, 10);
    const auto move = [&](Vec2& point) { point = turned({point.x, mirror * point.z}, turn_deg); };
    for (Feature& feature : map.terrain) {
        move(feature.centre);
        feature.rotation_deg = mirror * feature.rotation_deg + turn_deg;
        for (Entrance& entrance : feature.entrances) move(entrance.at);
        if (feature.type == FeatureType::Hill) reshape_hill(feature, rng);
    }
    for (Lake& lake : map.lakes) {
        move(lake.centre);
        lake.rotation_deg = mirror * lake.rotation_deg + turn_deg;
    }
    for (River& river : map.rivers) std::for_each(river.points.begin(), river.points.end(), move);
    map.bridges.clear();
    return map;
}

// Our model's ground for an altered map, under noise like the game's, with the caches of its entrances.
inline GameGround altered_ground(const BattlefieldMap& map, std::uint64_t seed) {
    Rng rng(seed, map.name);
    Ground ground = build_battlefield(altered(map, rng)).ground;
    const double amplitude_m = rng.uniform(0.06, 0.16);
    const double wavelength_m = rng.uniform(10, 35);
    add_noise(ground.field, seed, amplitude_m, wavelength_m, 2);
    GameGround game{.field = std::move(ground.field), .flags = std::move(ground.flags), .ramps = ground.ramps};
    for (const StoneCache& cache : ground.caches) game.caches.push_back(cache.at);
    return game;
}

}  // namespace deadfall::test
