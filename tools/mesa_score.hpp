#pragma once

#include <algorithm>
#include <vector>

#include "libgen/terrain/ramp_scan.hpp"
#include "tests/terrain/landforms.hpp"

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

}  // namespace deadfall::test
