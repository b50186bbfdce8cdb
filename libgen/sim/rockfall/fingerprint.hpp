#pragma once

#include <string>

#include "libgen/sim/rockfall/playfield.hpp"

// Hashes of all that a run depends on, by which a snapshot of another run is refused. Saved snapshots hold them, so
// what goes into each must not change.
namespace deadfall {

// Of the heights, the walkable terrain and the setup.
[[nodiscard]] std::string fingerprint_of(const Ground& ground, const RockfallSetup& setup);

// Of what that leaves out: the boulders' figures, the decks, and what stands in troops' way.
[[nodiscard]] std::string field_fingerprint_of(const Playfield& field, const RockfallSetup& setup);

}  // namespace deadfall
