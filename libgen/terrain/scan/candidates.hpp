#pragma once

#include <array>
#include <optional>
#include <vector>

#include "libgen/terrain/scan/features.hpp"

namespace deadfall::scan {

inline constexpr double least_listed_climb_m = 1;

// A line that may be a ramp.
struct RampCandidate {
    const PyramidLevel* level = nullptr;
    RampFit fit;
    float log_odds = 0;
    // The game makes a broad entrance a fan of ramps, with a row of caches along its top.
    int lanes = 1;
    Vec2 to_fan_middle;
};

// The rough fits through every seed, less those that the first two networks rule out.
[[nodiscard]] std::vector<RampCandidate> rough_candidates(const Pyramid& pyramid, const Networks& networks);

// A rough candidate refined and ended at its likeliest top, or nothing if it is no ramp.
[[nodiscard]] std::optional<RampCandidate> classified(const RampCandidate& rough, const Networks& networks);

// The climb to each of top_shares, if that is within the limits of a ramp and is higher than any before it.
using PossibleClimbs = std::array<std::optional<Climb>, top_shares.size()>;
[[nodiscard]] PossibleClimbs possible_climbs(const HeightSampler& ground, const RampFit& fit);

}  // namespace deadfall::scan
