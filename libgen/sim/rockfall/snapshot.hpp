#pragma once

#include <span>
#include <vector>

#include "libgen/io/document.hpp"
#include "libgen/io/shape.hpp"
#include "libgen/sim/rockfall/playfield.hpp"
#include "libgen/sim/rockfall/state.hpp"

// A rockfall run as JSON. Numbers are written in full, so that a resumed run is the same to the last bit.
namespace deadfall {

[[nodiscard]] const Shape& rockfall_snapshot_shape();

[[nodiscard]] Json snapshot_of(const Playfield& field, const RockfallSetup& setup, const RockfallState& state,
                               std::span<const Event> events);

struct SavedRun {
    RockfallState state;
    std::vector<Event> events;
};

// Whether the snapshot has no `field` key and does not fit. Those of the first release have none, and their one
// fingerprint cannot tell a changed map from the change in our model of the ground. They are resumed, with traps
// matched by id.
[[nodiscard]] bool is_taken_on_trust(const Document& snapshot, const Playfield& field, const RockfallSetup& setup);

// Throws Error unless the snapshot is sound, and was taken on this field with this setup or is taken on trust.
[[nodiscard]] SavedRun read_snapshot(const Document& snapshot, const Playfield& field, const RockfallSetup& setup);

}  // namespace deadfall
