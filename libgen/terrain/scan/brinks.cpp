#include "libgen/terrain/scan/brinks.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>

#include "libgen/core/parallel.hpp"
#include "libgen/core/vectorised.hpp"
#include "libgen/terrain/scan/patch.hpp"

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

// The brinks that are twisted by more than the error of a float.
struct Twists {
    std::size_t count = 0;
    double least_m = std::numeric_limits<double>::infinity();
    bool are_whole_steps = true;
};

Twists twists_of(const HeightField& field, const std::vector<Brink>& brinks, double step_m) {
    // Lower brinks are given the same error, since the least twist may have come from a higher one.
    constexpr float usual_height_m = 1000;
    constexpr double most_remainder = 0.1;
    Twists twists;
    for (const Brink& brink : brinks) {
        const double twist_m = std::abs(patch_at(field, brink.corner).twist_m);
        const double error_m =
            std::numeric_limits<float>::epsilon() * std::max(usual_height_m, std::abs(brink.level_m));
        const bool is_twisted = twist_m > 4 * error_m;
        twists.count += std::size_t{is_twisted};
        twists.least_m = is_twisted ? std::min(twists.least_m, twist_m) : twists.least_m;
        // The error in the step itself is multiplied too, so only the first few multiples of a fine one can be told.
        const double steps = twist_m / step_m + most_remainder;
        const bool can_be_told = steps < std::max(5.0, most_remainder * step_m / error_m);
        if (can_be_told && steps - std::floor(steps) > 2 * most_remainder && is_twisted) twists.are_whole_steps = false;
    }
    return twists;
}

Twists twists_of(const HeightField& field, const std::vector<BandOfBrinks>& bands, double step_m) {
    std::vector<Twists> parts(bands.size());
    parallel_for(bands.size(), [&](std::size_t band) { parts[band] = twists_of(field, bands[band].brinks, step_m); });
    Twists all;
    for (const Twists& part : parts)
        all = {all.count + part.count, std::min(all.least_m, part.least_m),
               all.are_whole_steps && part.are_whole_steps};
    return all;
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

// On rounded ground every twist is a whole number of steps, and nearly always some are just one.
double rounding_step_m(const HeightField& field, const std::vector<BandOfBrinks>& bands) {
    constexpr double step_not_yet_known = std::numeric_limits<double>::infinity();
    const Twists twists = twists_of(field, bands, step_not_yet_known);
    std::size_t brinks = 0;
    for (const BandOfBrinks& band : bands) brinks += band.brinks.size();
    // Ground that runs along the grid has twists only at its corners, and rounding leaves its contours straight.
    constexpr std::size_t most_brinks_to_a_twist = 5;
    constexpr std::size_t fewest_twists = 48;
    if (twists.count < std::max(fewest_twists, brinks / most_brinks_to_a_twist)) return 0;
    return twists_of(field, bands, twists.least_m).are_whole_steps ? twists.least_m : 0;
}

}  // namespace deadfall::scan
