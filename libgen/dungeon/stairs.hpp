#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"

// The shape of a flight of stairs, and whether it is one that can be built.
namespace deadfall {

inline constexpr int steepest_stairs_degrees = 40;

// The fewest squares between a flight's ends that keep it from being too steep: two at the default sizes.
[[nodiscard]] int least_flight_squares(double square_m, double storey_m);

// The side of `from` that the flight rises from. It is `no_side` unless `to` is in line with it, one floor up.
[[nodiscard]] std::size_t rising_side(const Stairs& stairs);
// The cells between its ends, from the foot up. The flight takes each on both of its floors.
[[nodiscard]] std::vector<Cell> flight_cells(const Stairs& stairs);

struct StairsFault {
    enum class Kind : std::uint8_t {
        None,
        Unread,       // the reader has reported it
        EndInRock,    // `at` is that end
        NotOneUp,     // `to` is not one floor above `from`
        NotInLine,    // its ends differ in both x and z, or in neither
        ThroughOpen,  // `at` is an open square between its ends
        TooSteep,
        SharedWithStairs,  // `at` belongs to the earlier flight `other` too
        SharedWithDuct     // the duct `other` runs through `at`
    };
    Kind kind = Kind::None;
    Square at;
    std::size_t other = 0;

    [[nodiscard]] bool sound() const { return kind == Kind::None; }
};

// The first fault of each flight, in the dungeon's order.
[[nodiscard]] std::vector<StairsFault> stairs_faults(const Dungeon& dungeon);

}  // namespace deadfall
