#pragma once

#include <vector>

#include "libgen/terrain/ramp.hpp"
#include "libgen/terrain/scan/judge.hpp"

namespace deadfall::scan {

// Drops the seeds that are on a built ramp which is among the candidates already.
void drop_explained(std::vector<std::vector<Seed>>& bands, const HeightField& field,
                    const std::vector<Candidate>& candidates);

// Many seeds find each ramp. This keeps the best candidate for each, and one that was built before any other.
[[nodiscard]] std::vector<Ramp> choose_ramps(const HeightField& field, std::vector<Candidate> candidates);

}  // namespace deadfall::scan
