#pragma once

#include <span>
#include <vector>

#include "libgen/io/document.hpp"
#include "libgen/io/shape.hpp"
#include "libgen/sim/rockfall/state.hpp"
#include "libgen/terrain/ground.hpp"

// A rockfall run as JSON. Numbers are written in full, so that a resumed run is the same to the last bit.
namespace deadfall {

[[nodiscard]] const Shape& rockfall_snapshot_shape();

[[nodiscard]] Json snapshot_of(const Ground& ground, const RockfallSetup& setup, const RockfallState& state,
                               std::span<const Event> events);

struct SavedRun {
    RockfallState state;
    std::vector<Event> events;
};

// Throws Error unless the snapshot is sound, and was taken on this ground with this setup.
[[nodiscard]] SavedRun read_snapshot(const Document& snapshot, const Ground& ground, const RockfallSetup& setup);

}  // namespace deadfall
