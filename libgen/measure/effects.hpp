#pragma once

#include <string>
#include <vector>

#include "libgen/io/json.hpp"

// What a change did to how a map plays.
namespace deadfall {

struct Battlefield;
struct Dungeon;

struct Effect {
    std::string metric;  // as `stats` or `simulate` names it
    Json subject;        // a trap's id or a seat's player_id; null for the whole map
    Json old_value;      // null where the map has no such figure, as for a trap that is new
    Json new_value;
    std::string text;  // "trap `narrows`: the column's loss went from 47% to 11%"
};

// Only the figures that differ: those of traps first, then of seats, then of the whole map.
[[nodiscard]] std::vector<Effect> effects_between(const Dungeon& old_map, const Dungeon& new_map);
[[nodiscard]] std::vector<Effect> effects_between(const Battlefield& old_map, const Battlefield& new_map);

}  // namespace deadfall
