#include "libgen/terrain/scan/brinks.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

#include "libgen/core/parallel.hpp"
#include "libgen/core/vectorised.hpp"

namespace deadfall::scan {
namespace {

// Sets 1 for each patch of a row that is exactly level.
void mark_level_patches(const HeightField& field, int z, std::uint8_t* marks) {
    const float* first = &field.heights_m[{0, z}];
    fill_vectorised(marks, field.width() - 1, [first, second = first + field.width()](std::ptrdiff_t x) {
        return static_cast<std::uint8_t>(int{first[x] == first[x + 1]} & int{first[x] == second[x]} &
                                         int{first[x] == second[x + 1]});
    });
}

void add_brinks(const HeightField& field, BandOfBrinks& band) {
    const int patches = field.width() - 1;
    Grid<std::uint8_t> level(patches + 2, band.end_row - band.first_row + 2);  // with a margin all round
    const auto marks_of = [&](int z) { return &level[{1, z - band.first_row + 1}]; };
    for (int z = std::max(0, band.first_row - 1); z < std::min(band.end_row + 1, field.height() - 1); ++z)
        mark_level_patches(field, z, marks_of(z));
    const std::ptrdiff_t row = level.width();
    std::string is_brink(static_cast<std::size_t>(patches), 0);
    for (int z = band.first_row; z < band.end_row; ++z) {
        const std::uint8_t* marks = marks_of(z);
        fill_vectorised(is_brink.data(), patches, [marks, row](std::ptrdiff_t x) {
            const std::uint8_t* here = marks + x;
            // With level ground on opposite sides, a patch is a whole step, and leads to no floor.
            return static_cast<char>((here[-1] | here[1] | here[-row] | here[row]) &
                                     ~(*here | (here[-1] & here[1]) | (here[-row] & here[row])));
        });
        for (std::size_t x = is_brink.find(1); x != std::string::npos; x = is_brink.find(1, x + 1)) {
            const Cell corner{static_cast<int>(x), z};
            const int to_level_corner = 1 - (marks[corner.x - 1] | marks[corner.x - row]);
            band.brinks.push_back({corner, field.heights_m[corner + Cell{1, 1} * to_level_corner]});
        }
    }
}

}  // namespace

std::vector<BandOfBrinks> find_brinks(const HeightField& field) {
    constexpr int band_rows = 256;
    std::vector<BandOfBrinks> bands;
    for (int first = 0; first < field.height() - 1; first += band_rows)
        bands.push_back({.first_row = first, .end_row = std::min(first + band_rows, field.height() - 1)});
    parallel_for(bands.size(), [&](std::size_t band) { add_brinks(field, bands[band]); });
    return bands;
}

}  // namespace deadfall::scan
