#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <vector>

namespace deadfall {

// Column x and row z of a grid.
struct Cell {
    int x = 0;
    int z = 0;
    constexpr auto operator<=>(const Cell&) const = default;
};

constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.z + b.z}; }
constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.z - b.z}; }
constexpr Cell operator*(Cell a, int times) { return {a.x * times, a.z * times}; }

// Both go round from +x towards +z, so the opposite of a step is half the array further on.
inline constexpr std::array<Cell, 4> four_steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
inline constexpr std::array<Cell, 8> eight_steps{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

// Row-major values. Indexing is unchecked: ask contains() where a cell may lie outside.
template <typename T>
class Grid {
public:
    Grid() = default;
    Grid(int width, int height, const T& fill = T{})
        : width_(width),
          height_(height),
          values_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), fill) {}

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] bool contains(Cell cell) const {
        return cell.x >= 0 && cell.z >= 0 && cell.x < width_ && cell.z < height_;
    }
    [[nodiscard]] std::size_t index_of(Cell cell) const {
        return static_cast<std::size_t>(cell.z) * static_cast<std::size_t>(width_) + static_cast<std::size_t>(cell.x);
    }
    [[nodiscard]] Cell cell_at(std::size_t index) const {
        const auto width = static_cast<std::size_t>(width_);
        return {static_cast<int>(index % width), static_cast<int>(index / width)};
    }

    [[nodiscard]] T& operator[](Cell cell) { return values_[index_of(cell)]; }
    [[nodiscard]] const T& operator[](Cell cell) const { return values_[index_of(cell)]; }
    [[nodiscard]] T value_or(Cell cell, T outside) const { return contains(cell) ? (*this)[cell] : outside; }

    [[nodiscard]] std::vector<T>& values() { return values_; }
    [[nodiscard]] const std::vector<T>& values() const { return values_; }

    bool operator==(const Grid&) const = default;

private:
    int width_ = 0;
    int height_ = 0;
    std::vector<T> values_;
};

}  // namespace deadfall
