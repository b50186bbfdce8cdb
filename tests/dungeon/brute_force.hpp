#pragma once

#include <vector>

#include "libgen/dungeon/dungeon.hpp"

// A judge for the walker that shares none of its geometry: one floor, sampled on a fine lattice.
namespace deadfall::test {

// From a point to the nearest rock or furniture on its floor.
double clearance_m(const Dungeon& dungeon, int floor, Vec2 point);

class Lattice {
public:
    static constexpr double pitch_m = 0.025;

    explicit Lattice(const Dungeon& dungeon);

    // Clearance changes by no more than the distance moved, so these two are proofs. Between them is a band of
    // about 6 cm of width in which the lattice cannot tell.
    [[nodiscard]] bool surely_passes(double width_m) const { return joins(width_m / 2 + pitch_m * 0.5, 4); }
    [[nodiscard]] bool surely_stuck(double width_m) const { return !joins(width_m / 2 - pitch_m * 0.71, 8); }

private:
    [[nodiscard]] bool joins(double least_clearance_m, int neighbours) const;

    int columns_;
    std::vector<double> clearances_m_;
    int start_;
    int goal_;
};

}  // namespace deadfall::test
