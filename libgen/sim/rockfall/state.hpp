#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/battlefield/navigation/navigation.hpp"
#include "libgen/battlefield/trap.hpp"
#include "libgen/core/id.hpp"
#include "libgen/sim/rockfall/boulder.hpp"

// Who takes part in a rockfall run, and everything about it that changes. Positions are world metres.
namespace deadfall {

using TrapId = Id<struct TrapTag>;
using TroopId = Id<struct TroopTag>;

// An owner that a setup does not list is a human with no allies.
struct Owner {
    int id = 1;
    int team = 0;  // equal teams above 0 are allies; everyone else is an enemy
    bool ai = false;
    bool undead = false;  // the undead cannot claim a cache
};

struct TroopKind {
    int soldiers = 0;  // at full strength
    int health = 0;
    double speed_m_s = 0;
    // The game sizes a strike by how many soldiers the type has, whatever this troop has. By default they are the same.
    std::optional<int> soldiers_of_type;
    TroopClass moves_as;
};

struct Troop {
    std::string id;
    std::string group;  // a name for several troops at once, such as "column"
    int owner_id = 1;
    TroopKind kind;
    Vec2 start;
};

// A mission's `rockfall` action.
struct TimedRelease {
    double time_s = 0;
    std::string trap_id;
};

struct RockfallSetup {
    std::vector<Trap> traps;
    std::vector<Owner> owners;
    std::vector<Troop> troops;
    std::vector<TimedRelease> timers;
    MapFrame frame{.system = CoordSystem::World};  // the coordinates of the places in events
    std::uint64_t jitter_seed = 0;                 // the game has none: this lets a trial try other volleys
};

// The marks that a held cache puts on the ground it covers.
enum class Chevrons : std::uint8_t { None, HoldersColour, Red };
inline constexpr std::array<std::string_view, 3> chevron_names{"none", "holder", "red"};

struct TrapState {
    int owner_id = neutral_owner;  // the banner's colours; undyed while neutral
    bool armed = true;
    bool spent = false;  // its pile is gone for good
    int times_fired = 0;
    Tick rearm_left = 0;
    int boulders_waiting = 0;
    int boulders_released = 0;  // of this volley
    Tick volley_age = 0;
    Tick patience_used = 0;
    TroopId pusher;
    bool approaching = false;  // the pusher is still walking to the pile
    Tick approach_left = 0;
    Tick push_left = 0;
    bool warning_given = false;
    Chevrons chevrons = Chevrons::None;

    bool operator==(const TrapState&) const = default;
};

enum class Pose : std::uint8_t { Standing, Marching, CrewPush, KnockedDown, Dead };
inline constexpr std::array<std::string_view, 5> pose_names{"standing", "marching", "crew_push", "knocked_down",
                                                            "dead"};

struct TroopState {
    Vec2 at;
    Vec2 facing{1, 0};
    int health = 0;
    int soldiers = 0;
    std::vector<Vec2> route;  // the corners still ahead, the next one last
    Tick knockdown_left = 0;
    Pose pose = Pose::Standing;
    bool stones_ready = false;  // whether Roll Stones is on offer to it

    bool operator==(const TroopState&) const = default;
};

struct BoulderState {
    int number = 0;  // among all that the match has released, from 1
    TrapId trap;
    Boulder body;
    std::array<double, 4> orientation{0, 0, 0, 1};  // a quaternion: x, y, z, w
    std::uint32_t look_seed = 0;                    // for its lumps and the shade of its granite
    bool settled = false;
    Tick at_rest = 0;
    std::vector<TroopId> struck;

    // From 0 to 1 as the rubble sinks into the ground.
    [[nodiscard]] double sunk_share() const;
    bool operator==(const BoulderState&) const = default;
};

struct RockfallState {
    Tick tick = 0;
    std::vector<TrapState> traps;    // as in the setup
    std::vector<TroopState> troops;  // as in the setup; the dead stay, with no health
    std::vector<BoulderState> boulders;
    int boulders_released = 0;
    int strikes = 0;

    bool operator==(const RockfallState&) const = default;
};

// From 0 to 1 as the pile rocks and tips over its crib.
[[nodiscard]] double pile_tip_share(const TrapState& trap);

}  // namespace deadfall
