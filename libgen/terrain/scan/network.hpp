#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "libgen/core/portable_math.hpp"

namespace deadfall::scan {

[[nodiscard]] inline double sigmoid(float log_odds) {
    return 1 / (1 + portable::exp(-std::clamp(log_odds, -20.0F, 20.0F)));
}

template <std::size_t Count>
using Floats = std::array<float, Count>;

template <std::size_t Inputs, std::size_t Outputs>
struct DenseLayer {
    std::array<Floats<Outputs>, Inputs> weights{};
    Floats<Outputs> biases{};

    [[nodiscard]] Floats<Outputs> linear(const Floats<Inputs>& inputs) const {
        Floats<Outputs> sums = biases;
        // Taking four inputs in each pass spares most of the loading and storing of sums.
        constexpr std::size_t in_fours = Inputs / 4 * 4;
        for (std::size_t at = 0; at != in_fours; at += 4) {
            for (std::size_t sum = 0; sum < Outputs; ++sum) {
                sums[sum] += (weights[at][sum] * inputs[at] + weights[at + 1][sum] * inputs[at + 1]) +
                             (weights[at + 2][sum] * inputs[at + 2] + weights[at + 3][sum] * inputs[at + 3]);
            }
        }
        for (std::size_t at = in_fours; at < Inputs; ++at) {
            for (std::size_t sum = 0; sum < Outputs; ++sum) sums[sum] += weights[at][sum] * inputs[at];
        }
        return sums;
    }

    [[nodiscard]] Floats<Outputs> rectified(const Floats<Inputs>& inputs) const {
        Floats<Outputs> sums = linear(inputs);
        for (float& sum : sums) sum = std::max(sum, 0.0F);
        return sums;
    }
};

// A perceptron with two hidden layers. It uses only arithmetic that IEEE 754 defines exactly, in a fixed order, so it
// answers the same everywhere.
template <std::size_t Features, std::size_t FirstUnits, std::size_t SecondUnits, std::size_t Answers = 1>
struct Network {
    using Inputs = Floats<Features>;
    using Outputs = Floats<Answers>;

    Inputs medians{};
    Inputs per_spread{};
    DenseLayer<Features, FirstUnits> first;
    DenseLayer<FirstUnits, SecondUnits> second;
    DenseLayer<SecondUnits, Answers> last;

    // A wild feature counts as no more than three spreads from its median, and one that fell in a hole as the median.
    [[nodiscard]] Inputs normalised(Inputs features) const {
        for (std::size_t index = 0; index < Features; ++index) {
            const float spreads = (features[index] - medians[index]) * per_spread[index];
            const float held = 3 * spreads / (3 + std::abs(spreads));
            features[index] = std::isnan(held) ? 0 : held;
        }
        return features;
    }

    [[nodiscard]] Outputs log_odds(const Inputs& features) const {
        return last.linear(second.rectified(first.rectified(normalised(features))));
    }
};

}  // namespace deadfall::scan
