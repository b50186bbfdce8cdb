#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <string>
#include <vector>

#include "libgen/core/geometry.hpp"
#include "libgen/core/grid.hpp"

namespace deadfall {

// In the order that files give it. Floor 0 is the lowest.
struct Square {
    int x = 0;
    int floor = 0;
    int z = 0;
    constexpr auto operator<=>(const Square&) const = default;
};

// Stands in for a square that the reader could not use and has already reported.
inline constexpr Square nowhere{-(1 << 20), -(1 << 20), -(1 << 20)};

constexpr Square operator+(Square square, Cell step) { return {square.x + step.x, square.floor, square.z + step.z}; }
constexpr Square above(Square square) { return {square.x, square.floor + 1, square.z}; }
constexpr Square below(Square square) { return {square.x, square.floor - 1, square.z}; }
constexpr Cell cell_of(Square square) { return {square.x, square.z}; }
constexpr Square on_floor(Cell cell, int floor) { return {cell.x, floor, cell.z}; }
// Stands for a side of a square where there is none. The sides themselves are numbered as in four_steps.
inline constexpr std::size_t no_side = four_steps.size();
// The side of `from` that `to` lies beside, or `no_side`.
constexpr std::size_t side_towards(Square from, Square to) {
    std::size_t side = 0;
    while (side < no_side && from + four_steps[side] != to) ++side;
    return side;
}
// "[13, 0, 3]"
[[nodiscard]] std::string square_text(Square square);

// A level rectangle, in metres.
struct Footprint {
    Vec2 min;
    Vec2 max;
};

constexpr Footprint grown(Footprint box, double by_m) {
    return {box.min - Vec2{by_m, by_m}, box.max + Vec2{by_m, by_m}};
}
// The clear distance along each axis; negative by as much as they overlap.
constexpr Vec2 separation(Footprint a, Footprint b) {
    return {std::max(a.min.x - b.max.x, b.min.x - a.max.x), std::max(a.min.z - b.max.z, b.min.z - a.max.z)};
}
constexpr double squared_gap(Footprint a, Footprint b) {
    const Vec2 apart = separation(a, b);
    const Vec2 clear{std::max(apart.x, 0.0), std::max(apart.z, 0.0)};
    return dot(clear, clear);
}

// One value for each square of every floor. Indexing is unchecked: ask contains() where a square may lie outside.
template <typename T>
class SquareGrid {
public:
    SquareGrid() = default;
    SquareGrid(int width, int depth, int floors, T fill = T{})
        : width_(width), depth_(depth), floors_(floors), values_(index_of({0, floors, 0}), fill) {}

    [[nodiscard]] bool contains(Square at) const {
        return at.x >= 0 && at.z >= 0 && at.floor >= 0 && at.x < width_ && at.z < depth_ && at.floor < floors_;
    }
    [[nodiscard]] std::size_t index_of(Square at) const {
        const int index = (at.floor * depth_ + at.z) * width_ + at.x;
        return static_cast<std::size_t>(index);
    }
    [[nodiscard]] T& operator[](Square at) { return values_[index_of(at)]; }
    [[nodiscard]] const T& operator[](Square at) const { return values_[index_of(at)]; }
    [[nodiscard]] T value_or(Square at, T outside) const { return contains(at) ? (*this)[at] : outside; }

private:
    int width_ = 0;
    int depth_ = 0;
    int floors_ = 0;
    std::vector<T> values_;
};

}  // namespace deadfall
