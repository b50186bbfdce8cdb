#pragma once

#include <vector>

#include "libgen/terrain/ramp.hpp"
#include "libgen/terrain/scan/footprints.hpp"
#include "libgen/terrain/scan/judge.hpp"

namespace deadfall::scan {

// Adds the best of the built candidates for each ramp.
void add_built_ramps(Footprints& footprints, const HeightField& field, const std::vector<Candidate>& candidates);

// Many seeds find each ramp. This keeps the best candidate for each, and one that was built before any other.
[[nodiscard]] std::vector<Ramp> choose_ramps(const HeightField& field, std::vector<Candidate> candidates);

}  // namespace deadfall::scan
