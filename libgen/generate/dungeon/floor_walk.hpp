#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"

namespace deadfall {

// How far each square of one floor is from the way in, and which squares no lock divides. This counts whole
// squares and ignores furniture: it orders the generator's choices, and proves nothing.
class FloorWalk {
public:
    struct Tread {
        std::uint16_t steps = 0;
        std::uint16_t zone = rock;  // in the order that they are entered; a locked door has the zone before it
    };
    static constexpr std::uint16_t rock = 0xFFFF;
    static constexpr std::uint16_t unreached = 0xFFFE;

    FloorWalk(const Grid<Tile>& tiles, std::span<const Cell> entries, std::span<const Cell> locked_doors);

    [[nodiscard]] Tread at(Cell cell) const { return treads_[index_of(cell)]; }
    [[nodiscard]] int zones() const { return zones_; }
    // Whether `to` is at most `steps` from `from`, through any doors.
    [[nodiscard]] bool within(Cell from, Cell to, int steps);

private:
    static constexpr std::uint16_t locked = 0xFFFD;

    // There is a border of rock, so that no step needs a test of bounds.
    [[nodiscard]] std::uint32_t index_of(Cell cell) const {
        return static_cast<std::uint32_t>(cell.z + 1) * stride_ + static_cast<std::uint32_t>(cell.x + 1);
    }
    void flood(std::uint32_t from, int steps, std::vector<std::uint32_t>& doors);

    std::uint32_t stride_;
    int zones_ = 0;
    std::vector<Tread> treads_;
    std::vector<std::uint8_t> open_;  // within() clears what it has seen, and puts it back
    std::vector<std::uint32_t> queue_;
};

}  // namespace deadfall
