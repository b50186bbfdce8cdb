#pragma once

#include "libgen/terrain/scan/network.hpp"
#include "libgen/terrain/scan/ramp_fit.hpp"

// The scan's three networks and their inputs. No feature depends on base height or heading, or tells left from right.
// After a change to the features or to how lines are traced, run tools/fit_scan.cpp again.
namespace deadfall::scan {

// A rough ramp seldom ends where it was traced to: it can end in a kerb, run into the ramp from the far side of a
// narrow hill, or ease off and then rise on. These tops are tried, as shares of the traced length.
inline constexpr std::array top_shares{0.52, 0.6,  0.68, 0.75, 0.81, 0.86, 0.91, 0.955,
                                       1.0,  1.06, 1.13, 1.2,  1.28, 1.37, 1.47, 1.6};

// The ramp network's outputs. First, for each top, the odds that the line is a ramp with its crest in the right place.
// Then the middle of its fan: a probability of 0 puts that furthest to the lower side, and 1 furthest to the higher.
// Then the odds that the fan has at least two lanes, at least three, and so on.
inline constexpr std::size_t fan_middle_output = top_shares.size();
inline constexpr double furthest_fan_middle_m = 15;
inline constexpr std::size_t most_lanes = 8;

using SeedNetwork = Network<24, 32, 16>;
using RoughNetwork = Network<20, 32, 16>;
using RampNetwork = Network<208, 64, 64, top_shares.size() + most_lanes>;

struct Networks {
    // The first two only save time. Each reads little ground, and spares most false leads the next, dearer step.
    SeedNetwork seed;
    RoughNetwork rough;
    RampNetwork ramp;
};
extern const Networks fitted_networks;

// What passes the first two networks: a probability of 12%.
inline constexpr float least_gate_log_odds = -2;

[[nodiscard]] SeedNetwork::Inputs seed_features(const PyramidLevel& level, const SeedPoint& seed);
[[nodiscard]] RoughNetwork::Inputs rough_features(const PyramidLevel& level, const RampFit& fit);

struct RampFeatures {
    RampNetwork::Inputs inputs{};
    Vec2 higher_side;  // a unit vector across the line
};
[[nodiscard]] RampFeatures ramp_features(const PyramidLevel& level, const RampFit& fit);

}  // namespace deadfall::scan
