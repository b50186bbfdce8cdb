#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "libgen/dungeon/walk/centre_lines.hpp"

namespace deadfall {

// Spreads from square to square along every step and link of the map. The map must outlive it.
class SquareFlood {
public:
    using Index = WalkMap::Index;

    // Whether the keys and levers that it comes to go onto its ring.
    enum class Collects : std::uint8_t { No, Yes };

    // Ignores furniture, and so reaches at least what the party can.
    SquareFlood(const WalkMap& map, KeyRing ring, Collects collects = Collects::Yes);
    // Keeps to clear lines, and so reaches at most that. It starts with no keys.
    explicit SquareFlood(const CentreLines& lines);

    // Each spreads as far as it can.
    void spread_from(Square open_square);
    void give_key(RingEntry entry);

    [[nodiscard]] bool reached(Index square) const { return (cells_[square] & (seen | waiting)) == seen; }
    [[nodiscard]] bool reached(Square square) const { return reached(map_->index_of(square)); }
    [[nodiscard]] const KeyRing& ring() const { return ring_; }
    // The squares met so far, nearest first, and of those the doors that are still locked.
    [[nodiscard]] std::span<const Index> met() const { return std::span(queue_).first(end_); }
    [[nodiscard]] const std::vector<Index>& locked_doors() const { return locked_doors_; }

private:
    static constexpr std::uint8_t all_arms = 0xf;
    static constexpr std::uint8_t seen = 1U << 6U;
    static constexpr std::uint8_t waiting = 1U << 7U;

    SquareFlood(const WalkMap& map, std::vector<std::uint8_t> flags, KeyRing ring, Collects collects);

    void meet(Index square);
    void run();
    bool visit_features(Index square);
    void take_key(RingEntry entry);
    [[nodiscard]] bool can_use(const WalkMap::LinkEnd& end) const;

    const WalkMap* map_;
    KeyRing ring_;
    Collects collects_;
    std::vector<std::uint8_t> cells_;
    std::vector<Index> queue_;
    std::size_t head_ = 0;
    std::size_t end_ = 0;
    std::vector<Index> locked_doors_;
};

}  // namespace deadfall
