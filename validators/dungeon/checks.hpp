#pragma once

#include <vector>

#include "libgen/dungeon/rooms.hpp"
#include "validators/rule.hpp"

namespace deadfall {

// Every design rule. What the reader could not load is passed over.
void check_dungeon(const Dungeon& dungeon, Diagnostics& out, const RulesOff& off = {});
// The same, for a caller that has found the rooms already.
void check_dungeon(const Dungeon& dungeon, const Rooms& rooms, Diagnostics& out, const RulesOff& off = {});

// These, and the rules that only the dungeon reader raises.
[[nodiscard]] std::vector<const Rule*> dungeon_rules();

}  // namespace deadfall
