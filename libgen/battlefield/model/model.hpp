#pragma once

#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/battlefield/model/sheet.hpp"

// Our model of how Standard of Iron turns a map's features into ground.
namespace deadfall::model {

struct ModelledGround {
    HeightField field;
    Grid<CellFlags> flags;
    std::vector<Ramp> ramps;  // centre lines only: crest and climb depend on whose heights are used
    std::vector<DeadEntrance> dead_entrances;
    std::vector<BridgeSpan> bridges;
    std::vector<ApproximateRegion> approximate;
};

[[nodiscard]] Site site_of(const BattlefieldMap& map);

// Plans every feature, which is where GroundLimitError is thrown, and only then lays them.
[[nodiscard]] ModelledGround model_ground(const BattlefieldMap& map);

}  // namespace deadfall::model
