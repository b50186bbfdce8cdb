#include <algorithm>

#include "libgen/sim/rockfall/rules.hpp"
#include "libgen/sim/rockfall/turn.hpp"
#include "libgen/terrain/routes.hpp"

namespace deadfall {
namespace {

void march(TroopState& troop, double distance_m) {
    while (!troop.route.empty()) {
        const Vec2 leg = troop.route.back() - troop.at;
        const double leg_m = length(leg);
        if (leg_m > 0) troop.facing = leg / leg_m;
        if (leg_m > distance_m) {
            troop.at = troop.at + troop.facing * distance_m;
            return;
        }
        troop.at = troop.route.back();
        troop.route.pop_back();
        distance_m -= leg_m;
    }
}

Pose pose_of(const RockfallState& state, TroopId id) {
    const TroopState& troop = state.troops[id.index()];
    if (troop.health == 0) return Pose::Dead;
    if (troop.knockdown_left > 0) return Pose::KnockedDown;
    if (is_pushing(state, id)) return Pose::CrewPush;
    return troop.route.empty() ? Pose::Standing : Pose::Marching;
}

}  // namespace

std::optional<std::vector<Vec2>> plan_march(const Reachability& reach, Vec2 from, std::span<const Vec2> stops) {
    const OpenCells open = reach.open_cells();
    const double within_m = off_blocked_ground_cells * open.frame().cell_m;
    const auto start = nearest_walkable(open, from, within_m);
    if (!start) return std::nullopt;
    std::vector<Vec2> corners{*start};
    for (const Vec2 stop : stops) {
        const auto goal = nearest_walkable(open, stop, within_m);
        if (!goal) return std::nullopt;
        if (can_walk_straight(open, corners.back(), *goal)) {
            corners.push_back(*goal);
            continue;
        }
        const auto way = reach.march({corners.back()}, {*goal}, march_clearance_m);
        if (!way) return std::nullopt;
        corners.insert(corners.end(), way->route.points.begin() + 1, way->route.points.end());
    }
    std::reverse(corners.begin(), corners.end());
    return corners;
}

bool is_pushing(const RockfallState& state, TroopId troop) {
    return std::any_of(state.traps.begin(), state.traps.end(),
                       [&](const TrapState& trap) { return trap.pusher == troop && !trap.approaching; });
}

void step_troops(const RockfallTurn& turn) {
    for (std::size_t index = 0; index < turn.state.troops.size(); ++index) {
        const TroopId id(index);
        TroopState& troop = turn.troop(id);
        // An order does not end a push: the game halts the troop again on every tick.
        if (!troop.route.empty() && is_pushing(turn.state, id)) troop.route.clear();
        if (troop.knockdown_left > 0) {
            --troop.knockdown_left;
        } else if (!troop.route.empty()) {
            march(troop, turn.world.troop(id).kind.speed_m_s * tick_s);
            if (troop.route.empty()) turn.tell(id, "troop_arrives", {{"at", turn.place(troop.at)}});
        }
    }
}

void refresh_troops(const RockfallTurn& turn) {
    for (std::size_t index = 0; index < turn.state.troops.size(); ++index) {
        const TroopId id(index);
        TroopState& troop = turn.troop(id);
        troop.pose = pose_of(turn.state, id);
        const TrapId ready = trap_in_reach(turn.world, turn.state, id);
        // An AI has no action menu to put the offer in.
        if (ready.valid() && !troop.stones_ready && !turn.world.troop_owners[index].ai) {
            turn.tell(id, "stones_ready", {{"trap", turn.world.trap(ready).id}, {"action", "roll_stones"}});
        }
        troop.stones_ready = ready.valid();
    }
}

}  // namespace deadfall
