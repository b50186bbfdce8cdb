#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libgen/dungeon/play/play_rules.hpp"

// A play, and what stops it, in words that a designer can follow.
namespace deadfall {

class Proof;

// How a play is told. Each gives words such as those beside it.
struct PlayNames {
    std::function<std::string(KeyId)> key_place;      // "in the cell"
    std::function<std::string(LeverId)> lever_place;  // "in the winch room"
    std::function<std::string(PlayZoneId)> door;      // "the door at [4, 0, 2]", of a zone with locks or a door
    std::function<std::string(std::size_t)> drop;     // "the drop `pit`", by a link's index
};

struct ShutDoor {
    PlayZoneId zone;
    LockId lock;
};

// The first locked door on the way from the zones `in_reach` to one of `ends`, by the way with the fewest such doors.
// Its lock is one that `held` does not open. Nothing where no way leads there, whatever is opened.
[[nodiscard]] std::optional<ShutDoor> first_shut_door(const PlayRules& rules, const std::vector<bool>& in_reach,
                                                      const Inventory& held, std::span<const PlayZoneId> ends);
// Why a lock cannot be got through: "no `small` key is left for it".
[[nodiscard]] std::string shut_reason(const Lock& lock, std::span<const Key> keys, std::span<const Lever> levers);

struct StrandingWords {
    // "take `small` in the cell; spend it on the door at [4, 0, 2]; now the door at [9, 0, 2] can never be opened"
    std::string play;
    std::string help;
    std::optional<ShutDoor> shut;  // nothing where the party is cut off by the lack of a way
};

// `play` must strand the party.
[[nodiscard]] StrandingWords stranding_words(Proof& proof, const Play& play, const PlayNames& names);
// For a graph that strands, the words of a play with the fewest moves; for one that is unwinnable, what stops the
// party; and for one with too many states, that the proof is incomplete. Empty for a sound one.
[[nodiscard]] std::string failure_text(Proof& proof, const PlayNames& names);
// "the proof is incomplete: ..."
[[nodiscard]] std::string incomplete_proof_text();

}  // namespace deadfall
