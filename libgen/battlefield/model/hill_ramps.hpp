#pragma once

#include <string>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/battlefield/model/hill.hpp"

namespace deadfall::model {

// A straight ramp from the plain, through a gate, to the plateau.
struct HillRamp {
    std::string pointer;  // of its first entrance
    Cell gate;
    CellVec foot;
    CellVec top;
    double half_width = 0;  // nominal: the mouth is about twice as wide
    Strip strip;            // u runs from the foot to the top
};

// The ramps of a hill in the game's order. Entrances that give none are added to `dead`.
[[nodiscard]] std::vector<HillRamp> plan_ramps(const Feature& feature, Hill& hill, const Site& site, WorkBudget& budget,
                                               std::vector<DeadEntrance>& dead);

void lay_ramp(const HillRamp& ramp, Hill& hill, const Site& site, Sheet& sheet);

// Makes walkable the plateau that is joined to the ramps' gates.
void open_plateau(const std::vector<HillRamp>& ramps, Sheet& sheet);

}  // namespace deadfall::model
