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
    static constexpr std::uint16_t unreached = 0xFFFF;
    struct Tread {
        std::uint16_t steps = unreached;
        std::uint16_t zone = unreached;  // in the order that they are entered; a locked door has the zone before it
    };

    FloorWalk(const Grid<Tile>& tiles, std::span<const Cell> entries, std::span<const Cell> locked_doors);

    [[nodiscard]] Tread at(Cell cell) const { return treads_[index_of(cell)]; }
    [[nodiscard]] int zones() const { return zones_; }

    // Begins a search from an open square, through any doors.
    void search_from(Cell from);
    // Whether `to` is at most `steps` from there. Within one search, `steps` must never fall.
    [[nodiscard]] bool finds(Cell to, int steps);

private:
    // There is a border of rock, so that no step needs a test of bounds.
    [[nodiscard]] std::uint32_t index_of(Cell cell) const {
        return static_cast<std::uint32_t>(cell.z + 1) * stride_ + static_cast<std::uint32_t>(cell.x + 1);
    }
    void begin_at(std::uint32_t square);
    void spread();
    void flood(std::uint32_t from, int steps);
    bool open_door(std::uint32_t door);

    std::uint32_t stride_;
    int zones_ = 0;
    std::vector<Tread> treads_;
    std::vector<std::uint8_t> open_;
    std::vector<std::uint8_t> unseen_;  // the open squares that are not in the queue
    std::vector<std::uint32_t> queue_;
    std::size_t head_ = 0;  // from here to the tail are the squares `steps_` away
    std::size_t tail_ = 0;
    int steps_ = 0;
};

}  // namespace deadfall
