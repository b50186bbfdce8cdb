#include "libgen/generate/dungeon/route_plan.hpp"

#include <algorithm>
#include <cmath>

#include "libgen/generate/dungeon/draws.hpp"

namespace deadfall {
namespace {

constexpr double room_count_spread = 0.12;  // either way, so that floors differ
constexpr double loop_count_spread = 0.25;
constexpr int fewest_ring_rooms = 2;
constexpr int most_ring_rooms = 4;
constexpr double antechamber_chance = 0.5;

int nearest(double amount) { return static_cast<int>(std::lround(amount)); }

void plan_prizes(const DungeonRecipe& recipe, int floor, RoutePlan& plan) {
    const bool top = floor == recipe.floors - 1;
    // Above the lowest floor, the first lock's key comes from the floor below.
    for (int zone = floor == 0 ? 0 : 1; zone + 1 < plan.zones; ++zone) plan.prizes.push_back({.zone = zone});
    if (top || plan.zones > 1) plan.prizes.push_back({.zone = plan.zones - 1, .is_goal = top});
}

// Gives the room its place in the plan, unless another hand-made room has that place.
void plan_handmade_room(const HandmadeRoom& room, RoutePlan& plan) {
    if (room.place == Place::Lift) {
        if (plan.lift_room == nullptr) plan.lift_room = &room;
        return;
    }
    if (room.place != Place::Goal && room.place != Place::Key) return plan.set_pieces.push_back(&room);
    for (PlannedPrize& prize : plan.prizes) {
        if (prize.handmade != nullptr || prize.is_goal != (room.place == Place::Goal)) continue;
        prize.handmade = &room;
        return;
    }
}

// A required room appears once. The first floor has a key whenever any floor does, so required key rooms go there.
void plan_handmade(const DungeonRecipe& recipe, std::uint64_t seed, int floor, RoutePlan& plan, Rng& rng) {
    const int first_floor = Rng(seed, "hand-made rooms").between(0, recipe.floors - 1);
    int nth = 0;
    for (const HandmadeRoom& room : recipe.handmade) {
        if (!room.required) continue;
        int its_floor = room.place == Place::Goal ? recipe.floors - 1 : 0;
        if (room.place > Place::Key) its_floor = (first_floor + nth++) % recipe.floors;
        if (its_floor == floor) plan_handmade_room(room, plan);
    }
    for (const HandmadeRoom& room : recipe.handmade) {
        if (!room.required && rng.chance(room.chance)) plan_handmade_room(room, plan);
    }
}

void plan_rings(const DungeonRecipe& recipe, int through_rooms, RoutePlan& plan, Rng& rng) {
    const int count = std::clamp(through_rooms / fewest_ring_rooms, 1, plan.loops);
    const int zones = plan.zones - (plan.last_zone_is_prize ? 1 : 0);
    for (int ring = 0; ring < count; ++ring) {
        plan.rings.push_back({.zone = ring < zones ? ring : rng.between(0, zones - 1), .rooms = fewest_ring_rooms});
    }
    int spare = through_rooms - count * fewest_ring_rooms;
    for (PlannedPrize& prize : plan.prizes) {
        prize.has_antechamber = spare > 0 && rng.chance(antechamber_chance);
        spare -= prize.has_antechamber ? 1 : 0;
    }
    for (; spare > 0; --spare) {
        PlannedRing& ring = plan.rings[rng.index(plan.rings.size())];
        ring.rooms = std::min(ring.rooms + 1, most_ring_rooms);
    }
    // Halls are spread evenly over the rings, beginning with one of the first, which have the most space.
    const int halls = std::min(count, draw_count(recipe.rooms.halls * recipe.area_scale(), rng));
    const int first = rng.between(0, std::min(count, zones) - 1);
    for (int hall = 0; hall < halls; ++hall) {
        plan.rings[static_cast<std::size_t>((first + hall * count / halls) % count)].has_hall = true;
    }
}

}  // namespace

RoutePlan plan_route(const DungeonRecipe& recipe, std::uint64_t seed, int floor, Rng& rng) {
    RoutePlan plan{.zones = recipe.locks_per_floor + 1};
    const double scale = recipe.area_scale();
    const double room_spread = rng.uniform(1 - room_count_spread, 1 + room_count_spread);
    const double loop_spread = rng.uniform(1 - loop_count_spread, 1 + loop_count_spread);
    plan.rooms = std::max(fewest_rooms(recipe.locks_per_floor), nearest(recipe.rooms.per_floor * scale * room_spread));
    plan.loops = std::max(1, nearest(recipe.loops_per_floor * scale * loop_spread));
    plan_prizes(recipe, floor, plan);
    plan_handmade(recipe, seed, floor, plan, rng);

    const auto prizes = static_cast<int>(plan.prizes.size());
    plan.dead_ends = std::max(prizes, nearest(plan.rooms * recipe.rooms.dead_end_share));
    int through_rooms = plan.rooms - plan.dead_ends - plan.zones;
    plan.last_zone_is_prize = plan.zones > 1 && through_rooms <= fewest_ring_rooms;
    through_rooms += plan.last_zone_is_prize ? 1 : 0;
    plan_rings(recipe, through_rooms, plan, rng);
    return plan;
}

}  // namespace deadfall
