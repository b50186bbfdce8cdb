#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "libgen/generate/dungeon/stamp.hpp"

namespace deadfall {

// A box of squares on one floor, with both corners included.
struct SquareBox {
    int floor = 0;
    Cell min;
    Cell max;
};

// Which squares may still be dug, a bit for each. Whatever is dug takes the wall round it too, so that nothing
// touches anything else but through a door.
class RockMap {
public:
    RockMap(Cell size, int floors);

    [[nodiscard]] Cell size() const { return size_; }
    [[nodiscard]] int floors() const { return floors_; }
    // From now on, only the squares from `min` to `max` may be dug. At first that is all but the outermost.
    void confine(Cell min, Cell max);

    [[nodiscard]] bool is_free(Square at) const {
        return is_within(cell_of(at), cell_of(at)) && (taken_[word_of(at)] >> (at.x & (word_bits - 1)) & 1U) == 0;
    }
    [[nodiscard]] bool is_free(SquareBox box) const;
    [[nodiscard]] bool fits(const Stamp& stamp, Square corner) const;

    void take(SquareBox box);
    void take(const Stamp& stamp, Square corner);

    [[nodiscard]] std::size_t mark() const { return changes_.size(); }
    // Gives back all that was taken since the mark.
    void undo(std::size_t mark);

private:
    static constexpr int word_bits = 64;

    // Words of taken_ whose earlier values are the last of saved_.
    struct SavedWords {
        std::size_t first;
        std::size_t count;
    };

    [[nodiscard]] bool is_within(Cell min, Cell max) const {
        return min.x >= min_.x && min.z >= min_.z && max.x <= max_.x && max.z <= max_.z;
    }
    [[nodiscard]] std::size_t word_of(Square at) const {
        const int word = (at.floor * strips_ + at.x / word_bits) * size_.z + at.z;
        return static_cast<std::size_t>(word);
    }
    [[nodiscard]] std::uint64_t taken_from(std::size_t word, int x) const;
    template <typename RowBits>
    void take_rows(Square corner, Cell size, RowBits row_bits);

    Cell size_;
    int floors_;
    int strips_;
    Cell min_;
    Cell max_;
    std::vector<std::uint64_t> taken_;  // each floor in strips one word wide, with a spare strip at the end
    std::vector<std::uint64_t> saved_;
    std::vector<SavedWords> changes_;
};

}  // namespace deadfall
