#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "libgen/core/portable_math.hpp"

namespace deadfall::scan {

[[nodiscard]] inline double chance_of(float log_odds) {
    return 1 / (1 + portable::exp(-std::clamp(log_odds, -20.0F, 20.0F)));
}

template <std::size_t Count>
using Numbers = std::array<float, Count>;

template <std::size_t Inputs, std::size_t Sums>
struct Layer {
    std::array<Numbers<Sums>, Inputs> weights{};
    Numbers<Sums> biases{};

    [[nodiscard]] Numbers<Sums> sums_of(const Numbers<Inputs>& inputs) const {
        Numbers<Sums> sums = biases;
        for (std::size_t input = 0; input < Inputs; ++input) {
            for (std::size_t sum = 0; sum < Sums; ++sum) sums[sum] += weights[input][sum] * inputs[input];
        }
        return sums;
    }

    [[nodiscard]] Numbers<Sums> rectified_sums_of(const Numbers<Inputs>& inputs) const {
        Numbers<Sums> sums = sums_of(inputs);
        for (float& sum : sums) sum = std::max(sum, 0.0F);
        return sums;
    }
};

// Weighs measures against each other, through two layers of rectified sums. It uses only arithmetic that IEEE 754
// defines exactly, in a fixed order, so it answers the same everywhere.
template <std::size_t Measures, std::size_t FirstSums, std::size_t SecondSums, std::size_t Questions = 1>
struct Network {
    using Inputs = Numbers<Measures>;
    using Answers = Numbers<Questions>;

    Inputs usual{};  // each measure's median
    Inputs per_spread{};
    Layer<Measures, FirstSums> first;
    Layer<FirstSums, SecondSums> second;
    Layer<SecondSums, Questions> last;

    // A wild measure counts as no more than three spreads, and one that fell in a hole as usual.
    [[nodiscard]] Inputs levelled(Inputs measures) const {
        for (std::size_t index = 0; index < Measures; ++index) {
            const float spreads = (measures[index] - usual[index]) * per_spread[index];
            const float held = 3 * spreads / (3 + std::abs(spreads));
            measures[index] = std::isnan(held) ? 0 : held;
        }
        return measures;
    }

    [[nodiscard]] Answers log_odds(const Inputs& measures) const {
        return last.sums_of(second.rectified_sums_of(first.rectified_sums_of(levelled(measures))));
    }
};

}  // namespace deadfall::scan
