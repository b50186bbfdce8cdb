// Fits the networks of the ramp scan, and prints them as the source of libgen/terrain/scan/networks.cpp.
//
//     fit_scan
//
// It reads nothing of the game's, so that the game's maps can be used to score the fit.
#include <fmt/core.h>

#include <functional>
#include <span>

#include "libgen/terrain/scan/judge.hpp"
#include "libgen/terrain/scan/measures.hpp"
#include "libgen/terrain/scan/scales.hpp"
#include "tools/lessons.hpp"
#include "tools/network_fit.hpp"

namespace {

using namespace deadfall;
using namespace deadfall::scan;
using namespace deadfall::test;

// Many lessons of one kind.
struct Course {
    int lessons = 0;
    float weight = 1;
    std::function<Lesson(Rng&)> make;
};

std::vector<Course> all_courses() {
    return {{300, 1, scattered_lesson},
            {4000, 0.7F, mesa_lesson},
            {600, 3, noise_lesson},
            {60, 1, fractal_lesson},
            {700, 1.5F, [](Rng& rng) { return hill_lesson(rng, false); }},
            {300, 1, [](Rng& rng) { return hill_lesson(rng, true); }},
            {4000, 1, busy_lesson},
            {6000, 1, ridge_lesson}};
}

Vec2 site_of(const Way& way, const Lesson& lesson) {
    return known(measure_ramp(lesson.field, way.climb.foot, way.climb.top())).site;
}

// A way must run along a known ramp to be right at all: one straight up a flank may end by a cache too.
float rightness_of(const Way& way, const Lesson& lesson) {
    constexpr double least_agreement = 0.87;
    constexpr double wrong_from_m = 6;
    constexpr double worth_of_a_shared_ramp = 0.95;
    const Vec2 site = site_of(way, lesson);
    double best = 0;
    for (const KnownRamp& ramp : lesson.ramps) {
        if (dot(ramp.uphill, way.climb.uphill) < least_agreement) continue;
        const auto nearness = [&](Vec2 to) {
            const double off = distance(site, to) / (ramp.slack * wrong_from_m);
            return clamp01(1 - off * off);
        };
        best = std::max({best, nearness(ramp.cache), worth_of_a_shared_ramp * nearness(ramp.site)});
    }
    return static_cast<float>(best);
}

// The caches of the known ramps that end beside a way, and climb as it does.
Example<FanNetwork> fan_of(const Scale& scale, const Way& way, const Lesson& lesson, float weight) {
    constexpr double least_agreement = 0.6;
    constexpr double longest_gap_m = 9;
    const FanMeasures measures = fan_measures(scale, way);
    const Vec2 site = site_of(way, lesson);
    std::vector<Vec2> reached{site};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const KnownRamp& ramp : lesson.ramps) {
            if (dot(ramp.uphill, way.climb.uphill) < least_agreement ||
                distance(ramp.cache, reached[next]) > longest_gap_m)
                continue;
            if (std::find(reached.begin() + 1, reached.end(), ramp.cache) == reached.end())
                reached.push_back(ramp.cache);
        }
    }
    const std::size_t lanes = reached.size() - 1;
    double middle_m = 0;
    for (const Vec2 cache : std::span(reached).subspan(1))
        middle_m += dot(cache - site, measures.higher_side) / static_cast<double>(lanes);
    Example<FanNetwork> fan{.measures = measures.inputs, .weight = weight};
    fan.rightness[0] = static_cast<float>(clamp01((middle_m / furthest_fan_middle_m + 1) / 2));
    for (std::size_t more = 1; more < std::min(lanes, most_lanes); ++more) fan.rightness[more] = 1;
    return fan;
}

// What one seed teaches each network.
struct Trace {
    Example<SeedNetwork> seed;
    std::optional<Example<GlanceNetwork>> glance;
    std::optional<Example<SurveyNetwork>> survey;
    std::optional<Example<FanNetwork>> fan;
};

Trace trace_of(const Scale& scale, const Seed& seed, const Lesson& lesson, float weight) {
    Trace trace{.seed = {.measures = seed_measures(scale, seed), .weight = weight}};
    float& seed_rightness = trace.seed.rightness[0];
    if (const std::optional<Way> strip = built_strip(scale, seed)) seed_rightness = rightness_of(*strip, lesson);
    const std::optional<Way> glanced = glance_at(scale, seed);
    if (!glanced) return trace;
    trace.glance = {.measures = glance_measures(scale, *glanced), .weight = weight};
    const std::optional<Way> way = fitted(scale, *glanced);
    if (!way) return trace;
    const auto possible = possible_endings(scale, *way);
    if (std::ranges::count(possible, true) == 0) return trace;
    trace.survey = {.measures = survey_measures(scale, *way), .weight = weight};
    float& glance_rightness = trace.glance->rightness[0];
    double best_share = 1;
    for (std::size_t index = 0; index < possible.size(); ++index) {
        const float rightness = rightness_of(ended_at(scale.ground, *way, ending_shares[index]), lesson);
        trace.survey->rightness[index] = rightness;
        if (!possible[index] || rightness <= glance_rightness) continue;
        glance_rightness = rightness;
        best_share = ending_shares[index];
    }
    if (glance_rightness > 0)
        trace.fan = fan_of(scale, ended_at(scale.ground, *way, best_share), lesson, weight * glance_rightness);
    seed_rightness = std::max(seed_rightness, glance_rightness);
    return trace;
}

struct Examples {
    std::vector<Example<SeedNetwork>> seeds;
    std::vector<Example<GlanceNetwork>> glances;
    std::vector<Example<SurveyNetwork>> surveys;
    std::vector<Example<FanNetwork>> fans;

    void add(const Trace& trace) {
        seeds.push_back(trace.seed);
        if (trace.glance) glances.push_back(*trace.glance);
        if (trace.survey) surveys.push_back(*trace.survey);
        if (trace.fan) fans.push_back(*trace.fan);
    }
};

Examples examples_from(const std::vector<Course>& courses) {
    Examples examples;
    for (std::size_t index = 0; index < courses.size(); ++index) {
        const Course& course = courses[index];
        std::vector<std::vector<Trace>> by_lesson(static_cast<std::size_t>(course.lessons));
        parallel_for(by_lesson.size(), [&](std::size_t number) {
            Rng rng(index, "lesson", number);
            const Lesson lesson = course.make(rng);
            const auto trace = [&](const Scale& scale, const Seed& seed, std::vector<Trace>& traces) {
                traces.push_back(trace_of(scale, seed, lesson, course.weight));
            };
            by_lesson[number] = gather_at_every_scale<Trace>(lesson.field, trace).found;
        });
        for (const std::vector<Trace>& traces : by_lesson) {
            for (const Trace& trace : traces) examples.add(trace);
        }
    }
    return examples;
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

template <std::size_t Inputs, std::size_t Sums>
std::string source_of(const Layer<Inputs, Sums>& layer) {
    std::string text = "    {{{\n";
    for (const auto& row : layer.weights) text += fmt::format("    {},\n", list_of(row));
    return text + fmt::format("    }}}},\n    {}}},\n", list_of(layer.biases));
}

template <typename Network>
std::string source_of_fit(const std::vector<Example<Network>>& examples, int steps) {
    const Network network = fitted_to(examples, steps);
    return fmt::format("{{\n    {},\n    {},\n{}{}{}}}", list_of(network.usual), list_of(network.per_spread),
                       source_of(network.first), source_of(network.second), source_of(network.last));
}

void print_networks(const Examples& examples) {
    constexpr int steps = 250'000;
    fmt::print(stderr, "Fitting to {} seeds, {} glances, {} surveys and {} fans\n", examples.seeds.size(),
               examples.glances.size(), examples.surveys.size(), examples.fans.size());
    // The longest comes first, so that the others run beside it.
    const std::array<std::function<std::string()>, 4> fits{[&] { return source_of_fit(examples.surveys, steps); },
                                                           [&] { return source_of_fit(examples.seeds, steps / 2); },
                                                           [&] { return source_of_fit(examples.glances, steps / 3); },
                                                           [&] { return source_of_fit(examples.fans, steps / 2); }};
    std::array<std::string, fits.size()> sources;
    parallel_for(fits.size(), [&](std::size_t index) { sources.at(index) = fits.at(index)(); });
    fmt::print(R"(// Written by tools/fit_scan.cpp. Do not edit.
#include "libgen/terrain/scan/measures.hpp"

namespace deadfall::scan {{

// clang-format off
constexpr SeedNetwork seed_network{};

constexpr GlanceNetwork glance_network{};

constexpr SurveyNetwork survey_network{};

constexpr FanNetwork fan_network{};
// clang-format on

}}  // namespace deadfall::scan
)",
               sources[1], sources[2], sources[0], sources[3]);
}

}  // namespace

int main(int count, char** /*arguments*/) {
    if (count > 1) {
        fmt::print(stderr, "usage: fit_scan\n");
        return 2;
    }
    try {
        print_networks(examples_from(all_courses()));
    } catch (const std::exception& error) {
        fmt::print(stderr, "fit_scan: {}\n", error.what());
        return 2;
    }
    return 0;
}
