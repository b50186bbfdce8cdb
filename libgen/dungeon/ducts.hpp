#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"

// What a duct is, and whether its path is one that can be built.
namespace deadfall {

[[nodiscard]] bool is_climbing(const Duct& duct);

// The foot of the duct's ceiling vent: an end on a room square with the duct straight above it.
[[nodiscard]] std::optional<Square> vent_of(const Dungeon& dungeon, const Duct& duct);
// Whether that is the first end of its path.
[[nodiscard]] bool starts_with_vent(const Dungeon& dungeon, const Duct& duct);

struct DuctFault {
    enum class Kind : std::uint8_t {
        None,
        Unread,          // the reader has reported it
        TooShort,        // no rock between its ends
        EndNotOpen,      // an end in rock or on a door
        Jump,            // a step that is not one square sideways or one floor up or down
        OffMap,          // outside the floors and the loft
        ThroughOpen,     // an open square between its ends
        Crossing,        // a square shared with `other`, which may be the duct itself
        EndNotSideways,  // an end that leaves downwards, or upwards from a corridor
        TwoVents
    };
    Kind kind = Kind::None;
    std::size_t step = 0;  // into the path
    DuctId other;

    [[nodiscard]] bool sound() const { return kind == Kind::None; }
};

// The first fault of each duct, in the dungeon's order. Of two ducts that cross, the later one is at fault.
[[nodiscard]] std::vector<DuctFault> duct_faults(const Dungeon& dungeon);

}  // namespace deadfall
