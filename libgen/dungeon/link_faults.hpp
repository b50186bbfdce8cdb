#pragma once

#include <cstdint>
#include <vector>

#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/stairs.hpp"

// Which of a dungeon's ducts, stairs, drops and special doors cannot be built as they are given.
namespace deadfall {

enum class DropFault : std::uint8_t {
    None,
    Unread,         // the reader has reported it
    NotOnFloor,     // it is on rock, a door or the lift
    OverRock,       // or on the lowest floor
    OverBarredDoor  // it would put the party inside a door that is locked, or that opens from one side
};

enum class DoorFault : std::uint8_t {
    None,
    Unread,
    NotOnDoor,
    Repeated,       // an earlier entry has the same square
    FromNotBeside,  // `from` is not an open square beside it
    FromOverDrop    // nobody can step into it from there
};

// Each list is in the dungeon's order.
struct LinkFaults {
    std::vector<DuctFault> ducts;
    std::vector<StairsFault> stairs;
    std::vector<DropFault> drops;
    std::vector<DoorFault> doors;
};

[[nodiscard]] LinkFaults link_faults(const Dungeon& dungeon);

}  // namespace deadfall
