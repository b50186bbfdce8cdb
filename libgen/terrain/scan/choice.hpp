#pragma once

#include <vector>

#include "libgen/terrain/ramp.hpp"
#include "libgen/terrain/scan/judge.hpp"

namespace deadfall::scan {

// The seeds that are not on a ramp which is surely among the candidates already.
[[nodiscard]] std::vector<Seed> unexplained(const HeightField& field, std::vector<Seed> seeds,
                                            const std::vector<Candidate>& candidates);

// Many seeds find each ramp. This keeps the best candidate for each, and one that was built before any other.
[[nodiscard]] std::vector<Ramp> choose_ramps(const HeightField& field, std::vector<Candidate> candidates);

}  // namespace deadfall::scan
