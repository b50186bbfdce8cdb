#pragma once

#include <string>

#include "libgen/generate/dungeon/flow/flow.hpp"

// Each of these throws an Error that is led by `place`.
namespace deadfall {

// Links the rooms of role `lift`, and gives a floor to each room that has none: with as few stairs as the drops and the
// lift allow, or spread over all `floors` where that is not 0 and the flow says nothing of floors.
void settle_floors(Flow& flow, int floors, const std::string& place);

// A pattern's rooms have their floors already.
void check_pattern_floors(const Flow& flow, const std::string& place);

}  // namespace deadfall
