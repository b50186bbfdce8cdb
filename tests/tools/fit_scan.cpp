// Fits the networks of the ramp scan, and prints them as the source of libgen/terrain/scan/networks.cpp.
//
//     fit_scan [FOLDER]
//
// FOLDER holds the game's maps in maps/. Only their layouts are used, and never the ground that the game built.
// A fit without FOLDER has seen none of those layouts, so its scores on them are what to expect of new maps.
#include <fmt/core.h>

#include <functional>
#include <span>

#include "libgen/terrain/scan/judge.hpp"
#include "libgen/terrain/scan/measures.hpp"
#include "libgen/terrain/scan/scales.hpp"
#include "tests/tools/lessons.hpp"
#include "tests/tools/network_fit.hpp"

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

std::vector<Course> courses_from(const std::vector<BattlefieldMap>& maps) {
    std::vector<Course> courses{{300, 1, scattered_lesson},
                                {4000, 0.7F, mesa_lesson},
                                {600, 3, noise_lesson},
                                {60, 1, fractal_lesson},
                                {700, 1.5F, [](Rng& rng) { return hill_lesson(rng, false); }},
                                {300, 1, [](Rng& rng) { return hill_lesson(rng, true); }},
                                {1500, 1, busy_lesson}};
    for (const BattlefieldMap& map : maps) {
        const auto alter = [map](Rng& rng) {
            const double strength = rng.uniform(0, 1.3);
            return lesson_of(altered_ground(map, rng.next(), strength));
        };
        constexpr int large_map_cells = 400;
        courses.push_back({map.frame.width > large_map_cells ? 200 : 400, 1, alter});
    }
    return courses;
}

// A way must run along a known ramp to be right at all: one straight up a flank may end by a cache too.
float rightness_of(const Way& way, const Lesson& lesson) {
    constexpr double least_agreement = 0.87;
    constexpr double wrong_from_m = 6;
    constexpr double worth_of_a_shared_ramp = 0.95;
    const Vec2 site = known(measure_ramp(lesson.field, way.climb.foot, way.climb.top())).site;
    double best = 0;
    for (const KnownRamp& ramp : lesson.ramps) {
        if (dot(ramp.uphill, way.climb.uphill) < least_agreement) continue;
        const auto nearness = [&](Vec2 to) { return clamp01(1 - distance(site, to) / (ramp.slack * wrong_from_m)); };
        best = std::max({best, nearness(ramp.cache), worth_of_a_shared_ramp * nearness(ramp.site)});
    }
    return static_cast<float>(best);
}

// What one seed teaches each network.
struct Trace {
    Example<SeedNetwork> seed;
    std::optional<Example<GlanceNetwork>> glance;
    std::vector<Example<SurveyNetwork>> surveys;
};

Trace trace_of(const Scale& scale, const Seed& seed, const Lesson& lesson, float weight) {
    Trace trace{.seed = {.measures = seed_measures(scale, seed), .weight = weight}};
    if (const std::optional<Way> strip = built_strip(scale, seed)) trace.seed.rightness = rightness_of(*strip, lesson);
    const std::optional<Way> glanced = glance_at(scale, seed);
    if (!glanced) return trace;
    trace.glance = {.measures = glance_measures(scale, *glanced), .weight = weight};
    const std::optional<Way> way = fitted(scale, *glanced);
    if (!way) return trace;
    for (const Way& ending : endings_of(scale, *way)) {
        trace.surveys.push_back({survey_measures(scale, ending), rightness_of(ending, lesson), weight});
        trace.glance->rightness = std::max(trace.glance->rightness, trace.surveys.back().rightness);
    }
    trace.seed.rightness = std::max(trace.seed.rightness, trace.glance->rightness);
    return trace;
}

struct Examples {
    std::vector<Example<SeedNetwork>> seeds;
    std::vector<Example<GlanceNetwork>> glances;
    std::vector<Example<SurveyNetwork>> surveys;

    void add(const Trace& trace) {
        seeds.push_back(trace.seed);
        if (trace.glance) glances.push_back(*trace.glance);
        surveys.insert(surveys.end(), trace.surveys.begin(), trace.surveys.end());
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

template <typename Network>
std::string source_of(const Network& network) {
    std::string text =
        fmt::format("{{\n    {},\n    {},\n    {{{{\n", list_of(network.usual), list_of(network.per_spread));
    for (const auto& row : network.weights) text += fmt::format("    {},\n", list_of(row));
    return text + fmt::format("    }}}},\n    {},\n    {},\n    {:.4f}F}}", list_of(network.biases),
                              list_of(network.shares), network.bias);
}

void print_networks(const Examples& examples) {
    const std::array<std::function<std::string()>, 3> fits{[&] { return source_of(fitted_to(examples.seeds)); },
                                                           [&] { return source_of(fitted_to(examples.glances)); },
                                                           [&] { return source_of(fitted_to(examples.surveys)); }};
    std::array<std::string, fits.size()> sources;
    parallel_for(fits.size(), [&](std::size_t index) { sources.at(index) = fits.at(index)(); });
    fmt::print(R"(// Written by tests/tools/fit_scan.cpp. Do not edit.
#include "libgen/terrain/scan/measures.hpp"

namespace deadfall::scan {{

// clang-format off
constexpr SeedNetwork seed_network{};

constexpr GlanceNetwork glance_network{};

constexpr SurveyNetwork survey_network{};
// clang-format on

}}  // namespace deadfall::scan
)",
               sources[0], sources[1], sources[2]);
}

}  // namespace

int main(int count, char** arguments) {
    if (count > 2) {
        fmt::print(stderr, "usage: fit_scan [FOLDER]\n");
        return 2;
    }
    try {
        const auto maps = count == 2 ? maps_with_hills(arguments[1]) : std::vector<BattlefieldMap>{};
        print_networks(examples_from(courses_from(maps)));
    } catch (const std::exception& error) {
        fmt::print(stderr, "fit_scan: {}\n", error.what());
        return 2;
    }
    return 0;
}
