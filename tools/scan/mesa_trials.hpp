#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "libgen/terrain/ramp_scan.hpp"
#include "tests/terrain/landforms.hpp"

// Scores the ramp scan on mesas drawn at random, from other seeds than those that its networks were fitted to.
namespace deadfall::test {

// The scan's faults on ground whose ramps are known exactly.
struct MesaScore {
    std::size_t ramps = 0;
    std::size_t missed = 0;
    std::size_t misplaced = 0;  // listed, but with no cache within 2 m or a cell and a half of the right place
    std::size_t invented = 0;   // listed where there is none, or a second time

    void add(const MesaScore& more) {
        ramps += more.ramps;
        missed += more.missed;
        misplaced += more.misplaced;
        invented += more.invented;
    }
};

// Whether a listed line has its middle on the floor of a mesa's ramp, and heads within 25 degrees of it.
inline bool climbs(const Ramp& listed, const Mesa& mesa, Vec2 outward) {
    constexpr double least_alignment = 0.906;
    const Vec2 middle = lerp(listed.foot, listed.top, 0.5) - mesa.centre;
    const double along_m = dot(middle, outward) - mesa.top_along_m();
    return along_m > 0 && along_m < mesa.ramp_length_m && std::abs(cross(middle, outward)) < mesa.ramp_width_m / 2 &&
           dot(normalized(listed.foot - listed.top), outward) > least_alignment;
}

inline MesaScore mesa_score(const std::vector<Mesa>& mesas, const HeightField& field) {
    std::vector<Ramp> listed = scan_ramps(field);
    const std::vector<StoneCache> caches = place_caches(listed);
    MesaScore score;
    for (const Mesa& mesa : mesas) {
        const std::vector<Vec2> sites = mesa.cache_sites();
        for (std::size_t index = 0; index < sites.size(); ++index) {
            const Vec2 outward = portable::heading(portable::radians(mesa.headings_deg[index]));
            const auto is_it = [&](const Ramp& ramp) { return climbs(ramp, mesa, outward); };
            const auto is_in_place = [&](const StoneCache& cache) {
                return distance(cache.at, sites[index]) <= std::max(2.0, 1.5 * field.cell_m);
            };
            ++score.ramps;
            if (std::ranges::none_of(listed, is_it)) {
                ++score.missed;
            } else if (std::ranges::none_of(caches, is_in_place)) {
                ++score.misplaced;
            }
        }
    }
    score.invented = listed.size() - (score.ramps - score.missed);
    return score;
}

inline MesaScore terrace_trial(std::uint64_t seed, double step_m = 0) {
    Rng rng(seed, "terraces");
    const double cell_m = std::array{0.5, 1.0, 1.0, 2.0}.at(rng.index(4));
    const std::vector<Mesa> mesas = random_terraces(rng, cell_m, rng.chance(0.2) ? rng.between(2, 3) : 1);
    return mesa_score(mesas, rounded_to(step_m, field_of(mesas, cell_m, rng.uniform(-100, 900))));
}

inline MesaScore hewn_trial(std::uint64_t seed, const std::vector<double>& cell_sizes_m) {
    Rng rng(seed, "hewn");
    const double cell_m = cell_sizes_m.at(rng.index(cell_sizes_m.size()));
    const std::vector<Mesa> mesas{hewn_mesa(rng, cell_m)};
    return mesa_score(mesas, field_of(mesas, cell_m, rng.uniform(-100, 900)));
}

inline MesaScore steep_trial(std::uint64_t seed, double grain_m = 0) {
    Rng rng(seed, "steep");
    const double cell_m = std::array{0.5, 1.0, 1.0, 2.0}.at(rng.index(4));
    const Mesa mesa = steep_mesa(rng, cell_m);
    HeightField field = field_of({mesa}, cell_m, rng.uniform(-100, 900));
    add_grain(field, seed, grain_m);
    return mesa_score({mesa}, field);
}

// A square mesa of any build, along the grid.
inline MesaScore aligned_trial(std::uint64_t seed) {
    Rng rng(seed, "aligned");
    const double cell_m = std::array{0.5, 1.0, 1.0, 2.0}.at(rng.index(4));
    const std::size_t build = rng.index(3);
    const double height_m = rng.uniform(1.7, 10);
    Mesa mesa = build == 0 ? random_mesa(rng, cell_m, height_m) : (build == 1 ? hewn_mesa : steep_mesa)(rng, cell_m);
    align_to_grid(mesa, rng);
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
