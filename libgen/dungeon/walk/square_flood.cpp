#include "libgen/dungeon/walk/square_flood.hpp"

namespace deadfall {

SquareFlood::SquareFlood(const WalkMap& map, KeyRing ring, Collects collects)
    : SquareFlood(map, map.flags(), std::move(ring), collects) {}

SquareFlood::SquareFlood(const CentreLines& lines)
    : SquareFlood(lines.map(), lines.flags(), lines.map().no_keys(), Collects::Yes) {}

// A door is queued again when it opens, and run() writes one place past the end.
SquareFlood::SquareFlood(const WalkMap& map, std::vector<std::uint8_t> flags, KeyRing ring, Collects collects)
    : map_(&map),
      ring_(std::move(ring)),
      collects_(collects),
      cells_(std::move(flags)),
      queue_(map.open_count() + map.features().size() + 1) {}

void SquareFlood::spread_from(Square open_square) {
    meet(map_->index_of(open_square));
    run();
}

void SquareFlood::give_key(RingEntry entry) {
    take_key(entry);
    run();
}

void SquareFlood::meet(Index square) {
    if ((cells_[square] & seen) != 0 || (cells_[square] & all_arms) == all_arms) return;
    cells_[square] |= seen;
    queue_[end_++] = square;
}

// This loop is most of the cost of checking a sound dungeon. Whether a neighbour is new cannot be foreseen, so
// it is always written to the queue, and the end moves on only if it is.
void SquareFlood::run() {
    const std::array<Index, 4> steps = map_->steps();
    std::uint8_t* cells = cells_.data();
    Index* queue = queue_.data();
    std::size_t head = head_;
    std::size_t end = end_;
    while (head < end) {
        const Index square = queue[head++];
        const unsigned here = cells[square];
        if ((here & WalkMap::featured) != 0) {
            end_ = end;
            const bool passed = visit_features(square);
            end = end_;
            if (!passed) continue;
        }
        const auto step = [&](unsigned side) {
            const Index next = square + steps[side];
            const unsigned there = cells[next];
            const unsigned state = (there & (WalkMap::open | seen | 1U << (side ^ 2U))) | (here & 1U << side);
            const unsigned fresh = state == WalkMap::open ? 1U : 0U;
            cells[next] = static_cast<std::uint8_t>(there | fresh * seen);
            queue[end] = next;
            end += fresh;
        };
        step(0);
        step(1);
        step(2);
        step(3);
    }
    head_ = head;
    end_ = end;
}

// Gives whether the flood steps on from the square.
bool SquareFlood::visit_features(Index square) {
    if (map_->barring(square, ring_) != nullptr) {
        cells_[square] |= waiting;
        locked_doors_.push_back(square);
        return false;
    }
    for (const WalkMap::Feature& feature : map_->features(square)) {
        const bool is_opener =
            feature.kind == WalkMap::Feature::Kind::Key || feature.kind == WalkMap::Feature::Kind::Lever;
        if (is_opener && collects_ == Collects::Yes) take_key(feature.entry);
    }
    // The back of a shortcut leads only to a square that has been met already.
    map_->for_each_link(square, Direction::Forwards, [&](const WalkMap::Link& link) {
        if (!link.wrong_side && can_use(link.from) && can_use(link.to)) meet(map_->index_of(link.to.at));
    });
    return !map_->is_drop(square);
}

void SquareFlood::take_key(RingEntry entry) {
    if (ring_[entry.index()]) return;
    ring_[entry.index()] = true;
    std::size_t still_locked = 0;
    for (const Index door : locked_doors_) {
        if (map_->barring(door, ring_) != nullptr) {
            locked_doors_[still_locked++] = door;
        } else {
            cells_[door] &= static_cast<std::uint8_t>(~waiting);
            queue_[end_++] = door;
        }
    }
    locked_doors_.resize(still_locked);
}

bool SquareFlood::can_use(const WalkMap::LinkEnd& end) const {
    return end.side == no_side || (cells_[map_->index_of(end.at)] & 1U << end.side) == 0;
}

}  // namespace deadfall
