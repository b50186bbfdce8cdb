#pragma once

#include <optional>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/battlefield/model/water.hpp"

namespace deadfall::model {

// A walkable lane over a river: a bridge, a ford, or the path of a raft.
struct Crossing {
    CellVec from;
    CellVec to;
    Strip strip;
    std::optional<std::size_t> leg;  // in Water::legs
    BridgeSpan::Fit fit = BridgeSpan::Fit::NoRiver;
    bool bridge = false;
};

// One for each of the map's bridges, in order, and then those of its fords and rafts that are at a river.
[[nodiscard]] std::vector<Crossing> plan_crossings(const BattlefieldMap& map, const Water& water, const Site& site,
                                                   WorkBudget& budget);

void lay_crossing(const Crossing& crossing, Sheet& sheet);

[[nodiscard]] BridgeSpan span_of(const Bridge& bridge, const Crossing& crossing, const Water& water, const Site& site,
                                 const Sheet& sheet);

// The heights that troops stand on: those of the ground, with each bridge's arch over its river.
[[nodiscard]] HeightField with_decks(const HeightField& ground, const std::vector<BridgeSpan>& bridges,
                                     const Site& site);

}  // namespace deadfall::model
