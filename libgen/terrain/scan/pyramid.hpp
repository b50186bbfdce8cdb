#pragma once

#include <vector>

#include "libgen/terrain/scan/height_sampler.hpp"
#include "libgen/terrain/scan/seeds.hpp"

namespace deadfall::scan {

inline constexpr int smallest_side_cells = 8;

// The same ground, smoothed, in cells twice the size and with the same centre.
[[nodiscard]] HeightField halved(const HeightField& field);

// Climbs are read from the ground as it is, and flanks from a copy that may be coarser, which finds wide ramps with
// soft edges and sees past small creases.
struct PyramidLevel {
    HeightSampler ground;
    HeightSampler smooth;
    int reach_cells = 0;  // of `smooth`: how far to each side a flank is looked for

    [[nodiscard]] bool is_finest() const { return smooth.cell_m() == ground.cell_m(); }
};

// A height field and its halved copies, cut into bands of rows that can be searched at the same time.
class Pyramid {
public:
    // `ground` must outlive the pyramid.
    explicit Pyramid(const HeightField& ground);
    Pyramid(const Pyramid&) = delete;
    Pyramid& operator=(const Pyramid&) = delete;
    ~Pyramid() = default;

    [[nodiscard]] std::size_t band_count() const { return bands_.size(); }
    [[nodiscard]] const PyramidLevel& level_of(std::size_t band) const { return bands_[band].level; }
    [[nodiscard]] std::vector<SeedPoint> seeds_in(std::size_t band) const;

private:
    struct RowRange {
        PyramidLevel level;
        const HeightField* field = nullptr;
        int first_row = 0;
    };

    std::vector<HeightField> coarse_;
    std::vector<RowRange> bands_;
};

}  // namespace deadfall::scan
