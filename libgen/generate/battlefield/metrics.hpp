#pragma once

#include <vector>

#include "libgen/generate/battlefield/generate.hpp"
#include "libgen/generate/battlefield/proof.hpp"

namespace deadfall::compose {

// What the generator learnt on the way, and a finished map no longer shows cheaply.
struct Findings {
    int attempts = 0;
    std::size_t homeland_cells = 0;
    Fairness fairness;
};

[[nodiscard]] std::vector<BattlefieldMetric> metrics_of(const Battlefield& battlefield, const Findings& findings);

}  // namespace deadfall::compose
