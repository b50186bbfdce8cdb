#pragma once

#include <string>

#include "libgen/generate/dungeon/flow/flow.hpp"

// Puts a flow to the same search of every order of play that the lint puts a dungeon to.
namespace deadfall {

// Throws Error, led by `place` and with the play that shows it, unless the flow is sound and each room can be reached.
// Marks as optional the locks that the flow leads round. With no goal, the party must always be able to come back to
// the start.
void prove_flow(Flow& flow, const std::string& place);

// Whether the flow is sound, each room can be reached, the goal needs no secret door, and no lock can be walked round
// but those marked optional.
[[nodiscard]] bool is_sound(const Flow& flow);

}  // namespace deadfall
