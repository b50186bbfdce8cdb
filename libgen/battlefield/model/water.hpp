#pragma once

#include <optional>
#include <vector>

#include "libgen/battlefield/map.hpp"
#include "libgen/battlefield/model/sheet.hpp"

namespace deadfall::model {

struct Pool {
    Axes axes;
    CellVec half_axes;
    bool wavy = true;
    double phase = 0;
    std::optional<double> level_m;  // lay_water() fills it in where the map gives none
    Strip strip;
};

// A straight stretch of a river, less whatever lies in a lake.
struct RiverLeg {
    std::size_t river = 0;  // in the map's `rivers`
    CellVec from;
    CellVec to;
    std::optional<std::size_t> from_pool;  // the lake at whose shore that end was cut
    std::optional<std::size_t> to_pool;
    double half_width = 0;
    double barred_half_width = 0;   // no one walks this near the centre line
    std::optional<double> level_m;  // lay_water() fills it in where the map gives none
    bool wadeable = false;
    bool overshoots = true;  // the game's channels run on past every bend; those of a ring are taken not to
    Strip strip;
};

struct Water {
    std::vector<Pool> pools;
    std::vector<RiverLeg> legs;
};

[[nodiscard]] Water plan_water(const BattlefieldMap& map, const Site& site, WorkBudget& budget);

// Lakes and then rivers, on finished hills and mountains.
void lay_water(Water& water, const Site& site, Sheet& sheet);

}  // namespace deadfall::model
