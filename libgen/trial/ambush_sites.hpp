#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/trial/aim.hpp"

// The best places for a trap along the ways that troops take.
namespace deadfall {

// Sites are at least this far apart.
inline constexpr double ambush_site_spacing_m = 24;

struct MarchingWay {
    std::string name;  // "the road at /roads/3", "the route from player 1 to player 2"
    std::vector<Vec2> points;
};

// The map's roads, and then the shortest route between each pair of seats that have a base.
[[nodiscard]] std::vector<MarchingWay> marching_ways(const Battlefield& battlefield);

struct AmbushSite {
    std::string way;
    Aim aim;  // `best` is set
};

// At most `count` sites, the best first. Each trap is `wanted`, with a target, release point and spread of its own.
[[nodiscard]] std::vector<AmbushSite> rank_ambush_sites(const Ground& ground, const std::vector<MarchingWay>& ways,
                                                        const Trap& wanted, const AimOptions& options,
                                                        std::size_t count);

}  // namespace deadfall
