#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tests/terrain/landforms.hpp"
#include "tools/busy_maps.hpp"
#include "tools/scattered_maps.hpp"

// Grounds whose ramps are known, for fitting the scan's networks.
namespace deadfall::test {

struct KnownRamp {
    Vec2 uphill;
    Vec2 site;         // where a cache of its own would stand
    Vec2 cache;        // the one that it has or shares
    double slack = 1;  // how many times further off than usual a crest may be, and still be right
};

struct Lesson {
    HeightField field;
    std::vector<KnownRamp> ramps;
};

inline KnownRamp known(const Ramp& ramp, const std::vector<Vec2>& caches = {}) {
    const Vec2 uphill = normalized(ramp.top - ramp.foot);
    const Vec2 site = ramp.crest + uphill * cache_setback_m;
    return {.uphill = uphill, .site = site, .cache = ramp.cache.valid() ? caches.at(ramp.cache.index()) : site};
}

// The game's flanks and mountains have gullies and crags that our model leaves out.
inline void roughen_flanks(GameGround& game, Rng& rng) {
    constexpr double gentlest_grade = 0.2;
    const double amplitude_m = std::max(0.0, rng.uniform(-0.2, 0.9));
    const double wavelength_m = rng.uniform(5, 20);
    Noise noise(rng.next(), amplitude_m, wavelength_m, 2);
    const Grid<float> smooth_m = game.field.heights_m;
    for (int z = 1; z < smooth_m.height() - 1; ++z) {
        for (int x = 1; x < smooth_m.width() - 1; ++x) {
            if ((game.flags[{x, z}] & cell_flag::walkable) != 0) continue;
            const Vec2 rise_m{smooth_m[{x + 1, z}] - smooth_m[{x - 1, z}], smooth_m[{x, z + 1}] - smooth_m[{x, z - 1}]};
            const double steepness = clamp01(length(rise_m) / (2 * game.field.cell_m) - gentlest_grade);
            game.field.heights_m[{x, z}] +=
                static_cast<float>(steepness * noise.at(game.field.frame().centre_of({x, z})));
        }
    }
}

inline Lesson lesson_of(const BattlefieldMap& map, Rng& rng) {
    GameGround game = altered_ground(map, rng.next());
    roughen_flanks(game, rng);
    Lesson lesson{.field = std::move(game.field)};
    for (const Ramp& ramp : game.ramps) {
        if (ramp.climb_m >= 1) lesson.ramps.push_back(known(ramp, game.caches));
    }
    return lesson;
}

inline Lesson scattered_lesson(Rng& rng) { return lesson_of(scattered_map(rng, rng.chance(0.5)), rng); }

inline Lesson busy_lesson(Rng& rng) { return lesson_of(BusyMap::drawn(rng, rng.chance(0.4)), rng); }

inline Lesson ridge_lesson(Rng& rng) { return lesson_of(BusyMap::of_ridges(rng), rng); }

// Some are clean, most are under noise or on rolling ground, and a few have no way up.
inline Lesson mesa_lesson(Rng& rng) {
    const double cell_m = std::array{0.5, 1.0, 1.0, 2.0, 3.0}.at(rng.index(5));
    const int levels = rng.between(0, 2);
    std::vector<Mesa> mesas = levels > 0 ? random_terraces(rng, cell_m, levels) : std::vector{hewn_mesa(rng, cell_m)};
    if (levels < 2 && rng.chance(0.3)) {
        // The corners of a square mesa are gentler than its sides, and are still no ramps.
        Mesa& closed = mesas.front();
        closed.headings_deg.clear();
        closed.closed_turn_deg = rng.uniform(0, 90);
        closed.square = rng.chance(0.7);
        closed.flank_grade = rng.uniform(0.15, 1.2);
    }
    Lesson lesson{.field = field_of(mesas, cell_m)};
    const double wavelength_m = std::array{1.0, 4.0, 12.0, 25.0, 60.0, 150.0}.at(rng.index(6));
    const double amplitude_m = std::max(0.0, rng.uniform(-0.4, 1)) * (0.06 + wavelength_m / 40);
    add_noise(lesson.field, rng.next(), amplitude_m, wavelength_m, 3);
    for (const Mesa& mesa : mesas) {
        for (const Vec2 site : mesa.cache_sites()) {
            const Vec2 uphill = normalized(mesa.centre - site);
            lesson.ramps.push_back({.uphill = uphill, .site = site, .cache = site});
        }
    }
    return lesson;
}

// Noise on level ground, an even slope or a cone.
inline Lesson noise_lesson(Rng& rng) {
    const GridFrame frame{200, 200, std::array{0.5, 1.0, 1.0, 1.0, 2.0}.at(rng.index(5))};
    const double grade = std::max(0.0, rng.uniform(-0.5, 0.5));
    const bool cone = rng.chance(0.5);
    Lesson lesson{.field = sampled(frame, [&](Vec2 at) {
                      return grade * (cone ? std::max(0.0, 45 - length(at)) : 0.8 * at.x + 0.6 * at.z);
                  })};
    const double amplitude_m = rng.uniform(0.3, 1);
    const double wavelength_m = rng.chance(0.2) ? rng.uniform(0.5, 3) : rng.uniform(3, 40);
    const int octaves = rng.between(1, 4);
    add_noise(lesson.field, rng.next(), amplitude_m, wavelength_m, octaves);
    return lesson;
}

// Slopes everywhere and no plateau.
inline Lesson fractal_lesson(Rng& rng) {
    Lesson lesson{.field = {Grid<float>(400, 400), 1}};
    const double amplitude_m = rng.uniform(6, 90);
    const int octaves = rng.between(6, 9);
    add_noise(lesson.field, rng.next(), amplitude_m, 512, octaves);
    return lesson;
}

// A round hill has no way up, however deep its gullies. A long one has a nose at each end.
inline Lesson hill_lesson(Rng& rng, bool long_hill) {
    Knoll knoll{.height_m = rng.uniform(3, long_hill ? 16 : 22), .seed = rng.next()};
    knoll.flank_grade = !long_hill && rng.chance(0.3) ? rng.uniform(0.6, 2) : rng.uniform(0.12, 0.55);
    knoll.top_radius_m = rng.uniform(2, long_hill ? 14 : 60);
    knoll.stretch = long_hill ? std::max(1.9, knoll.flank_grade / rng.uniform(0.08, 0.2)) : rng.uniform(1, 1.25);
    knoll.heading_deg = rng.uniform(0, 180);
    knoll.gully_spacing_m = rng.uniform(2.5, 10);
    knoll.sharp = rng.chance(0.5);
    knoll.dome_share = std::max(0.0, rng.uniform(-0.3, 0.7));
    knoll.gully_depth_m = knoll.gully_spacing_m * knoll.flank_grade * rng.uniform(0, 0.7);
    Lesson lesson{.field = knoll.field()};
    if (!long_hill) return lesson;
    for (const double end : {-1.0, 1.0}) {
        const Vec2 outward = portable::heading(portable::radians(knoll.heading_deg)) * (end * knoll.stretch);
        const Ramp nose = measure_ramp(lesson.field, outward * knoll.foot_radius_m(), outward * knoll.top_radius_m);
        lesson.ramps.push_back(known(nose));
        lesson.ramps.back().slack = std::max(1.0, distance(nose.foot, nose.top) / 20);
    }
    return lesson;
}

}  // namespace deadfall::test
