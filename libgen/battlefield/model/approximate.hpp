#pragma once

#include <vector>

#include "libgen/battlefield/model/hill_ramps.hpp"

// Features that the game gained after the revision that we match. We have no ground of the game's to hold them
// against, so each is marked, and findings near it count for less.
namespace deadfall::model {

// Marks the hill and its ramps if it has a later shape or later fields.
void mark_later_hill(const Feature& feature, const Hill& hill, const std::vector<HillRamp>& ramps, const Site& site,
                     std::vector<ApproximateRegion>& regions);

// Marks every later feature that is not a hill.
void mark_later_features(const BattlefieldMap& map, std::vector<ApproximateRegion>& regions);

}  // namespace deadfall::model
