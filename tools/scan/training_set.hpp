#pragma once

#include <array>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "tests/terrain/landforms.hpp"
#include "tools/scan/random_maps.hpp"

// Grounds whose ramps are known from how they were made, for fitting the scan's networks.
namespace deadfall::test {

struct KnownRamp {
    Ramp ramp;
    Vec2 site;               // where a cache of its own would stand
    Vec2 cache;              // the one that it has or shares
    double tolerance_m = 6;  // how far off a cache is when it becomes wholly wrong
    bool has_edges = false;  // true on a mesa, where a line must keep to the floor and make the whole climb
};

struct LabelledGround {
    HeightField field;
    std::vector<KnownRamp> ramps;
};

inline Vec2 site_of(const Ramp& ramp) { return ramp.crest + normalized(ramp.top - ramp.foot) * cache_setback_m; }

inline KnownRamp known_ramp(const Ramp& ramp) { return {.ramp = ramp, .site = site_of(ramp), .cache = site_of(ramp)}; }

inline LabelledGround ground_of_map(const BattlefieldMap& map) {
    Ground built = build_battlefield(map).ground;
    LabelledGround ground{.field = std::move(built.field)};
    for (const Ramp& ramp : built.ramps) {
        if (ramp.climb_m < 1) continue;
        ground.ramps.push_back(known_ramp(ramp));
        if (ramp.cache.valid()) ground.ramps.back().cache = built.caches.at(ramp.cache.index()).at;
    }
    return ground;
}

inline LabelledGround crowded_ground(Rng& rng) { return ground_of_map(RandomMap::drawn(rng, rng.chance(0.35))); }
inline LabelledGround ridge_ground(Rng& rng) { return ground_of_map(RandomMap::of_ridges(rng)); }

// Leaves two grounds in five clean, and makes the others grainy, rolling, tilted or coarsely rounded.
inline void weather(HeightField& field, Rng& rng) {
    if (rng.chance(0.3)) add_grain(field, rng.next(), rng.uniform(0.002, 0.03));
    if (rng.chance(0.25)) {
        const double wavelength_m = std::array{4.0, 12.0, 25.0, 60.0, 150.0}.at(rng.index(5));
        const double amplitude_m = rng.uniform(0, 1) * (0.06 + wavelength_m / 40);
        add_noise(field, rng.next(), amplitude_m, wavelength_m, 3);
    }
    if (rng.chance(0.08)) {
        const double tilt = rng.uniform(0, 0.025);
        field = sampled(field.frame(), [&](Vec2 at) { return field.height_at(at) + tilt * at.x; });
    }
    if (rng.chance(0.15)) field = rounded_to(rng.uniform(0.005, 0.07), std::move(field));
}

// The sizes and builds that random_mesa() and its kin leave out.
inline void vary(Mesa& mesa, double cell_m, Rng& rng) {
    if (rng.chance(0.15)) mesa.height_m = std::max(1.1, mesa.height_m * rng.uniform(0.25, 0.7));
    if (cell_m >= 1 && rng.chance(0.08)) {
        const double size = rng.uniform(1.5, 3);
        for (double* length_m : {&mesa.top_radius_m, &mesa.height_m, &mesa.ramp_length_m, &mesa.ramp_width_m}) {
            *length_m *= size;
        }
    }
    if (mesa.square && rng.chance(0.2)) {
        // Off the middle, and in the end a shelf with a wall to one side and a drop to the other.
        mesa.headings_deg.resize(1);
        mesa.aside_m = std::min(1.0, rng.uniform(0, 2)) * (mesa.top_radius_m - mesa.ramp_width_m / 2);
    }
    mesa.wedge = !mesa.square && mesa.top_along_m() > mesa.top_radius_m / 2 && rng.chance(0.4);
}

// Terraces, hewn mesas and steep ones. A few have no way up.
inline LabelledGround mesa_ground(Rng& rng) {
    const std::size_t build = rng.index(3);
    const double cell_m = std::array{0.5, 1.0, 1.0, 2.0, 1.5, 3.0, 5.0}.at(rng.index(build == 1 ? 7 : 5));
    std::vector<Mesa> mesas = build == 0 ? random_terraces(rng, cell_m, rng.chance(0.2) ? 2 : 1)
                                         : std::vector{(build == 1 ? hewn_mesa : steep_mesa)(rng, cell_m)};
    if (rng.chance(0.15)) align_to_grid(mesas.back(), rng);
    if (mesas.size() == 1) vary(mesas.front(), cell_m, rng);
    if (mesas.size() == 1 && rng.chance(0.15)) {
        // The corners of a square mesa are gentler than its sides, and are still no ramps.
        Mesa& closed = mesas.front();
        closed.closed_turn_deg = closed.headings_deg.front();
        closed.headings_deg.clear();
        closed.square = rng.chance(0.7);
        closed.flank_grade = rng.uniform(0.15, 1.2);
    }
    LabelledGround ground{.field = field_of(mesas, cell_m)};
    weather(ground.field, rng);
    for (const Mesa& mesa : mesas) {
        const std::vector<Vec2> sites = mesa.cache_sites();
        for (std::size_t index = 0; index < sites.size(); ++index) {
            const Vec2 outward = portable::heading(portable::radians(mesa.headings_deg[index]));
            const Vec2 top = mesa.centre + outward * mesa.top_along_m() + perpendicular(outward) * mesa.aside_m;
            Ramp ramp = measure_ramp(ground.field, top + outward * mesa.ramp_length_m, top);
            ramp.half_width_m = mesa.ramp_width_m / 2;
            ground.ramps.push_back({ramp, sites[index], sites[index], std::max(4.0, 3 * cell_m), true});
        }
    }
    return ground;
}

// Noise on level ground, an even slope or a cone.
inline LabelledGround noise_ground(Rng& rng) {
    const GridFrame frame{200, 200, std::array{0.5, 1.0, 1.0, 1.0, 2.0}.at(rng.index(5))};
    const double grade = std::max(0.0, rng.uniform(-0.5, 0.5));
    const bool cone = rng.chance(0.5);
    LabelledGround ground{.field = sampled(frame, [&](Vec2 at) {
                              return grade * (cone ? std::max(0.0, 45 - length(at)) : 0.8 * at.x + 0.6 * at.z);
                          })};
    const double amplitude_m = rng.uniform(0.3, 1);
    const double wavelength_m = rng.chance(0.2) ? rng.uniform(0.5, 3) : rng.uniform(3, 40);
    const int octaves = rng.between(1, 4);
    add_noise(ground.field, rng.next(), amplitude_m, wavelength_m, octaves);
    return ground;
}

// Slopes everywhere and no way up: as they are, cut into terraces, or in the steps of an 8-bit file.
inline LabelledGround fractal_ground(Rng& rng) {
    LabelledGround ground{.field = {Grid<float>(400, 400), 1}};
    const double amplitude_m = rng.uniform(6, 130);
    const int octaves = rng.between(6, 9);
    add_noise(ground.field, rng.next(), amplitude_m, 512, octaves);
    if (rng.chance(0.3)) {
        const double step_m = rng.uniform(2, 8);
        for (float& height_m : ground.field.heights_m.values()) {
            const double whole = std::floor(height_m / step_m);
            height_m = static_cast<float>(step_m * (whole + clamp01(5 * (height_m / step_m - whole - 0.4))));
        }
    } else if (rng.chance(0.25)) {
        ground.field = rounded_to(amplitude_m / 150, std::move(ground.field));
    }
    return ground;
}

// A round hill has no way up, however deep its gullies. A long one has a nose at each end.
inline LabelledGround hill_ground(Rng& rng, bool long_hill) {
    Knoll knoll{.height_m = rng.uniform(3, long_hill ? 16 : 22), .seed = rng.next()};
    knoll.flank_grade = !long_hill && rng.chance(0.3) ? rng.uniform(0.6, 2) : rng.uniform(0.12, 0.55);
    knoll.top_radius_m = rng.uniform(2, long_hill ? 14 : 60);
    knoll.stretch = long_hill ? std::max(1.9, knoll.flank_grade / rng.uniform(0.08, 0.2)) : rng.uniform(1, 1.25);
    knoll.heading_deg = rng.uniform(0, 180);
    knoll.gully_spacing_m = rng.uniform(2.5, 10);
    knoll.sharp = rng.chance(0.5);
    knoll.dome_share = std::max(0.0, rng.uniform(-0.3, 0.7));
    knoll.gully_depth_m = knoll.gully_spacing_m * knoll.flank_grade * rng.uniform(0, 0.7);
    LabelledGround ground{.field = knoll.field()};
    if (!long_hill) return ground;
    for (const double end : {-1.0, 1.0}) {
        const Vec2 outward = portable::heading(portable::radians(knoll.heading_deg)) * (end * knoll.stretch);
        const Ramp nose = measure_ramp(ground.field, outward * knoll.foot_radius_m(), outward * knoll.top_radius_m);
        ground.ramps.push_back(known_ramp(nose));
        ground.ramps.back().tolerance_m *= std::max(1.0, distance(nose.foot, nose.top) / 20);
    }
    return ground;
}

}  // namespace deadfall::test
