#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "libgen/core/parallel.hpp"
#include "tests/terrain/landforms.hpp"
#include "tests/tools/busy_maps.hpp"
#include "tests/tools/scattered_maps.hpp"

// Scores the ramp scan on made ground. None of these grounds is among the lessons that its networks were fitted to.
namespace deadfall::test {

inline constexpr std::uint64_t first_trial_seed = 500'001;

// Calls `trial` with `count` seeds, and pools the scores.
inline ScanScore pooled_over(std::size_t count, const std::function<ScanScore(std::uint64_t)>& trial,
                             std::uint64_t first_seed = first_trial_seed) {
    std::vector<ScanScore> scores(count);
    parallel_for(count, [&](std::size_t index) { scores[index] = trial(first_seed + index); });
    ScanScore pooled;
    for (const ScanScore& score : scores) pooled.add(score);
    return pooled;
}

inline ScanScore altered_trial(const BattlefieldMap& map, std::uint64_t seed) {
    ScanScore score;
    score.add(altered_ground(map, seed));
    return score;
}

inline ScanScore scattered_trial(std::uint64_t seed, bool with_mountains) {
    Rng rng(seed, "scattered");
    return altered_trial(scattered_map(rng, with_mountains), seed);
}

inline ScanScore busy_trial(std::uint64_t seed, bool with_mountains) {
    Rng rng(seed, "busy");
    return altered_trial(BusyMap::drawn(rng, with_mountains), seed);
}

// A built ramp is found if it has a cache within 2 m or a cell and a half of the right place. Any other ramp that is
// listed counts against precision, whether it has a cache or not.
inline ScanScore mesa_score(const std::vector<Mesa>& mesas, const HeightField& field) {
    std::vector<Ramp> ramps = scan_ramps(field);
    const std::vector<StoneCache> caches = place_caches(ramps);
    ScanScore score;
    for (const Mesa& mesa : mesas) {
        for (const Vec2 site : mesa.cache_sites()) {
            score.recall.add(std::any_of(caches.begin(), caches.end(), [&](const StoneCache& cache) {
                return distance(cache.at, site) <= std::max(2.0, 1.5 * field.cell_m);
            }));
        }
    }
    score.precision = {score.recall.part, ramps.size()};
    return score;
}

// As a file of whole numbers holds them. A step of 0 leaves them as they are.
inline HeightField rounded_to(double step_m, HeightField field) {
    if (step_m == 0) return field;
    for (float& height_m : field.heights_m.values())
        height_m = static_cast<float>(std::round(height_m / step_m) * step_m);
    return field;
}

inline ScanScore terrace_trial(std::uint64_t seed, double step_m = 0) {
    Rng rng(seed, "terraces");
    const double cell_m = std::array{0.5, 1.0, 1.0, 2.0}.at(rng.index(4));
    const std::vector<Mesa> mesas = random_terraces(rng, cell_m, rng.chance(0.2) ? rng.between(2, 3) : 1);
    return mesa_score(mesas, rounded_to(step_m, field_of(mesas, cell_m, rng.uniform(-100, 900))));
}

inline ScanScore hewn_trial(std::uint64_t seed, const std::vector<double>& cell_sizes_m, double step_m = 0) {
    Rng rng(seed, "hewn");
    const double cell_m = cell_sizes_m.at(rng.index(cell_sizes_m.size()));
    const std::vector<Mesa> mesas{hewn_mesa(rng, cell_m)};
    return mesa_score(mesas, rounded_to(step_m, field_of(mesas, cell_m, rng.uniform(-100, 900))));
}

// Even ramps of 27 to 42 degrees, between flanks two to five times as steep.
inline ScanScore steep_trial(std::uint64_t seed) {
    Rng rng(seed, "steep");
    const double cell_m = std::array{0.5, 1.0, 1.0, 2.0}.at(rng.index(4));
    Mesa mesa = hewn_mesa(rng, cell_m);
    const double grade = rng.uniform(0.5, 0.9);
    mesa.ramp_length_m = std::max(mesa.height_m / grade, 4 * cell_m);
    mesa.height_m = grade * mesa.ramp_length_m;
    mesa.flank_grade = grade * rng.uniform(2, 5);
    return mesa_score({mesa}, field_of({mesa}, cell_m, rng.uniform(-100, 900)));
}

// Terraces or a hewn mesa, with no way up.
inline ScanScore closed_trial(std::uint64_t seed) {
    Rng rng(seed, "closed");
    const double cell_m = std::array{0.5, 1.0, 2.0, 4.0}.at(rng.index(4));
    std::vector<Mesa> mesas =
        rng.chance(0.5) ? random_terraces(rng, cell_m, rng.between(1, 2)) : std::vector{hewn_mesa(rng, cell_m)};
    for (Mesa& mesa : mesas) {
        mesa.closed_turn_deg = mesa.headings_deg.front();
        mesa.headings_deg.clear();
    }
    return mesa_score(mesas, field_of(mesas, cell_m, rng.uniform(-100, 900)));
}

// Level ground, an even slope or a cone, clean or under noise of up to half a metre either way.
inline ScanScore rampless_trial(std::uint64_t seed) {
    Rng rng(seed, "rampless");
    const GridFrame frame{160, 150, std::array{0.5, 1.0, 1.0, 2.0, 4.0}.at(rng.index(5))};
    const double grade = std::max(0.0, rng.uniform(-0.4, 0.8));
    const double cone_radius_m = rng.chance(0.5) ? rng.uniform(15, 70) * frame.cell_m : 0;
    const Vec2 uphill = portable::heading(portable::radians(rng.uniform(0, 360)));
    HeightField field = sampled(frame, [&](Vec2 at) {
        return grade * (cone_radius_m > 0 ? std::max(0.0, cone_radius_m - length(at)) : dot(at, uphill));
    });
    const double amplitude_m = std::max(0.0, rng.uniform(-0.1, 0.5));
    const double wavelength_m = std::array{0.5, 2.0, 5.0, 12.0, 35.0}.at(rng.index(5));
    add_noise(field, seed, amplitude_m, wavelength_m, rng.between(1, 3));
    return mesa_score({}, field);
}

}  // namespace deadfall::test
