#include <algorithm>
#include <array>

#include "libgen/sim/rockfall/rules.hpp"
#include "libgen/sim/rockfall/turn.hpp"

// Roll Stones: who may give the order, the walk to the pile, and the push.
namespace deadfall {
namespace {

bool takes_order(const RockfallWorld& world, const Trap& trap, const TrapState& state, int owner_id) {
    if (!state.armed || state.pusher.valid() || state.owner_id != owner_id) return false;
    return trap.trigger != Trigger::Scripted && (trap.trigger != Trigger::Ai || world.owner(owner_id).ai);
}

void release_pusher(TrapState& trap) {
    trap.pusher = {};
    trap.approaching = false;
    trap.approach_left = 0;
    trap.push_left = 0;
}

void cancel_push(const RockfallTurn& turn, TrapId id, std::string_view reason) {
    TrapState& trap = turn.trap(id);
    turn.tell(id, "push_cancelled", {{"troop", turn.world.troop(trap.pusher).id}, {"reason", reason}});
    turn.troop(trap.pusher).route.clear();
    release_pusher(trap);
}

void start_push(const RockfallTurn& turn, TrapId id) {
    TrapState& trap = turn.trap(id);
    TroopState& troop = turn.troop(trap.pusher);
    troop.route.clear();
    troop.facing = turn.world.zones[id.index()].aim;
    trap.approaching = false;
    trap.approach_left = 0;
    trap.push_left = ticks_in(rockfall_push_s);
    turn.tell(id, "push_starts", {{"troop", turn.world.troop(trap.pusher).id}, {"pose", "crew_push"}});
}

void step_approach(const RockfallTurn& turn, TrapId id) {
    TrapState& state = turn.trap(id);
    const Trap& trap = turn.world.trap(id);
    const TroopState& troop = turn.troop(state.pusher);
    const bool arrived = distance(troop.at, push_spot_of(trap)) <= push_walk_from_m;
    if (--state.approach_left > 0 && !arrived) return;
    if (distance(troop.at, trap.release) <= rockfall_use_radius_m) {
        start_push(turn, id);
    } else {
        cancel_push(turn, id, "the troop could not get to the pile in time");
    }
}

}  // namespace

TrapId trap_in_reach(const RockfallWorld& world, const RockfallState& state, TroopId troop) {
    const TroopState& standing = state.troops[troop.index()];
    const int owner_id = world.troop(troop).owner_id;
    if (standing.health == 0 || owner_id == neutral_owner) return {};
    TrapId nearest;
    double nearest_m = rockfall_use_radius_m;
    for (std::size_t index = 0; index < state.traps.size(); ++index) {
        if (state.traps[index].pusher == troop) return {};
        const Trap& trap = world.setup.traps[index];
        if (!takes_order(world, trap, state.traps[index], owner_id)) continue;
        const double away_m = distance(standing.at, trap.release);
        if (away_m > nearest_m) continue;
        nearest = TrapId(index);
        nearest_m = away_m;
    }
    return nearest;
}

void start_roll(const RockfallTurn& turn, TrapId id, TroopId troop, std::string_view by) {
    TrapState& trap = turn.trap(id);
    TroopState& pusher = turn.troop(troop);
    trap.pusher = troop;
    turn.tell(id, "roll_ordered", {{"troop", turn.world.troop(troop).id}, {"by", by}});
    const std::array spot{push_spot_of(turn.world.trap(id))};
    if (distance(pusher.at, spot[0]) <= push_walk_from_m) {
        start_push(turn, id);
        return;
    }
    pusher.route = plan_march(turn.world.reach_of(troop), pusher.at, spot).value_or(std::vector<Vec2>{});
    trap.approaching = true;
    trap.approach_left = ticks_in(push_walk_limit_s);
}

void cancel_push_of(const RockfallTurn& turn, TroopId troop, std::string_view reason) {
    for (std::size_t index = 0; index < turn.state.traps.size(); ++index) {
        if (turn.state.traps[index].pusher == troop) cancel_push(turn, TrapId(index), reason);
    }
}

bool step_push(const RockfallTurn& turn, TrapId id) {
    TrapState& trap = turn.trap(id);
    if (trap.approaching) {
        step_approach(turn, id);
        return false;
    }
    if (--trap.push_left > 0) return false;
    release_pusher(trap);
    return true;
}

}  // namespace deadfall
