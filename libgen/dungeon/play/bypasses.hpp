#pragma once

#include <span>
#include <vector>

#include "libgen/dungeon/play/play_rules.hpp"

// Ways round locked doors.
namespace deadfall {

struct DuctBypass {
    DuctId duct;
    LockId lock;
};

// The ducts that lead round a locked door which nothing else does, unless its lock is `optional`.
[[nodiscard]] std::vector<DuctBypass> duct_bypasses(const PlayRules& rules);

// The locks, `optional` ones too, that the party can get to both sides of with no key of that id, or with that lever
// never thrown. It uses no secret door, and none of the ducts in `known`.
[[nodiscard]] std::vector<LockId> bypassed_locks(const PlayRules& rules, std::span<const DuctBypass> known);
[[nodiscard]] std::vector<LockId> bypassed_locks(const PlayGraph& graph);

}  // namespace deadfall
