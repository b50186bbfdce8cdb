#pragma once

#include <cstdint>
#include <vector>

#include "libgen/dungeon/walk/walk_map.hpp"

namespace deadfall {

// Which of the lines between the centres of neighbouring squares the party can walk along, clear of furniture. Each
// square has four arms, from its centre to the middles of its sides. The map must outlive it.
class CentreLines {
public:
    using Index = WalkMap::Index;

    explicit CentreLines(const WalkMap& map);

    [[nodiscard]] const WalkMap& map() const { return *map_; }
    // The map's flags, with a low bit set for each arm that is blocked.
    [[nodiscard]] const std::vector<std::uint8_t>& flags() const { return flags_; }
    [[nodiscard]] bool arm_clear(Index square, std::size_t side) const { return (flags_[square] & (1U << side)) == 0; }
    // Both the square's arm and its neighbour's.
    [[nodiscard]] bool line_clear(Index square, std::size_t side) const {
        return arm_clear(square, side) && arm_clear(square + map_->steps()[side], side ^ 2U);
    }

private:
    unsigned block_arms(Footprint box, Square square);

    const WalkMap* map_;
    std::vector<std::uint8_t> flags_;
};

}  // namespace deadfall
