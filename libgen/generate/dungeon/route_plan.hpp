#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "libgen/core/rng.hpp"
#include "libgen/generate/dungeon/dungeon_recipe.hpp"

// The route through a floor, decided before any room has a place.
//
// Locks divide a floor into zones. Zone 0 holds the lift. Each zone holds the key to the next, and the last holds
// the key to the first lock of the floor above or, on the top floor, the goal. So the way leads through every
// floor. Within a zone the rooms lie on rings, and dead ends hang from those.
namespace deadfall {

// A key is this much further from the lift than its lock, so that the lock comes first by any way of measuring.
inline constexpr int key_beyond_lock_steps = 4;

struct PlannedRing {
    int zone = 0;
    int rooms = 0;  // new ones, between where it leaves the floor so far and where it comes back
    bool has_hall = false;
};

// A dead end that holds a key or the goal.
struct PlannedPrize {
    int zone = 0;
    bool is_goal = false;
    bool has_antechamber = false;
    const HandmadeRoom* handmade = nullptr;
};

struct RoutePlan {
    int zones = 1;
    int rooms = 0;
    int dead_ends = 0;
    int loops = 0;
    // Whether the last lock opens straight into the last prize: all that a small floor has space for.
    bool last_zone_is_prize = false;
    // The first lock stands within this many steps of the lift, to be met before its key on the floor below.
    int first_lock_within_steps = std::numeric_limits<int>::max();
    const HandmadeRoom* lift_room = nullptr;
    std::vector<PlannedRing> rings;  // the first of each zone, in zone order, and then the rest
    std::vector<PlannedPrize> prizes;
    std::vector<const HandmadeRoom*> set_pieces;  // the other hand-made rooms of this floor
};

// The fewest rooms that a floor can have: a ring of three, and two for each lock.
[[nodiscard]] constexpr int fewest_rooms(int locks) { return 3 + (locks == 0 ? 1 : 2 * locks); }

[[nodiscard]] RoutePlan plan_route(const DungeonRecipe& recipe, std::uint64_t seed, int floor, Rng& rng);

}  // namespace deadfall
