#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "libgen/core/parallel.hpp"
#include "tools/busy_maps.hpp"
#include "tools/mesa_score.hpp"
#include "tools/scattered_maps.hpp"

// Scores the ramp scan on made ground. None of these grounds is among the lessons that its networks were fitted to.
namespace deadfall::test {

inline constexpr std::uint64_t first_trial_seed = 500'001;

// Calls `trial` with `count` seeds, and pools the scores.
template <typename Trial>
auto pooled_over(std::size_t count, const Trial& trial, std::uint64_t first_seed = first_trial_seed) {
    using Score = decltype(trial(first_seed));
    std::vector<Score> scores(count);
    parallel_for(count, [&](std::size_t index) { scores[index] = trial(first_seed + index); });
    Score pooled;
    for (const Score& score : scores) pooled.add(score);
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

// As a file of whole numbers holds them. A step of 0 leaves them as they are.
inline HeightField rounded_to(double step_m, HeightField field) {
    if (step_m == 0) return field;
    for (float& height_m : field.heights_m.values())
        height_m = static_cast<float>(std::round(height_m / step_m) * step_m);
    return field;
}

inline MesaScore terrace_trial(std::uint64_t seed, double step_m = 0) {
    Rng rng(seed, "terraces");
    const double cell_m = std::array{0.5, 1.0, 1.0, 2.0}.at(rng.index(4));
    const std::vector<Mesa> mesas = random_terraces(rng, cell_m, rng.chance(0.2) ? rng.between(2, 3) : 1);
    return mesa_score(mesas, rounded_to(step_m, field_of(mesas, cell_m, rng.uniform(-100, 900))));
}

inline MesaScore hewn_trial(std::uint64_t seed, const std::vector<double>& cell_sizes_m, double step_m = 0) {
    Rng rng(seed, "hewn");
    const double cell_m = cell_sizes_m.at(rng.index(cell_sizes_m.size()));
    const std::vector<Mesa> mesas{hewn_mesa(rng, cell_m)};
    return mesa_score(mesas, rounded_to(step_m, field_of(mesas, cell_m, rng.uniform(-100, 900))));
}

inline MesaScore steep_trial(std::uint64_t seed) {
    Rng rng(seed, "steep");
    const double cell_m = std::array{0.5, 1.0, 1.0, 2.0}.at(rng.index(4));
    const Mesa mesa = steep_mesa(rng, cell_m);
    return mesa_score({mesa}, field_of({mesa}, cell_m, rng.uniform(-100, 900)));
}

// A square mesa of any build, within a degree of the grid or its diagonal. Designers often draw them so, and whole
// rows of cells then have one grade.
inline MesaScore aligned_trial(std::uint64_t seed) {
    Rng rng(seed, "aligned");
    const double cell_m = std::array{0.5, 1.0, 1.0, 2.0}.at(rng.index(4));
    const std::size_t build = rng.index(3);
    const double height_m = rng.uniform(1.7, 10);
    Mesa mesa = build == 0 ? random_mesa(rng, cell_m, height_m) : (build == 1 ? hewn_mesa : steep_mesa)(rng, cell_m);
    mesa.square = true;
    double heading_deg = 45 * rng.between(0, 7);
    if (rng.chance(0.7)) heading_deg += rng.uniform(-1, 1);
    for (double& each_deg : mesa.headings_deg) each_deg = heading_deg += 90;
    return mesa_score({mesa}, field_of({mesa}, cell_m, rng.uniform(-100, 900)));
}

// Terraces or a hewn mesa, with no way up.
inline MesaScore closed_trial(std::uint64_t seed) {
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
inline MesaScore rampless_trial(std::uint64_t seed) {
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
