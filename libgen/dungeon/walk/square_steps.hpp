#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "libgen/dungeon/walk/walk_map.hpp"

// Counts whole squares on the map, through any lock and past any furniture. It orders choices, and proves nothing.
namespace deadfall {

// How many steps each square is from the nearest of some sources. A link counts for its length. It searches no further
// than it is asked to, and a new search costs only as much as the last one met. The map must outlive it.
class SquareSteps {
public:
    using Index = WalkMap::Index;
    static constexpr std::uint32_t unreached = std::numeric_limits<std::uint32_t>::max();
    enum class Gait : std::uint8_t {
        Straight,  // along x and z, and by every link
        NoDucts,
        // Every second step may also be a diagonal one. That counts a way within 12% of its length, where straight
        // steps count up to 41% over.
        CutsCorners
    };

    explicit SquareSteps(const WalkMap& map);

    // Begins a new search, with no source.
    void clear(Gait gait = Gait::Straight);
    // Keeps the search out of a square that it has not come to.
    void shut(Index square);
    // Nothing happens if the square is rock, shut or reached. Steps are true only if all sources come before any
    // question.
    void add_source(Index square, std::uint32_t name = 0);

    // `unreached` if there is no way of at most `most_steps`.
    [[nodiscard]] std::uint32_t to(Index square, std::uint32_t most_steps = unreached);
    // Reaches all that can be.
    void finish() { static_cast<void>(to(0)); }
    // These two are for a square that has been reached: its source's name, and the squares from there to it, with no
    // diagonal step.
    [[nodiscard]] std::uint32_t source_of(Index square) const { return queue_[places_[square]].source; }
    [[nodiscard]] std::vector<Index> way_to(Index square) const;

private:
    // What places_ holds for a square that is not in the queue: one to step onto, one that only a link enters, and
    // rock.
    static constexpr std::uint32_t open_place = unreached;
    static constexpr std::uint32_t linked_place = unreached - 1;
    static constexpr std::uint32_t no_place = unreached - 2;

    struct Arrival {
        std::uint32_t steps;
        Index square;
        std::uint32_t before;  // its place in the queue; a source's is its own
        std::uint32_t source;
        auto operator<=>(const Arrival&) const = default;
    };

    [[nodiscard]] std::uint32_t first_place(Index square) const;
    // Whether a diagonal step may pass over that square.
    [[nodiscard]] bool is_plain(Index square) const {
        return map_->flags()[square] == WalkMap::open && places_[square] != no_place;
    }
    void push(Arrival visit);
    void cut_corners(std::uint32_t place);
    void follow_links(std::uint32_t place);

    const WalkMap* map_;
    Gait gait_ = Gait::Straight;
    std::vector<std::uint32_t> places_;  // by square: where it is in the queue
    std::unique_ptr<Arrival[]> queue_;
    std::vector<Arrival> on_links_;  // a heap of the visits that links will make, the soonest on top
    std::vector<Index> shut_;
    std::uint32_t head_ = 0;
    std::uint32_t tail_ = 0;
};

// The places in `squares`, in the order that a depth-first walk from the start meets them; then those that it does
// not. Visiting them in this order takes no more steps than twice the number of open squares.
[[nodiscard]] std::vector<std::size_t> depth_first_order(const WalkMap& map, std::span<const Square> squares);

}  // namespace deadfall
