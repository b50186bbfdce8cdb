#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "libgen/battlefield/map.hpp"
#include "libgen/io/document.hpp"

// Puts a trap into a designer's map file, and leaves every other byte alone.
namespace deadfall {

// The first of the map's authored traps with this id, which is the one that scripts reach, or null.
[[nodiscard]] const Trap* trap_called(const BattlefieldMap& map, std::string_view id);

// The entry with this id that has a target but no release point yet, as if it were released at its target.
[[nodiscard]] std::optional<Trap> unstaged_trap_called(const BattlefieldMap& map, std::string_view id);

// `rockfall_N`, for the first N from the next place in the list that no trap has taken.
[[nodiscard]] std::string free_trap_id(const BattlefieldMap& map);

// Throws Error if adding a trap would lose a value, or would start a second list beside one whose key is misspelt.
void require_room_for_trap(const Document& document);

// The file with `trap` last in `rockfall_traps`. Throws Error as above, or if that would pass a limit.
[[nodiscard]] Document with_trap_added(const Document& document, const Trap& trap, const MapFrame& frame);

// The file with the entry of `before` changed only where `after` differs. Points keep the form they are written in.
// Throws Error if it would add a key beside a misspelling of it.
[[nodiscard]] Document with_trap_changed(Document document, const Trap& before, const Trap& after,
                                         const MapFrame& frame);

}  // namespace deadfall
