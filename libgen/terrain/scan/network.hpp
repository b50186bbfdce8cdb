#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

namespace deadfall::scan {

// Weighs measures against each other, through one layer of rectified sums. It uses only arithmetic that IEEE 754
// defines exactly, in a fixed order, so it answers the same everywhere.
template <std::size_t Measures, std::size_t Sums>
struct Network {
    using Inputs = std::array<float, Measures>;
    using Layer = std::array<float, Sums>;

    Inputs usual{};  // each measure's median
    Inputs per_spread{};
    std::array<Layer, Measures> weights{};
    Layer biases{};
    Layer shares{};  // of each sum in the answer
    float bias = 0;

    // A wild measure counts as no more than three spreads, and one that fell in a hole as usual.
    [[nodiscard]] Inputs levelled(Inputs measures) const {
        for (std::size_t index = 0; index < Measures; ++index) {
            const float spreads = (measures[index] - usual[index]) * per_spread[index];
            const float held = 3 * spreads / (3 + std::abs(spreads));
            measures[index] = std::isnan(held) ? 0 : held;
        }
        return measures;
    }

    [[nodiscard]] Layer sums_of(const Inputs& levelled_measures) const {
        Layer sums = biases;
        for (std::size_t index = 0; index < Measures; ++index) {
            for (std::size_t sum = 0; sum < Sums; ++sum) sums[sum] += weights[index][sum] * levelled_measures[index];
        }
        for (float& sum : sums) sum = std::max(sum, 0.0F);
        return sums;
    }

    [[nodiscard]] float log_odds_from(const Layer& sums) const {
        float total = bias;
        for (std::size_t sum = 0; sum < Sums; ++sum) total += shares[sum] * sums[sum];
        return total;
    }

    [[nodiscard]] float log_odds(const Inputs& measures) const { return log_odds_from(sums_of(levelled(measures))); }
};

}  // namespace deadfall::scan
