#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "libgen/battlefield/game/boulder_physics.hpp"
#include "libgen/battlefield/trap.hpp"
#include "libgen/sim/event.hpp"
#include "libgen/terrain/ground.hpp"

// One boulder on the ground. Nothing else is in its way: not walls, trees, water or other boulders.
namespace deadfall {

// The figures that a project may change are in BoulderPhysics.
inline constexpr double rolling_share_of_gravity = 5.0 / 7;  // of a solid sphere
inline constexpr double dust_impact_m_s = 3;
inline constexpr double hard_impact_m_s = 5;
inline constexpr double settle_least_age_s = 1;
inline constexpr double boulder_longest_life_s = 30;
inline constexpr double map_edge_margin_m = 0.5;
inline constexpr double rockfall_settled_linger_s = 8;
inline constexpr double rubble_sink_s = 1.2;

inline constexpr double push_sideways_jitter_m_s = 0.3;
inline constexpr double release_sideways_jitter_m = 0.3;
inline constexpr double release_along_jitter_m = 0.4;
inline constexpr double radius_jitter_share = 0.2;

// The ground, and the figures by which boulders move on it.
struct BoulderSurface {
    BoulderSurface(const Ground& its_ground, const BoulderPhysics& its_physics)
        : ground(&its_ground), physics(its_physics) {}
    // With the built-in figures. On a map, use its Playfield's, which has the project's.
    BoulderSurface(const Ground& its_ground);

    const Ground* ground;
    BoulderPhysics physics;
};

struct Boulder {
    Vec3 position;  // of its centre, which on the ground is one radius straight above it
    Vec3 velocity;
    double radius_m = 0.55;
    double spin_m_s = 0;  // the speed of its surface: its own speed on the ground, and unchanged in flight
    Tick age = 0;
    bool airborne = false;

    [[nodiscard]] double underside_m() const { return position.y - radius_m; }
    bool operator==(const Boulder&) const = default;
};

// The slope above which a rolling boulder gains speed.
[[nodiscard]] double least_speeding_slope_deg(const BoulderPhysics& physics);

// Which of the match's boulders this is. It fixes the jitter.
struct JitterKey {
    std::uint64_t seed = 0;
    std::size_t trap_index = 0;
    int released_before = 0;
};

// Boulder `place` of the trap's volley, from 0, as it is let go.
[[nodiscard]] Boulder release_boulder(const BoulderSurface& surface, const Trap& trap, int place, const JitterKey& key);

enum class BoulderEnd : std::uint8_t { None, Settled, LeftMap, FellInHole, TooOld };

struct BoulderStep {
    BoulderEnd end = BoulderEnd::None;
    bool lifted_off = false;
    bool landed = false;
    double impact_m_s = 0;  // into the ground, if it landed
    double ground_m = 0;    // the height under it now
};

// Moves a boulder on by one tick. Call it no more once `end` is set.
BoulderStep step_boulder(Boulder& boulder, const BoulderSurface& surface);

inline constexpr std::size_t most_stepped_together = 16;

// step_boulder() for each of at most that many, with the same results to the last bit. A step is one long chain of
// square roots and divisions, and taking it a stage at a time lets the processor work on several boulders at once.
void step_together(std::span<Boulder> boulders, const BoulderSurface& surface, std::span<BoulderStep> steps);

// Whether it is fast and low enough to strike a troop that stands at the height `ground_m`.
[[nodiscard]] inline bool can_strike(const Boulder& boulder, double ground_m, const BoulderPhysics& physics) {
    return dot(boulder.velocity, boulder.velocity) >= physics.lethal_speed_m_s * physics.lethal_speed_m_s &&
           boulder.underside_m() - ground_m <= physics.strike_headroom_m;
}

}  // namespace deadfall
