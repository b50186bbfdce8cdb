#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "libgen/trial/marching_ways.hpp"
#include "libgen/trial/release_search.hpp"

// The best places for a trap along the ways that troops take.
namespace deadfall {

// Sites are at least this far apart.
inline constexpr double ambush_site_spacing_m = 24;
// A site that costs the column less than this is not worth a trap.
inline constexpr double least_site_loss = 0.01;

struct AmbushSite {
    std::string way;
    Aim aim;  // `best` is set
};

// At most `count` sites, the best first. Each trap is `wanted`, with a target, release point and spread of its own.
[[nodiscard]] std::vector<AmbushSite> rank_ambush_sites(const Playfield& field, const std::vector<MarchingWay>& ways,
                                                        const Trap& wanted, const AimOptions& options,
                                                        std::size_t count);

}  // namespace deadfall
