#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libgen/io/json.hpp"

// A mission file of Standard of Iron, as far as it bears on its map and that map's traps.
namespace deadfall {

struct Shape;

// `player_setup`. The entries of `ai_setups` follow it in order.
inline constexpr int human_owner = 1;

struct MissionOwner {
    std::string pointer;
    int owner_id = human_owner;
    int team_id = 0;  // equal teams above 0 are allies; everyone else is an enemy
    bool is_ai = false;
};

// A `rockfall` action.
struct TrapRelease {
    std::string pointer;           // to the action
    std::string trap_id;           // trimmed; empty if the action names none
    std::optional<double> time_s;  // absent if the game skips the event, so that it never fires
};

struct Mission {
    Json source;  // the whole file
    std::string title;
    std::string map_path;              // as written
    std::vector<MissionOwner> owners;  // the human first, always
    std::vector<TrapRelease> releases;
    bool skips_events = false;  // whether the game skips any event or action

    // Null for an owner that the mission does not set up.
    [[nodiscard]] const MissionOwner* owner(int owner_id) const;
};

// Never fails, as the game's loader does not: faults are for the lint to tell.
[[nodiscard]] Mission read_mission(Json root);

// The table of the file's fields.
[[nodiscard]] const Shape& mission_shape();

}  // namespace deadfall
