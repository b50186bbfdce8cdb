#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/battlefield/mission.hpp"
#include "libgen/battlefield/navigation/navigation.hpp"

// A map, alone or with a mission, as the game sets it up: who plays, what each has, and where it all stands.
namespace deadfall {

namespace limits {
inline constexpr std::size_t match_players = 64;
inline constexpr std::size_t match_barracks = 1024;
inline constexpr std::size_t match_conditions = 256;  // of victory and defeat, and stages, together
}  // namespace limits

// A troop that is this near another can fight it.
inline constexpr double fighting_reach_m = 3;

struct Player {
    int team_id = 0;  // equal teams above 0 are allies
    bool is_ai = false;
    std::string nation;  // empty in a skirmish, where the lobby picks it
};

// Troops of one type that appear in one place.
struct PlacedTroops {
    enum class Origin : std::uint8_t { Spawn, StartingUnit, Wave };
    Origin origin = Origin::Spawn;
    std::string pointer;  // to its spawn in the map, or to its point in the mission
    int owner_id = neutral_owner;
    const UnitType* kind = nullptr;  // null for a spawn of a type that we do not know
    Vec2 at;                         // as its file has it
    bool misplaced = false;          // its point is misread, or lies off the map
    bool holds_post = false;         // it is told to guard or hold its place, or stands on a wall
    bool on_wall = false;
    const Wave* wave = nullptr;
    // Where it first stands on open ground, once the game has moved it or it has walked there. Nothing if it is
    // misplaced or never gets out.
    std::optional<Vec2> start;
};

// The battlefield and the mission must outlive it.
class Match {
public:
    // A skirmish: every seat is taken and has no allies. Both throw GroundLimitError past these limits or those of
    // Navigation.
    explicit Match(const Battlefield& field);
    // `maps_own` is the map's navigation, if that has been made. It is shared where the mission builds nothing.
    Match(const Battlefield& field, const Mission& played, const Navigation* maps_own = nullptr);

    const Battlefield& battlefield;
    const Mission* mission = nullptr;
    std::map<int, Player> players;      // by owner id. Whatever has another owner is neutral
    std::vector<Structure> structures;  // the map's, and then the mission's
    std::vector<PlacedTroops> forces;
    Objectives objectives;
    Navigation navigation;

    [[nodiscard]] bool allied(int one, int other) const;
    // Whether `other` is a player, and neither `owner_id` nor an ally.
    [[nodiscard]] bool is_enemy_of(int owner_id, int other) const;
    // The owner and its allies, in order.
    [[nodiscard]] std::vector<int> side_of(int owner_id) const;
    [[nodiscard]] Mover mover_of(const PlacedTroops& force) const;
    // What a mission's waves march on: the human's barracks, else their other buildings, else their commander, else
    // their troops. Where there are several the game aims at their mean, and waves get as near to it as they can.
    [[nodiscard]] std::vector<Destination> wave_goals() const;
    // That mean, or the wave's convoy checkpoint.
    [[nodiscard]] std::optional<Vec2> target_of(const Wave& wave) const;

private:
    void place_forces();
};

// The owner whose troops and structures the map gives the human: owner 1, or where the map has owners but not that one,
// its lowest.
[[nodiscard]] int human_owner_in(const BattlefieldMap& map);

// The waves that are cleared as one, in order of their earliest timing.
[[nodiscard]] std::vector<std::vector<const Wave*>> phases_of(const Mission& mission);

}  // namespace deadfall
