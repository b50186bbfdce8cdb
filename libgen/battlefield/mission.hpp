#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/battlefield/conditions.hpp"
#include "libgen/io/json.hpp"

// A mission file of Standard of Iron as the game understands it, with the entries that the game drops left out. Its
// points are as written, since they mean nothing without the map.
namespace deadfall {

// `player_setup`. The entries of `ai_setups` follow it in order.
inline constexpr int human_owner = 1;
// What the game makes of a missing or unknown nation.
inline constexpr std::string_view default_nation = "roman_republic";

// A place that a mission gives.
struct MissionPoint {
    std::string pointer;
    MapPoint at;
    bool misread = false;  // it is missing or is no {x, z}, so that the game reads 0 for one or both
};

// An entry of `starting_units`, or of a wave's `composition`.
struct MissionTroops {
    std::string pointer;
    const UnitType* kind = nullptr;
    int count = 1;
    MissionPoint position;  // in a wave, the entry point that falls to them
};

struct MissionBuilding {
    std::string pointer;
    const StructureType* kind = nullptr;
    MissionPoint position;
};

struct Wave {
    std::string pointer;
    double timing_s = 0;
    bool after_previous = false;  // it comes once its owner's previous wave is cleared, whatever its timing
    std::optional<int> phase;
    std::string archetype;  // adds troops of the game's choosing; empty for none
    std::string checkpoint;
    std::vector<MissionPoint> entry_points;  // at least one
    std::vector<MissionTroops> troops;
};

struct MissionOwner {
    std::string pointer;
    int owner_id = human_owner;
    int team_id = 0;  // equal teams above 0 are allies; everyone else is an enemy
    bool is_ai = false;
    std::string nation;
    std::vector<MissionTroops> troops;
    std::vector<MissionBuilding> buildings;
    std::vector<Wave> waves;
};

// A `rockfall` action.
struct TrapRelease {
    std::string pointer;           // to the action
    std::string trap_id;           // trimmed; empty if the action names none
    std::optional<double> time_s;  // absent if the game skips the event, so that it never fires
};

struct ConvoyPoint {
    MissionPoint position;
    std::string id;  // empty unless it is a checkpoint
};

struct Convoy {
    std::size_t wagons = 0;
    double speed_m_s = 0;
    std::vector<ConvoyPoint> route;
    std::vector<Wave> reinforcements;  // the player's
};

struct Mission {
    Json source;  // the whole file
    std::shared_ptr<const Game> game;
    std::string title;
    std::string map_path;              // as written
    std::vector<MissionOwner> owners;  // the human first, always
    std::vector<TrapRelease> releases;
    bool skips_events = false;  // whether the game skips any event or action
    Objectives objectives;
    std::optional<Convoy> convoy;

    // Null for an owner that the mission does not set up.
    [[nodiscard]] const MissionOwner* owner(int owner_id) const;
    // Whether there are several owners and all are allied, for which the game refuses the mission.
    [[nodiscard]] bool is_one_team() const;
};

// Never fails: faults are for the lint to tell.
[[nodiscard]] Mission read_mission(Json root, std::shared_ptr<const Game> game = built_in_game());

// The table of the file's fields in the built-in game.
[[nodiscard]] const Shape& mission_shape();

}  // namespace deadfall
