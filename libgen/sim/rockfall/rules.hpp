#pragma once

#include <span>

#include "libgen/sim/rockfall/state.hpp"

// The figures of caches, triggers and strikes. Those of a boulder's motion are in boulder.hpp.
namespace deadfall {

inline constexpr double rockfall_claim_radius_m = 5;
inline constexpr double rockfall_use_radius_m = 7;
inline constexpr double rockfall_push_s = 1.6;
inline constexpr double push_spot_boulder_radii = 2.6;
inline constexpr double push_walk_from_m = 2.5;
inline constexpr double push_walk_limit_s = 6;
inline constexpr double rockfall_ai_patience_s = 3;

inline constexpr double soldiers_in_a_lane = 2.5;
inline constexpr double full_damage_speed_m_s = 9;
inline constexpr double least_damage_factor = 0.45;
inline constexpr double most_damage_factor = 1.25;
inline constexpr double strike_keeps_share = 0.82;
inline constexpr double fling_top_speed_m_s = 6;
inline constexpr double knockdown_s = 0.9;

// Half a troop's front, roughly: it marches up the middle of a ramp, not along its edge.
inline constexpr double march_clearance_m = 1.5;

// How far the game moves a troop or its goal off blocked ground.
inline constexpr double off_blocked_ground_cells = 12;

[[nodiscard]] Owner owner_in(std::span<const Owner> owners, int id);
// Neutral is an owner like any other here, so a neutral trap strikes everyone but neutral troops.
[[nodiscard]] constexpr bool hostile(const Owner& a, const Owner& b) {
    return a.id != b.id && (a.team <= 0 || a.team != b.team);
}

// A troop of that owner, with its allies among `owners`.
[[nodiscard]] Mover mover_of(std::span<const Owner> owners, int owner_id, const TroopClass& troop);

// The health that one strike takes. It is never more than the trap's casualty_fraction of the troop's full health.
[[nodiscard]] int strike_damage(const Trap& trap, const TroopKind& kind, double speed_m_s);
// The troop's share of its health, rounded up.
[[nodiscard]] int soldiers_left(const TroopKind& kind, int health);
// Where a troop stands to push the pile over.
[[nodiscard]] Vec2 push_spot_of(const Trap& trap);

}  // namespace deadfall
