#pragma once

#include <algorithm>
#include <vector>

#include "libgen/core/parallel.hpp"
#include "libgen/terrain/scan/way.hpp"

namespace deadfall::scan {

inline constexpr int smallest_side_cells = 8;

[[nodiscard]] inline Scale finest_scale(const HeightField& ground) {
    constexpr int reach_cells = 40;
    return {Surface(ground), Surface(ground), reach_cells};
}

template <typename Found>
struct Gathered {
    std::vector<Found> found;
    std::vector<std::vector<Seed>> spare_seeds;  // for each band of rows, those of the finest scale that do not lead
};

// Calls `look(scale, seed, found)` for every leading seed at each of four scales, and joins what those calls add to
// `found`. The order does not depend on the number of threads.
template <typename Found, typename Look>
Gathered<Found> gather_at_every_scale(const HeightField& ground, Look look) {
    constexpr int scales = 4;
    constexpr int band_rows = 64;
    constexpr int coarse_reach_cells = 20;
    Gathered<Found> all;
    HeightField coarse;
    const HeightField* smooth = &ground;
    for (int level = 0; std::min(smooth->width(), smooth->height()) >= smallest_side_cells; ++level) {
        const Scale scale =
            level == 0 ? finest_scale(ground) : Scale{Surface(ground), Surface(*smooth), coarse_reach_cells};
        std::vector<std::vector<Found>> bands(static_cast<std::size_t>((smooth->height() + band_rows - 1) / band_rows));
        if (level == 0) all.spare_seeds.resize(bands.size());
        parallel_for(bands.size(), [&](std::size_t band) {
            const int first_row = static_cast<int>(band) * band_rows;
            for (const Seed& seed : find_seeds(*smooth, first_row, first_row + band_rows)) {
                if (seed.leads) look(scale, seed, bands[band]);
                if (!seed.leads && level == 0) all.spare_seeds[band].push_back(seed);
            }
        });
        for (const std::vector<Found>& band : bands) all.found.insert(all.found.end(), band.begin(), band.end());
        if (level + 1 == scales) break;
        coarse = halved(*smooth);
        smooth = &coarse;
    }
    return all;
}

}  // namespace deadfall::scan
