#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "libgen/core/rng.hpp"
#include "libgen/terrain/scan/network.hpp"

// Fits a scan::Network to samples by Adam (Kingma and Ba, 2015) with weight decay. The result is the same everywhere.
namespace deadfall::test {

template <typename Network>
struct TrainingSample {
    typename Network::Inputs features{};
    typename Network::Outputs targets{};  // the probabilities that the network should give
    typename Network::Outputs weights{};  // how much each of them counts
};

inline constexpr std::size_t batch_size = 128;

template <std::size_t Count>
using Batch = std::array<scan::Floats<Count>, batch_size>;

template <std::size_t Inputs, std::size_t Outputs>
class LayerTrainer {
public:
    using Layer = scan::DenseLayer<Inputs, Outputs>;

    LayerTrainer(Layer& layer, Rng& rng) : layer_(&layer) {
        const double most = std::sqrt(3.0 / Inputs);
        for (auto& row : layer.weights) {
            for (float& weight : row) weight = static_cast<float>(rng.uniform(-most, most));
        }
    }

    // From the loss's gradient at this layer's sums to its gradient at those of the rectified layer before.
    void back_propagate(const Batch<Inputs>& inputs, const Batch<Outputs>& gradients, Batch<Inputs>& before) const {
        scan::DenseLayer<Outputs, Inputs> transposed;
        for (std::size_t input = 0; input < Inputs; ++input) {
            for (std::size_t sum = 0; sum < Outputs; ++sum)
                transposed.weights[sum][input] = layer_->weights[input][sum];
        }
        for (std::size_t sample = 0; sample < batch_size; ++sample) {
            const scan::Floats<Inputs> gradient = transposed.linear(gradients[sample]);
            for (std::size_t input = 0; input < Inputs; ++input) {
                before[sample][input] = inputs[sample][input] > 0 ? gradient[input] : 0;
            }
        }
    }

    void descend(const Batch<Inputs>& inputs, const Batch<Outputs>& gradients, float rate) {
        // A weight's gradient sums the samples' gradients, each times its input, which is what a layer computes.
        const scan::DenseLayer<batch_size, Outputs> over_batch{.weights = gradients};
        scan::Floats<batch_size> column{};
        for (std::size_t input = 0; input < Inputs; ++input) {
            for (std::size_t sample = 0; sample < batch_size; ++sample) column[sample] = inputs[sample][input];
            step(layer_->weights[input], over_batch.linear(column), means_.weights[input], squares_.weights[input],
                 rate);
        }
        column.fill(1);
        step(layer_->biases, over_batch.linear(column), means_.biases, squares_.biases, rate);
    }

private:
    using Row = scan::Floats<Outputs>;

    static void step(Row& numbers, const Row& gradients, Row& means, Row& squares, float rate) {
        constexpr float decay = 0.08F;
        // Keeps every figure clear of the subnormal range, where arithmetic is many times slower.
        constexpr float tiny = 1e-8F;
        for (std::size_t sum = 0; sum < Outputs; ++sum) {
            means[sum] += 0.1F * (gradients[sum] + tiny - means[sum]);
            squares[sum] += 0.01F * (gradients[sum] * gradients[sum] + tiny - squares[sum]);
            numbers[sum] -= rate * (means[sum] / std::sqrt(squares[sum]) + decay * numbers[sum]);
        }
    }

    Layer* layer_;
    Layer means_;
    Layer squares_;
};

template <typename Network>
void set_spreads(Network& network, const std::vector<TrainingSample<Network>>& samples) {
    constexpr std::size_t enough = 20'000;
    for (std::size_t feature = 0; feature < network.medians.size(); ++feature) {
        std::vector<float> values;
        for (std::size_t index = 0; index < samples.size(); index += samples.size() / enough + 1) {
            if (!std::isnan(samples[index].features[feature])) values.push_back(samples[index].features[feature]);
        }
        std::sort(values.begin(), values.end());
        constexpr float least_spread = 0.01F;
        network.medians[feature] = values.at(values.size() / 2);
        network.per_spread[feature] = 2 / (values[values.size() * 5 / 6] - values[values.size() / 6] + least_spread);
    }
}

// The sigmoid as 1 / (1 + (1 - x/256)^256), which is near enough for a gradient and can be vectorised.
inline float quick_sigmoid(float log_odds) {
    float power = 1 - std::min(20.0F, std::max(-20.0F, log_odds)) / 256;
    for (int squaring = 0; squaring < 8; ++squaring) power *= power;
    return 1 / (1 + power);
}

template <std::size_t Features, std::size_t First, std::size_t Second, std::size_t Answers>
auto trained_on(std::vector<TrainingSample<scan::Network<Features, First, Second, Answers>>> samples, int steps) {
    constexpr float first_rate = 0.003F;
    Rng rng(1, "network");
    scan::Network<Features, First, Second, Answers> network;
    set_spreads(network, samples);
    for (auto& sample : samples) sample.features = network.normalised(sample.features);
    LayerTrainer first(network.first, rng);
    LayerTrainer second(network.second, rng);
    LayerTrainer last(network.last, rng);
    Batch<Features> inputs{};
    Batch<First> first_sums{};
    Batch<First> first_gradients{};
    Batch<Second> second_sums{};
    Batch<Second> second_gradients{};
    Batch<Answers> gradients{};
    Batch<Answers> targets{};
    for (int step = 0; step < steps; ++step) {
        // All are fetched first, so that the waits for memory overlap.
        for (std::size_t place = 0; place < batch_size; ++place) {
            const auto& sample = samples[rng.index(samples.size())];
            inputs[place] = sample.features;
            targets[place] = sample.targets;
            gradients[place] = sample.weights;
        }
        for (std::size_t place = 0; place < batch_size; ++place) {
            first_sums[place] = network.first.rectified(inputs[place]);
            second_sums[place] = network.second.rectified(first_sums[place]);
            const auto log_odds = network.last.linear(second_sums[place]);
            for (std::size_t answer = 0; answer < Answers; ++answer) {
                gradients[place][answer] *= quick_sigmoid(log_odds[answer]) - targets[place][answer];
            }
        }
        last.back_propagate(second_sums, gradients, second_gradients);
        second.back_propagate(first_sums, second_gradients, first_gradients);
        const float rate = first_rate * static_cast<float>(steps - step) / static_cast<float>(steps);
        last.descend(second_sums, gradients, rate);
        second.descend(first_sums, second_gradients, rate);
        first.descend(inputs, first_gradients, rate);
    }
    return network;
}

}  // namespace deadfall::test
