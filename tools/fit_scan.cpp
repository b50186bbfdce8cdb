// Fits the networks of the ramp scan, and prints them as the source of libgen/terrain/scan/weights.cpp.
//
//     fit_scan
//
// It reads nothing of the game's, so that the game's maps can be used to score the fit.
#include <fmt/core.h>

#include <functional>
#include <span>

#include "libgen/core/parallel.hpp"
#include "libgen/terrain/scan/candidates.hpp"
#include "tools/scan/trainer.hpp"
#include "tools/scan/training_set.hpp"

namespace {

using namespace deadfall;
using namespace deadfall::scan;
using namespace deadfall::test;

struct GroundKind {
    std::string_view name;
    std::size_t count = 0;
    float weight = 1;
    std::function<LabelledGround(Rng&)> make;
};

std::vector<GroundKind> training_set() {
    return {{"mesas", 14'000, 1, mesa_ground},
            {"noise", 1200, 3, noise_ground},
            {"fractals", 90, 1, fractal_ground},
            {"round hills", 300, 1.5F, [](Rng& rng) { return hill_ground(rng, false); }},
            {"long hills", 120, 1, [](Rng& rng) { return hill_ground(rng, true); }},
            {"crowded maps", 2600, 1, crowded_ground},
            {"ridges", 1500, 1, ridge_ground}};
}

Vec2 uphill_of(const Ramp& ramp) { return normalized(ramp.top - ramp.foot); }

// From 0 to 1. A line must run along a known ramp to be right at all: one straight up a flank may end by a cache too.
float rightness_of(const Climb& climb, const LabelledGround& ground) {
    constexpr double worth_of_a_shared_ramp = 0.95;
    const auto falloff = [](double off) { return clamp01(1 - off * off); };
    std::optional<Vec2> site;
    double best = 0;
    for (const KnownRamp& known : ground.ramps) {
        const Vec2 uphill = uphill_of(known.ramp);
        if (dot(uphill, climb.uphill) < (known.has_edges ? 0.92 : 0.87)) continue;
        if (distance(known.site, climb.top()) > climb.length_m + 2 * known.tolerance_m) continue;
        if (!site) site = site_of(measure_ramp(ground.field, climb.foot, climb.top()));
        double rightness = std::max(falloff(distance(*site, known.cache) / known.tolerance_m),
                                    worth_of_a_shared_ramp * falloff(distance(*site, known.site) / known.tolerance_m));
        if (known.has_edges) {
            const double aside_m = cross(climb.point_at(climb.length_m / 2) - known.ramp.top, uphill);
            rightness *= std::sqrt(falloff(aside_m / known.ramp.half_width_m)) *
                         falloff(3 * (climb.rise_m / known.ramp.climb_m - 1));
        }
        best = std::max(best, rightness);
    }
    return static_cast<float>(best);
}

// A fan is the chain of true caches that starts by a line's own, on ramps that climb as it does.
void set_fan_targets(const Climb& climb, Vec2 higher_side, const LabelledGround& ground,
                     RampNetwork::Outputs& targets) {
    constexpr double least_agreement = 0.6;
    constexpr double longest_gap_m = 9;
    const Vec2 site = site_of(measure_ramp(ground.field, climb.foot, climb.top()));
    std::vector<Vec2> chain{site};
    for (std::size_t next = 0; next < chain.size(); ++next) {
        for (const KnownRamp& known : ground.ramps) {
            if (dot(uphill_of(known.ramp), climb.uphill) >= least_agreement &&
                distance(known.cache, chain[next]) <= longest_gap_m &&
                std::find(chain.begin() + 1, chain.end(), known.cache) == chain.end()) {
                chain.push_back(known.cache);
            }
        }
    }
    const std::size_t lanes = chain.size() - 1;
    double middle_m = 0;
    for (const Vec2 cache : std::span(chain).subspan(1)) {
        middle_m += dot(cache - site, higher_side) / static_cast<double>(lanes);
    }
    targets[fan_middle_output] = static_cast<float>(clamp01((middle_m / furthest_fan_middle_m + 1) / 2));
    for (std::size_t more = 1; more < std::min(lanes, most_lanes); ++more) targets[fan_middle_output + more] = 1;
}

// What one line through a seed teaches the second network and the third.
struct LineSamples {
    SeedNetwork::Inputs seed{};
    TrainingSample<RoughNetwork> rough;
    std::optional<TrainingSample<RampNetwork>> ramp;
};

LineSamples samples_of(const PyramidLevel& level, const RampFit& rough, const LabelledGround& ground, float weight) {
    constexpr float fan_weight = 2;
    LineSamples line{.rough = {.features = rough_features(level, rough), .weights = {weight}}};
    const RampFit fit = refined_fit(level, rough);
    const PossibleClimbs climbs = possible_climbs(level.ground, fit);
    if (std::ranges::none_of(climbs, &std::optional<Climb>::has_value)) return line;
    const auto [features, higher_side] = ramp_features(level, fit);
    TrainingSample<RampNetwork>& ramp = line.ramp.emplace(TrainingSample<RampNetwork>{.features = features});
    float& best = line.rough.targets[0];
    Climb best_climb;
    for (std::size_t index = 0; index < climbs.size(); ++index) {
        const std::optional<Climb>& climb = climbs[index];
        if (!climb) continue;
        ramp.weights[index] = weight;
        ramp.targets[index] = rightness_of(*climb, ground);
        if (ramp.targets[index] > best) best_climb = *climb;
        best = std::max(best, ramp.targets[index]);
    }
    if (best > 0) set_fan_targets(best_climb, higher_side, ground, ramp.targets);
    std::fill(ramp.weights.begin() + fan_middle_output, ramp.weights.end(), weight * best * fan_weight);
    return line;
}

struct GroundSamples {
    std::vector<TrainingSample<SeedNetwork>> seeds;
    std::vector<LineSamples> lines;
};

GroundSamples samples_of(const LabelledGround& ground, float weight) {
    GroundSamples samples;
    const Pyramid pyramid(ground.field);
    for (std::size_t band = 0; band < pyramid.band_count(); ++band) {
        const PyramidLevel& level = pyramid.level_of(band);
        for (const SeedPoint& seed : pyramid.seeds_in(band)) {
            TrainingSample<SeedNetwork> sample{.features = seed_features(level, seed), .weights = {weight}};
            for (const std::optional<RampFit>& rough : {rough_fit(level, seed), fall_line_fit(level, seed)}) {
                if (!rough) continue;
                LineSamples& line = samples.lines.emplace_back(samples_of(level, *rough, ground, weight));
                line.seed = sample.features;
                sample.targets[0] = std::max(sample.targets[0], line.rough.targets[0]);
            }
            samples.seeds.push_back(sample);
        }
    }
    // A small ramp has only a seed or two, and is lost if the first two networks drop them.
    constexpr float usual_seeds_on_a_ramp = 10;
    float right_seeds = 1;
    for (const auto& seed : samples.seeds) right_seeds += seed.targets[0];
    const float scarcity =
        std::max(1.0F, usual_seeds_on_a_ramp * static_cast<float>(ground.ramps.size()) / right_seeds);
    for (auto& seed : samples.seeds) seed.weights[0] *= seed.targets[0] > 0 ? scarcity : 1;
    for (LineSamples& line : samples.lines) line.rough.weights[0] *= line.rough.targets[0] > 0 ? scarcity : 1;
    return samples;
}

std::vector<GroundSamples> all_samples() {
    std::vector<GroundSamples> all;
    for (const GroundKind& kind : training_set()) {
        const std::size_t first = all.size();
        all.resize(first + kind.count);
        parallel_for(all.size() - first, [&](std::size_t number) {
            Rng rng(number, kind.name);
            all[first + number] = samples_of(kind.make(rng), kind.weight);
        });
    }
    return all;
}

// Each network is fitted to what those before it let through, which is all that it will see.
Networks trained_networks(const std::vector<GroundSamples>& all) {
    constexpr int steps = 100'000;
    Networks networks;
    std::vector<TrainingSample<SeedNetwork>> seeds;
    for (const GroundSamples& ground : all) seeds.insert(seeds.end(), ground.seeds.begin(), ground.seeds.end());
    networks.seed = trained_on(std::move(seeds), steps);

    std::vector<const LineSamples*> lines;
    std::vector<TrainingSample<RoughNetwork>> roughs;
    for (const GroundSamples& ground : all) {
        for (const LineSamples& line : ground.lines) {
            if (networks.seed.log_odds(line.seed)[0] < least_gate_log_odds) continue;
            lines.push_back(&line);
            roughs.push_back(line.rough);
        }
    }
    networks.rough = trained_on(std::move(roughs), steps);

    std::vector<TrainingSample<RampNetwork>> ramps;
    for (const LineSamples* line : lines) {
        if (line->ramp && networks.rough.log_odds(line->rough.features)[0] >= least_gate_log_odds) {
            ramps.push_back(*line->ramp);
        }
    }
    networks.ramp = trained_on(std::move(ramps), steps);
    return networks;
}

std::string list_of(std::span<const float> numbers) {
    constexpr std::size_t in_a_line = 10;
    std::string text = "{";
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        if (index > 0) text += index % in_a_line == 0 ? ",\n     " : ", ";
        text += fmt::format("{:.4f}F", numbers[index]);
    }
    return text + "}";
}

template <std::size_t Inputs, std::size_t Outputs>
std::string source_of(const DenseLayer<Inputs, Outputs>& layer) {
    std::string text = "    {{{\n";
    for (const auto& row : layer.weights) text += fmt::format("    {},\n", list_of(row));
    return text + fmt::format("    }}}},\n    {}}},\n", list_of(layer.biases));
}

template <typename Network>
std::string source_of_network(const Network& network) {
    return fmt::format("{{\n    {},\n    {},\n{}{}{}}}", list_of(network.medians), list_of(network.per_spread),
                       source_of(network.first), source_of(network.second), source_of(network.last));
}

void print_source(const Networks& networks) {
    fmt::print(R"(// Written by tools/fit_scan.cpp. Do not edit.
#include "libgen/terrain/scan/features.hpp"

namespace deadfall::scan {{

// clang-format off
constexpr Networks fitted_networks{{
.seed = {},
.rough = {},
.ramp = {}}};
// clang-format on

}}  // namespace deadfall::scan
)",
               source_of_network(networks.seed), source_of_network(networks.rough), source_of_network(networks.ramp));
}

}  // namespace

int main(int count, char** /*arguments*/) {
    if (count > 1) {
        fmt::print(stderr, "usage: fit_scan\n");
        return 2;
    }
    try {
        print_source(trained_networks(all_samples()));
    } catch (const std::exception& error) {
        fmt::print(stderr, "fit_scan: {}\n", error.what());
        return 2;
    }
    return 0;
}
