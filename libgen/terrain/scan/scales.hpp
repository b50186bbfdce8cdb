#pragma once

#include <algorithm>
#include <vector>

#include "libgen/core/parallel.hpp"
#include "libgen/terrain/scan/way.hpp"

namespace deadfall::scan {

inline constexpr int smallest_side_cells = 8;

// Calls `look(scale, seed, found)` for every seed at each of four scales, and joins what those calls add to `found`.
// The order does not depend on the number of threads.
template <typename Found, typename Look>
std::vector<Found> gather_at_every_scale(const HeightField& ground, Look look) {
    constexpr int scales = 4;
    constexpr int band_rows = 64;
    std::vector<Found> all;
    HeightField coarse;
    const HeightField* smooth = &ground;
    for (int level = 0; level < scales && std::min(smooth->width(), smooth->height()) >= smallest_side_cells; ++level) {
        const Scale scale{Surface(ground), Surface(*smooth), level == 0 ? 40 : 20};
        std::vector<std::vector<Found>> bands(static_cast<std::size_t>((smooth->height() + band_rows - 1) / band_rows));
        parallel_for(bands.size(), [&](std::size_t band) {
            const int first_row = static_cast<int>(band) * band_rows;
            for (const Seed& seed : find_seeds(*smooth, first_row, first_row + band_rows))
                look(scale, seed, bands[band]);
        });
        for (const std::vector<Found>& found : bands) all.insert(all.end(), found.begin(), found.end());
        coarse = halved(*smooth);
        smooth = &coarse;
    }
    return all;
}

}  // namespace deadfall::scan
