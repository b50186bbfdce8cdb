#include "libgen/terrain/scan/pyramid.hpp"

#include "libgen/core/parallel.hpp"

namespace deadfall::scan {
namespace {

constexpr int band_rows = 64;

// A binomial mean round output `index` of a line of `count` values. With an even count it falls between two.
template <typename Value>
float smoothed(int index, int count, Value value) {
    const int centre = 2 * index;
    const float before = value(std::max(centre - 1, 0));
    const float after = value(std::min(centre + 1, count - 1));
    if (count % 2 == 1) return (before + after + 2 * value(centre)) / 4;
    return (before + value(std::min(centre + 2, count - 1)) + 3 * (value(centre) + after)) / 8;
}

}  // namespace

HeightField halved(const HeightField& field) {
    HeightField half{Grid<float>((field.width() + 1) / 2, (field.height() + 1) / 2), field.cell_m * 2};
    parallel_for(static_cast<std::size_t>(half.height()), [&](std::size_t row) {
        const int z = static_cast<int>(row);
        Grid<float> line(field.width(), 1);
        for (int x = 0; x < field.width(); ++x) {
            line[{x, 0}] = smoothed(z, field.height(), [&](int from) { return field.heights_m[{x, from}]; });
        }
        for (int x = 0; x < half.width(); ++x) {
            half.heights_m[{x, z}] = smoothed(x, field.width(), [&](int from) { return line[{from, 0}]; });
        }
    });
    return half;
}

Pyramid::Pyramid(const HeightField& ground) {
    constexpr std::size_t levels = 4;
    // The bands point at the copies, which must therefore never move.
    coarse_.reserve(levels);
    const HeightField* field = &ground;
    while (std::min(field->width(), field->height()) >= smallest_side_cells) {
        const PyramidLevel level{HeightSampler(ground), HeightSampler(*field), field == &ground ? 40 : 20};
        for (int row = 0; row < field->height(); row += band_rows) bands_.push_back({level, field, row});
        if (coarse_.size() + 1 == levels) break;
        field = &coarse_.emplace_back(halved(*field));
    }
}

std::vector<SeedPoint> Pyramid::seeds_in(std::size_t band) const {
    return find_seeds(*bands_[band].field, bands_[band].first_row, bands_[band].first_row + band_rows);
}

}  // namespace deadfall::scan
