#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/sim/rockfall/sim.hpp"

// Ground of known shape, and short ways to put traps and troops on it.
namespace deadfall::test {

// The built-in game's figures.
inline constexpr TroopKind swordsmen{15, 1000, 2.1};
inline constexpr TroopKind spearmen{24, 900, 2.5};
inline constexpr TroopKind archers{20, 410, 3.0};

// All of it walkable, by default in cells of 1 m, where an odd side puts cell centres on whole metres.
Ground ground_of(const std::function<double(double x, double z)>& height_m, int side = 101, double cell_m = 1);
const Ground& flat_ground();
// Falls towards +x by `grade` metres a metre, down to a plain at x = `foot_x`.
Ground slope_down_to(double foot_x, double grade);

// From the origin towards (20, 0), with a zone of radius 4 and one boulder.
Trap trap_of(Trigger trigger, int owner_id = 2);
// Unclaimed, at the origin, over a ramp whose foot is at (20, 0).
Trap hill_cache();
Troop troop_at(std::string id, int owner_id, double x, double z = 0, TroopKind kind = swordsmen);

void run_ticks(RockfallSim& sim, int ticks);
std::vector<Event> events_of(const RockfallSim& sim, std::string_view type);
// The tick of the first such event, or -1.
Tick first_tick_of(const RockfallSim& sim, std::string_view type);

// Saves the run, lets `change` edit the snapshot, and restores it.
void edit(RockfallSim& sim, const std::function<void(Json& snapshot)>& change);
void put_troop(RockfallSim& sim, std::size_t troop, Vec2 at);
// A boulder of the first trap.
void put_boulder(RockfallSim& sim, const Boulder& boulder);

}  // namespace deadfall::test
