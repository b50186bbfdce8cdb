#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "libgen/dungeon/walk/walk_map.hpp"

// Counts whole squares on the map, through any lock and past any furniture. It orders choices, and proves nothing.
namespace deadfall {

// How many steps each square is from one square. A link is one step. It searches no further than it is asked to, and
// a new search costs only as much as the last one met. The map must outlive it.
class SquareSteps {
public:
    static constexpr std::uint32_t unreached = std::numeric_limits<std::uint32_t>::max();

    SquareSteps(const WalkMap& map, Square from);

    void search_from(Square from);
    // `unreached` if there is no way of at most `most_steps`.
    [[nodiscard]] std::uint32_t to(Square square, std::uint32_t most_steps = unreached);

private:
    const WalkMap* map_;
    std::vector<std::uint32_t> steps_;
    std::vector<WalkMap::Index> queue_;
    std::size_t head_ = 0;
};

// The places in `squares`, in the order that a depth-first walk from the start meets them; then those that it does
// not. Visiting them in this order takes no more steps than twice the number of open squares.
[[nodiscard]] std::vector<std::size_t> depth_first_order(const WalkMap& map, std::span<const Square> squares);

}  // namespace deadfall
