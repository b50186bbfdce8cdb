#pragma once

#include <string>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/terrain/heightmap_options.hpp"
#include "libgen/terrain/routes.hpp"

namespace deadfall {

// A designer's heightmap, with all that can be worked out about it before there is a seed.
struct OwnGround {
    HeightmapOptions options;
    std::string hash;  // of the heights
    Battlefield bare;
    Vec2 centre;                   // the cell of the largest walkable region that is nearest the map's centre
    Grid<float> from_centre_m;     // on foot
    std::vector<Vec2> camp_sites;  // an even spread of level places in that region
    bool caches_work = false;      // whether every cache found in the heights hits and can be walked to
};

// Adds to `notes` what the designer should be told. Throws Error if the file is unreadable or has no room for bases.
[[nodiscard]] OwnGround survey_own_ground(const HeightmapOptions& options, std::shared_ptr<const Game> game,
                                          std::vector<std::string>& notes);

}  // namespace deadfall
