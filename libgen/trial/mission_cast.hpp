#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libgen/battlefield/match.hpp"
#include "libgen/sim/rockfall/playfield.hpp"

// What a mission means for its map's traps: who is whose enemy, who sets out from where and when, and the timers.
namespace deadfall {

// Troops that are on the map from the start, or a wave at one of its entry points.
struct Departure {
    int owner_id = human_owner;
    std::string name;  // "the player's start", "the wave at /ai_setups/0/waves/1"
    Vec2 from;
    std::optional<double> time_s;  // absent for a wave that waits for an earlier one to be cleared
    TroopClass moves_as;
    std::optional<Vec2> wave_target;  // set for a wave that has something to march on
    bool is_wave = false;
};

// A place that the mission sends the player to.
struct PlayerGoal {
    std::string name;  // "the stage at /stages/2"
    Destination place;
};

struct MissionCast {
    std::vector<Owner> owners;  // the player first
    std::vector<TimedRelease> timers;
    std::vector<Departure> departures;
    std::vector<PlayerGoal> goals;     // other than enemy barracks
    std::vector<Structure> buildings;  // the map's, and then the mission's
    std::vector<Vec2> convoy_route;

    // The first AI that is the player's enemy, who is taken to hold a trap that names no owner. Else nothing.
    [[nodiscard]] std::optional<int> likely_defender() const;
};

// The match must have a mission.
[[nodiscard]] MissionCast cast_of(const Match& match);

}  // namespace deadfall
