#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "libgen/core/rng.hpp"
#include "libgen/terrain/scan/network.hpp"

// Fits a scan::Network to examples by Adam (Kingma and Ba, 2015) with weight decay. The result is the same everywhere.
namespace deadfall::test {

template <typename Network>
struct Example {
    typename Network::Inputs measures{};
    typename Network::Answers rightness{};  // the probabilities that the network should give
    float weight = 1;
};

inline constexpr std::size_t examples_in_a_batch = 128;

template <std::size_t Count>
using Batch = std::array<scan::Numbers<Count>, examples_in_a_batch>;

template <std::size_t Inputs, std::size_t Sums>
class LayerFit {
public:
    using Layer = scan::Layer<Inputs, Sums>;

    LayerFit(Layer& layer, Rng& rng) : layer_(&layer) {
        const double most = std::sqrt(3.0 / Inputs);
        for (auto& row : layer.weights) {
            for (float& weight : row) weight = static_cast<float>(rng.uniform(-most, most));
        }
    }

    // A sum's blame is how the loss changes with it. This passes it back to the rectified sums that are the inputs.
    void pass_back(const Batch<Inputs>& inputs, const Batch<Sums>& blames, Batch<Inputs>& passed) const {
        scan::Layer<Sums, Inputs> backwards;
        for (std::size_t input = 0; input < Inputs; ++input) {
            for (std::size_t sum = 0; sum < Sums; ++sum) backwards.weights[sum][input] = layer_->weights[input][sum];
        }
        for (std::size_t example = 0; example < examples_in_a_batch; ++example) {
            const scan::Numbers<Inputs> blame = backwards.sums_of(blames[example]);
            for (std::size_t input = 0; input < Inputs; ++input) {
                passed[example][input] = inputs[example][input] > 0 ? blame[input] : 0;
            }
        }
    }

    void descend(const Batch<Inputs>& inputs, const Batch<Sums>& blames, float rate) {
        const auto slopes_by = [&](auto input_of) {
            scan::Numbers<Sums> slopes{};
            for (std::size_t example = 0; example < examples_in_a_batch; ++example) {
                const float input = input_of(example);
                for (std::size_t sum = 0; sum < Sums; ++sum) slopes[sum] += blames[example][sum] * input;
            }
            return slopes;
        };
        for (std::size_t input = 0; input < Inputs; ++input) {
            step(layer_->weights[input], slopes_by([&](std::size_t example) { return inputs[example][input]; }),
                 mean_slope_.weights[input], mean_square_.weights[input], rate);
        }
        step(layer_->biases, slopes_by([](std::size_t) { return 1.0F; }), mean_slope_.biases, mean_square_.biases,
             rate);
    }

private:
    using Row = scan::Numbers<Sums>;

    static void step(Row& numbers, const Row& slopes, Row& means, Row& squares, float rate) {
        constexpr float decay = 0.08F;
        // Keeps every figure clear of the subnormal range, where arithmetic is many times slower.
        constexpr float tiny = 1e-8F;
        for (std::size_t sum = 0; sum < Sums; ++sum) {
            means[sum] += 0.1F * (slopes[sum] + tiny - means[sum]);
            squares[sum] += 0.01F * (slopes[sum] * slopes[sum] + tiny - squares[sum]);
            numbers[sum] -= rate * (means[sum] / std::sqrt(squares[sum]) + decay * numbers[sum]);
        }
    }

    Layer* layer_;
    Layer mean_slope_;
    Layer mean_square_;
};

template <typename Network>
void set_spreads(Network& network, const std::vector<Example<Network>>& examples) {
    constexpr std::size_t enough = 100'000;
    for (std::size_t measure = 0; measure < network.usual.size(); ++measure) {
        std::vector<float> values;
        for (std::size_t index = 0; index < examples.size(); index += examples.size() / enough + 1) {
            if (!std::isnan(examples[index].measures[measure])) values.push_back(examples[index].measures[measure]);
        }
        std::sort(values.begin(), values.end());
        constexpr float least_spread = 0.01F;
        network.usual[measure] = values.at(values.size() / 2);
        network.per_spread[measure] = 2 / (values[values.size() * 5 / 6] - values[values.size() / 6] + least_spread);
    }
}

// How the example's log loss changes with each of these answers.
template <typename Network>
typename Network::Answers blames_of(typename Network::Answers log_odds, const Example<Network>& example) {
    for (std::size_t index = 0; index < log_odds.size(); ++index) {
        log_odds[index] =
            example.weight * (static_cast<float>(scan::chance_of(log_odds[index])) - example.rightness[index]);
    }
    return log_odds;
}

template <std::size_t Measures, std::size_t First, std::size_t Second, std::size_t Questions>
auto fitted_to(const std::vector<Example<scan::Network<Measures, First, Second, Questions>>>& examples, int steps) {
    constexpr float first_rate = 0.003F;
    Rng rng(1, "network");
    scan::Network<Measures, First, Second, Questions> network;
    set_spreads(network, examples);
    LayerFit first(network.first, rng);
    LayerFit second(network.second, rng);
    LayerFit last(network.last, rng);
    Batch<Measures> inputs{};
    Batch<First> first_sums{};
    Batch<First> first_blames{};
    Batch<Second> second_sums{};
    Batch<Second> second_blames{};
    Batch<Questions> last_blames{};
    for (int step = 0; step < steps; ++step) {
        // All are fetched first, so that the waits for memory overlap.
        std::array<const Example<decltype(network)>*, examples_in_a_batch> drawn{};
        for (std::size_t place = 0; place < examples_in_a_batch; ++place) {
            drawn[place] = &examples[rng.index(examples.size())];
            inputs[place] = drawn[place]->measures;
        }
        for (std::size_t place = 0; place < examples_in_a_batch; ++place) {
            inputs[place] = network.levelled(inputs[place]);
            first_sums[place] = network.first.rectified_sums_of(inputs[place]);
            second_sums[place] = network.second.rectified_sums_of(first_sums[place]);
            last_blames[place] = blames_of(network.last.sums_of(second_sums[place]), *drawn[place]);
        }
        last.pass_back(second_sums, last_blames, second_blames);
        second.pass_back(first_sums, second_blames, first_blames);
        const float rate = first_rate * static_cast<float>(steps - step) / static_cast<float>(steps);
        last.descend(second_sums, last_blames, rate);
        second.descend(first_sums, second_blames, rate);
        first.descend(inputs, first_blames, rate);
    }
    return network;
}

}  // namespace deadfall::test
