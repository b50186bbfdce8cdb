#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/trial/ambush_sites.hpp"

// Everything that `aim` says of a battlefield.
namespace deadfall {

struct AimReport {
    // The best first. Aiming at a given target makes at most one, with no `way`.
    std::vector<AmbushSite> sites;
    Aim survey;                         // of a given target, whether or not it has an answer
    std::string reason;                 // why there is no site; else empty
    std::string help;                   // what to try then
    std::vector<std::string> cautions;  // about the best site

    [[nodiscard]] const AimedTrap* best() const { return sites.empty() ? nullptr : &*sites.front().aim.best; }
};

// At `wanted.target`, which must be on the map.
[[nodiscard]] AimReport aim_at_target(const Battlefield& battlefield, const Trap& wanted, AimOptions options);

// Along the map's roads and the routes between its bases.
[[nodiscard]] AimReport aim_along_ways(const Battlefield& battlefield, const Trap& wanted, AimOptions options,
                                       std::size_t count);

// What `aim --format json` prints. `entry` is the best trap as its map has it, or would; null if there is none.
[[nodiscard]] Json aim_json(const Battlefield& battlefield, const AimReport& report, const Json& entry);
[[nodiscard]] const Shape& aim_output_shape();

}  // namespace deadfall
