#include "libgen/generate/dungeon/floor_walk.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace deadfall {
namespace {

// Compilers turn a loop of this fixed length into one vector instruction.
constexpr std::size_t block_squares = 16;

}  // namespace

FloorWalk::FloorWalk(const Grid<Tile>& tiles, std::span<const Cell> entries, std::span<const Cell> locked_doors)
    : stride_(static_cast<std::uint32_t>(tiles.width()) + 2),
      treads_(std::size_t{stride_} * (static_cast<std::size_t>(tiles.height()) + 2)),
      open_((treads_.size() / block_squares + 1) * block_squares, static_cast<std::uint8_t>(Tile::Rock)),
      queue_(treads_.size()) {
    for (int z = 0; z < tiles.height(); ++z) {
        std::memcpy(&open_[index_of({0, z})], &tiles[{0, z}], static_cast<std::size_t>(tiles.width()));
    }
    for (std::uint8_t *block = open_.data(), *end = block + open_.size(); block != end; block += block_squares) {
        for (std::size_t nth = 0; nth < block_squares; ++nth)
            block[nth] = is_open(static_cast<Tile>(block[nth])) ? 1 : 0;
    }
    unseen_ = open_;
    std::vector<std::uint32_t> shut;
    for (const Cell door : locked_doors) {
        if (std::exchange(unseen_[index_of(door)], 0) != 0) shut.push_back(index_of(door));
    }
    for (const Cell entry : entries) flood(index_of(entry), 0);
    for (std::size_t before = 0; std::exchange(before, shut.size()) != shut.size();) {
        std::vector<std::uint32_t> still_shut;
        for (const std::uint32_t door : shut) {
            if (!open_door(door)) still_shut.push_back(door);
        }
        shut = std::move(still_shut);
    }
    unseen_ = open_;
    tail_ = 0;
}

void FloorWalk::begin_at(std::uint32_t square) {
    unseen_[square] = 0;
    queue_[0] = square;
    head_ = 0;
    tail_ = 1;
    steps_ = 0;
}

void FloorWalk::spread() {
    std::uint8_t* const unseen = unseen_.data();
    std::uint32_t* const queue = queue_.data();
    const std::size_t stride = stride_;
    std::size_t tail = tail_;
    for (const std::uint32_t here : std::span(queue + head_, tail_ - head_)) {
        // Written without a branch, since which squares are new cannot be foreseen.
        const auto visit = [&](std::size_t beside) {
            queue[tail] = static_cast<std::uint32_t>(beside);
            tail += std::exchange(unseen[beside], 0);
        };
        visit(here + std::size_t{1});
        visit(here - std::size_t{1});
        visit(here + stride);
        visit(here - stride);
    }
    head_ = std::exchange(tail_, tail);
    ++steps_;
}

void FloorWalk::flood(std::uint32_t from, int steps) {
    if (unseen_[from] == 0 || zones_ == unreached) return;
    const auto zone = static_cast<std::uint16_t>(zones_++);
    for (begin_at(from); head_ != tail_; spread()) {
        const Tread tread{static_cast<std::uint16_t>(std::min(steps + steps_, unreached - 1)), zone};
        for (const std::uint32_t square : std::span(&queue_[head_], tail_ - head_)) treads_[square] = tread;
    }
}

// Goes on past the door, if the walk has come to it.
bool FloorWalk::open_door(std::uint32_t door) {
    const std::array<std::uint32_t, 4> beside{door + 1, door + stride_, door - 1, door - stride_};
    Tread nearest;
    for (const std::uint32_t square : beside) {
        if (treads_[square].steps < nearest.steps) nearest = treads_[square];
    }
    if (nearest.zone == unreached) return false;
    treads_[door] = {static_cast<std::uint16_t>(std::min(nearest.steps + 1, unreached - 1)), nearest.zone};
    for (const std::uint32_t square : beside) flood(square, nearest.steps + 2);
    return true;
}

void FloorWalk::search_from(Cell from) {
    for (const std::uint32_t square : std::span(queue_).first(tail_)) unseen_[square] = 1;
    begin_at(index_of(from));
}

bool FloorWalk::finds(Cell to, int steps) {
    const std::uint32_t target = index_of(to);
    while (steps_ < steps && unseen_[target] != 0 && head_ != tail_) spread();
    return unseen_[target] == 0;
}

}  // namespace deadfall
