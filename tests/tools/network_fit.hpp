#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "libgen/core/portable_math.hpp"
#include "libgen/core/rng.hpp"

// Fits a scan::Network to examples by Adam (Kingma and Ba, 2015) with weight decay. The result is the same everywhere.
namespace deadfall::test {

template <typename Network>
struct Example {
    typename Network::Inputs measures{};
    float rightness = 0;  // the probability that the network should give
    float weight = 1;
};

// Calls `visit` with the same fitted number of each network, for every such number.
template <typename Visit, typename First, typename... Rest>
void for_each_number(Visit visit, First& first, Rest&... rest) {
    for (std::size_t sum = 0; sum < first.biases.size(); ++sum) {
        for (std::size_t measure = 0; measure < first.weights.size(); ++measure) {
            visit(first.weights[measure][sum], rest.weights[measure][sum]...);
        }
        visit(first.biases[sum], rest.biases[sum]...);
        visit(first.shares[sum], rest.shares[sum]...);
    }
    visit(first.bias, rest.bias...);
}

template <typename Network>
void set_spreads(Network& network, const std::vector<Example<Network>>& examples) {
    for (std::size_t measure = 0; measure < network.usual.size(); ++measure) {
        std::vector<float> values;
        for (const Example<Network>& example : examples) {
            if (!std::isnan(example.measures[measure])) values.push_back(example.measures[measure]);
        }
        std::sort(values.begin(), values.end());
        constexpr float least_spread = 0.01F;
        network.usual[measure] = values.at(values.size() / 2);
        network.per_spread[measure] = 2 / (values[values.size() * 5 / 6] - values[values.size() / 6] + least_spread);
    }
}

// Adds to `slope` how the example's log loss changes with each number of the network.
template <typename Network>
void add_slope(const Network& network, const Example<Network>& example, Network& slope) {
    const typename Network::Inputs inputs = network.levelled(example.measures);
    const typename Network::Layer sums = network.sums_of(inputs);
    const double probability = 1 / (1 + portable::exp(-std::clamp(network.log_odds_from(sums), -30.0F, 30.0F)));
    const float error = example.weight * (static_cast<float>(probability) - example.rightness);
    typename Network::Layer blame{};
    for (std::size_t sum = 0; sum < sums.size(); ++sum) {
        blame[sum] = sums[sum] > 0 ? error * network.shares[sum] : 0;
        slope.biases[sum] += blame[sum];
        slope.shares[sum] += error * sums[sum];
    }
    for (std::size_t measure = 0; measure < inputs.size(); ++measure) {
        for (std::size_t sum = 0; sum < sums.size(); ++sum) slope.weights[measure][sum] += blame[sum] * inputs[measure];
    }
    slope.bias += error;
}

template <typename Network>
Network fitted_to(const std::vector<Example<Network>>& examples) {
    constexpr int steps = 300'000;
    constexpr int batch = 256;
    constexpr float first_rate = 0.01F;
    constexpr float decay = 0.02F;
    Rng rng(1, "network");
    Network network;
    set_spreads(network, examples);
    for_each_number([&](float& number) { number = static_cast<float>(rng.uniform(-0.25, 0.25)); }, network);
    Network mean_slope;
    Network mean_square;
    for (int step = 0; step < steps; ++step) {
        Network slope;
        for (int drawn = 0; drawn < batch; ++drawn) add_slope(network, examples[rng.index(examples.size())], slope);
        const float rate = first_rate * static_cast<float>(steps - step) / steps;
        const auto descend = [rate](float& number, float now, float& mean, float& square) {
            constexpr float tiny = 1e-8F;
            mean += (now + tiny - mean) / 10;
            square += (now * now + tiny - square) / 100;
            number -= rate * (mean / std::sqrt(square) + decay * number);
        };
        for_each_number(descend, network, slope, mean_slope, mean_square);
    }
    return network;
}

}  // namespace deadfall::test
