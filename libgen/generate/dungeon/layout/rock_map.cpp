#include "libgen/generate/dungeon/layout/rock_map.hpp"

#include <algorithm>

namespace deadfall {
namespace {

constexpr std::uint64_t lowest_bits(int count) { return (std::uint64_t{1} << count) - 1; }

}  // namespace

RockMap::RockMap(Cell size, int floors)
    : size_(size),
      floors_(floors),
      strips_(size.x / word_bits + 2),
      min_{1, 1},
      max_(size - Cell{2, 2}),
      taken_(word_of({0, floors, 0})) {
    saved_.reserve(1024);
    changes_.reserve(128);
}

void RockMap::confine(Cell min, Cell max) {
    min_ = min;
    max_ = max;
}

// The row of `word`, from column x on.
inline std::uint64_t RockMap::taken_from(std::size_t word, int x) const {
    const int shift = x & (word_bits - 1);
    return taken_[word] >> shift | (taken_[word + static_cast<std::size_t>(size_.z)] << 1) << (word_bits - 1 - shift);
}

template <typename RowBits>
void RockMap::take_rows(Square corner, Cell size, RowBits row_bits) {
    const auto rows = static_cast<std::size_t>(size.z);
    const auto take_strip = [&](std::size_t first, auto shifted) {
        std::uint64_t* const words = &taken_[first];
        changes_.push_back({first, rows});
        saved_.insert(saved_.end(), words, words + rows);
        for (std::size_t row = 0; row < rows; ++row) words[row] |= shifted(row_bits(row));
    };
    const int shift = corner.x & (word_bits - 1);
    take_strip(word_of(corner), [shift](std::uint64_t bits) { return bits << shift; });
    if (shift + size.x <= word_bits) return;
    take_strip(word_of(corner + Cell{word_bits, 0}),
               [shift](std::uint64_t bits) { return bits >> (word_bits - shift); });
}

bool RockMap::is_free(SquareBox box) const {
    if (!is_within(box.min, box.max)) return false;
    for (int x = box.min.x; x <= box.max.x; x += widest_stamp_squares) {
        std::uint64_t found = 0;
        std::size_t word = word_of({x, box.floor, box.min.z});
        for (int z = box.min.z; z <= box.max.z; ++z) found |= taken_from(word++, x);
        if ((found & lowest_bits(std::min(widest_stamp_squares, box.max.x - x + 1))) != 0) return false;
    }
    return true;
}

bool RockMap::fits(const Stamp& stamp, Square corner) const {
    if (!is_within(cell_of(corner), cell_of(corner) + Cell{stamp.outline.width - 1, stamp.outline.depth - 1}))
        return false;
    std::size_t word = word_of(corner);
    for (const std::uint64_t row : stamp.rows) {
        if ((taken_from(word++, corner.x) & row) != 0) return false;
    }
    return true;
}

void RockMap::take(SquareBox box) {
    for (int x = box.min.x; x <= box.max.x; x += widest_stamp_squares) {
        const Cell size{std::min(widest_stamp_squares, box.max.x - x + 1) + 2, box.max.z - box.min.z + 3};
        take_rows({x - 1, box.floor, box.min.z - 1}, size, [bits = lowest_bits(size.x)](std::size_t) { return bits; });
    }
}

void RockMap::take(const Stamp& stamp, Square corner) {
    take_rows(corner + Cell{-1, -1}, {stamp.outline.width + 2, stamp.outline.depth + 2},
              [halo = stamp.halo.data()](std::size_t row) { return halo[row]; });
}

void RockMap::undo(std::size_t mark) {
    for (; changes_.size() > mark; changes_.pop_back()) {
        const auto [first, count] = changes_.back();
        std::copy_n(&saved_[saved_.size() - count], count, &taken_[first]);
        saved_.resize(saved_.size() - count);
    }
}

}  // namespace deadfall
