#pragma once

#include <vector>

#include "libgen/core/rng.hpp"
#include "libgen/generate/dungeon/flow/flow.hpp"

// The first half of the layout engine: which way each room lies from the others, settled on a coarse lattice with one
// room to a cell, before any room has a size.
namespace deadfall {

struct SketchedRoom {
    FlowRoomId room;
    Cell cell;
};

struct Sketch {
    std::vector<SketchedRoom> rooms;  // in the order to dig them: each but the first has a link to one before it
    int crossings = 0;                // of a link with another link or a room, on one floor
    int strain = 0;                   // the cells by which its links are longer than one, in all
    int cost = 0;                     // of long links, crossings and sprawl: for choosing among sketches of one flow
};

struct SketchWish {
    FlowRoomId first;               // at cell (0, 0)
    int beam_width = 1;             // more finds a better sketch, in proportionally more time
    Cell most_cells{512, 512};      // the box that it should fit in
    std::size_t early_branch = 0;   // a branch of so few rooms is placed as it is come to, and not after the cycles
    bool leaves_ends_open = false;  // the start and the goal keep a side free, for links to come
};

// Every room must have its floor, and the links must join them all.
[[nodiscard]] Sketch sketch_flow(const Flow& flow, const SketchWish& wish, Rng& rng);

}  // namespace deadfall
