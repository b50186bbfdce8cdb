#pragma once

#include <vector>

#include "libgen/terrain/height_field.hpp"

namespace deadfall::compose {

// How what is laid out for the first seat is repeated for the others: by turns about the centre, or for four seats
// on an oblong map by mirrors. Seats follow each other round the map from +x towards +z.
class Symmetry {
public:
    Symmetry(int seats, const GridFrame& frame);

    [[nodiscard]] int seats() const { return seats_; }
    [[nodiscard]] bool mirrored() const { return mirrored_; }
    // Points and directions alike.
    [[nodiscard]] Vec2 image(Vec2 first, int seat) const;
    [[nodiscard]] std::vector<Vec2> image(std::vector<Vec2> first, int seat) const;
    // How far one can go from the centre in that direction, with every image `margin_m` inside the map.
    [[nodiscard]] double reach_m(Vec2 direction, double margin_m) const;

private:
    int seats_;
    Vec2 half_m_;
    bool mirrored_;
};

}  // namespace deadfall::compose
