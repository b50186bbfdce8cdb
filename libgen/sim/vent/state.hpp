#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "libgen/dungeon/plan.hpp"
#include "libgen/dungeon/play/route.hpp"
#include "libgen/dungeon/vents.hpp"
#include "libgen/sim/event.hpp"

// All that a game would draw of a party, its vents and their ambushes. See docs/vents.md.
namespace deadfall {

namespace vent_figures {
inline constexpr double crouched_m_per_s = 0.8;
using deadfall::spring_range_m;
inline constexpr double first_drop_s = 0.45;
inline constexpr double drop_interval_s = 0.5;
inline constexpr double gravity_m_per_s2 = 9.8;
// The mechanic leaves these open.
inline constexpr double walk_m_per_s = 3;
inline constexpr double stairs_m_per_s = 2;
inline constexpr double lift_m_per_s = 1.5;
inline constexpr double hunt_m_per_s = 2;
inline constexpr double hunt_reach_m = 0.3;  // between the two bodies
inline constexpr double hunt_rethink_s = 0.5;
}  // namespace vent_figures

struct PartyOrder {
    enum class Kind : std::uint8_t {
        Walk,
        Crawl,
        Wait,
        Throw,  // walks to a lever, and throws it the other way
        Strand  // from the dungeon's start, makes the shortest play that leaves the goal out of reach
    };
    Kind kind = Kind::Walk;
    Square to;                 // of a walk
    DuctId duct;               // of a crawl, which first walks to the end that it starts from
    bool forwards = true;      // from the first square of the duct's path
    Tick ticks = 0;            // left of a wait, which starts once any route has been finished
    LeverId lever;             // of a throw
    bool may_restart = false;  // if it can be carried out only in a new play, the party begins one
};

struct PartyState {
    Vec3 at_m;  // of its feet
    int floor = 0;
    bool crouched = false;
    Move move = Move::Walk;
    DuctId duct;  // valid while it is in one
    PartyDeeds deeds;
    std::deque<Waypoint> route;     // what is left of the first order's
    std::deque<PartyOrder> orders;  // the first is under way
};

enum class MemberPhase : std::uint8_t { Waiting, Falling, Hunting };

struct AmbushMember {
    MemberPhase phase = MemberPhase::Waiting;
    Vec3 at_m;             // of its feet; while waiting, on the grate at ceiling height
    Vec2 heading_m;        // the point that it is making for
    bool engaged = false;  // within reach of the party

    // One that waits is unseen, and out of the physics.
    [[nodiscard]] bool in_world() const { return phase != MemberPhase::Waiting; }
};

enum class Grate : std::uint8_t { Shut, Off, Falling, OnFloor };

struct VentState {
    Grate grate = Grate::Shut;  // the one under the hole; Off while the party climbs
    double grate_y_m = 0;
    bool armed = false;
    std::optional<Tick> sprung_at;      // while a drop is under way
    std::vector<AmbushMember> members;  // as in its PlannedPack, which has their names, bodies and homes
};

struct VentSimState {
    Tick tick = 0;
    PartyState party;
    std::vector<VentState> vents;  // as in Plan::vents
};

}  // namespace deadfall
