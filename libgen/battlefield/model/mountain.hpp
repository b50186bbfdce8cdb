#pragma once

#include <vector>

#include "libgen/battlefield/map.hpp"
#include "libgen/battlefield/model/outline.hpp"

namespace deadfall::model {

inline constexpr double campaign_mountain_height_scale = 1.9;

// A ridge along its u axis, with a chain of summits and one spur.
struct Mountain {
    Strip strip;  // on the ridge's own axes
    CellVec half_axes;
    WavyOutline outline;
    double height_m = 0;
    double phase = 0;
    std::uint32_t seed = 0;
};

// One sized by its radius turns towards the nearest other mountain of `terrain`.
[[nodiscard]] Mountain plan_mountain(const Feature& feature, const std::vector<Feature>& terrain, const Site& site,
                                     WorkBudget& budget);

void lay_mountain(const Mountain& mountain, const Site& site, Sheet& sheet);

}  // namespace deadfall::model
