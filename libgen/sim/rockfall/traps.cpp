#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/sim/rockfall/rules.hpp"
#include "libgen/sim/rockfall/turn.hpp"

// Claiming, the telegraph, the four triggers, and the volley.
namespace deadfall {
namespace {

// The living troop nearest to `point` that `wanted` accepts by its id, and of two as near the earlier.
template <typename Wanted>
TroopId nearest_troop(const RockfallTurn& turn, Vec2 point, double within_m, Wanted wanted) {
    TroopId nearest;
    double nearest_m = within_m;
    for (std::size_t index = 0; index < turn.state.troops.size(); ++index) {
        const TroopState& troop = turn.state.troops[index];
        const double away_m = distance(troop.at, point);
        const bool nearer = nearest.valid() ? away_m < nearest_m : away_m <= nearest_m;
        if (!nearer || troop.health == 0 || !wanted(TroopId(index))) continue;
        nearest = TroopId(index);
        nearest_m = away_m;
    }
    return nearest;
}

void step_claim(const RockfallTurn& turn, TrapId id) {
    TrapState& trap = turn.trap(id);
    const Vec2 cache = turn.world.trap(id).release;
    const Owner holder = turn.world.owner(trap.owner_id);
    const bool held = holder.id != neutral_owner;
    const auto owner_of = [&](TroopId troop) { return turn.world.troop_owners[troop.index()]; };
    const auto guards = [&](TroopId troop) { return owner_of(troop).id == holder.id; };
    if (held && nearest_troop(turn, cache, rockfall_claim_radius_m, guards).valid()) return;

    const TroopId claimant = nearest_troop(turn, cache, rockfall_claim_radius_m, [&](TroopId troop) {
        const Owner owner = owner_of(troop);
        return owner.id != neutral_owner && !owner.undead && hostile(owner, holder);
    });
    if (!claimant.valid()) return;
    const Owner owner = owner_of(claimant);
    trap.owner_id = owner.id;
    trap.patience_used = 0;
    trap.warning_given = false;
    trap.chevrons = Chevrons::None;
    turn.tell(id, "cache_claimed",
              {{"owner", owner.id}, {"troop", turn.world.troop(claimant).id}, {"from_owner", holder.id}});
    if (owner.ai) return;
    turn.tell(id, "cache_hint",
              {{"owner", owner.id}, {"message", "Select troops beside the cache and press Roll Stones"}});
}

struct Hostiles {
    int in_zone = 0;
    int in_ai_reach = 0;
};

Hostiles hostiles_at(const RockfallTurn& turn, TrapId id) {
    const KillZone& zone = turn.world.zones[id.index()];
    const Owner owner = turn.world.owner(turn.trap(id).owner_id);
    Hostiles hostiles;
    for (std::size_t index = 0; index < turn.state.troops.size(); ++index) {
        const TroopState& troop = turn.state.troops[index];
        if (troop.health == 0 || !zone.contains(troop.at) || !hostile(owner, turn.world.troop_owners[index])) continue;
        ++hostiles.in_zone;
        if (zone.in_ai_reach(troop.at)) ++hostiles.in_ai_reach;
    }
    return hostiles;
}

void telegraph(const RockfallTurn& turn, TrapId id, const Hostiles& hostiles) {
    TrapState& trap = turn.trap(id);
    Chevrons due = hostiles.in_zone > 0 ? Chevrons::Red : Chevrons::HoldersColour;
    if (!trap.armed || trap.owner_id == neutral_owner) due = Chevrons::None;
    if (due != trap.chevrons) {
        turn.tell(id, "chevrons_change",
                  {{"owner", trap.owner_id}, {"colour", chevron_names[static_cast<std::size_t>(due)]}});
    }
    trap.chevrons = due;
    const bool warning_due = due == Chevrons::Red && !turn.world.owner(trap.owner_id).ai;
    if (warning_due && !trap.warning_given) {
        turn.tell(id, "alert", {{"owner", trap.owner_id}, {"message", "Enemies are climbing below your stones"}});
    }
    trap.warning_given = warning_due;
}

void release_due_boulders(const RockfallTurn& turn, TrapId id) {
    TrapState& state = turn.trap(id);
    const Trap& trap = turn.world.trap(id);
    // The game counts the firing tick towards the first gap, which so comes out one tick short.
    const Tick elapsed = state.volley_age + 1;
    while (state.boulders_waiting > 0 && ticks_in(state.boulders_released * trap.interval_s) <= elapsed) {
        launch_boulder(turn, id, state.boulders_released++);
        --state.boulders_waiting;
    }
    if (state.boulders_waiting > 0) return;
    state.spent = trap.rearm_s <= 0;
    if (state.spent) {
        turn.tell(id, "trap_spent");
    } else {
        state.rearm_left = std::max(ticks_in(trap.rearm_s), 1);
    }
}

void fire(const RockfallTurn& turn, TrapId id, std::string_view cause) {
    TrapState& state = turn.trap(id);
    const Trap& trap = turn.world.trap(id);
    state.armed = false;
    ++state.times_fired;
    state.boulders_waiting = trap.boulders;
    state.boulders_released = 0;
    state.volley_age = 0;
    state.patience_used = 0;
    turn.tell(
        id, "trap_fires",
        {{"owner", state.owner_id}, {"cause", cause}, {"at", turn.place(trap.release)}, {"cue", "hazard.rockfall"}});
    telegraph(turn, id, {});
    release_due_boulders(turn, id);
}

// Whether an AI owner has seen enough of the column, or waited long enough for it.
bool ai_is_ready(const RockfallTurn& turn, TrapId id, const Hostiles& hostiles) {
    TrapState& trap = turn.trap(id);
    if (hostiles.in_zone == 0) trap.patience_used = 0;
    if (hostiles.in_ai_reach == 0 || !turn.world.owner(trap.owner_id).ai) return false;
    trap.patience_used = std::min(trap.patience_used + 1, ticks_in(rockfall_ai_patience_s));
    return hostiles.in_ai_reach >= turn.world.trap(id).ai_min_targets ||
           trap.patience_used == ticks_in(rockfall_ai_patience_s);
}

// As in the game, even one that is pushing another cache.
void send_nearest_troop(const RockfallTurn& turn, TrapId id) {
    const auto is_own = [&](TroopId troop) { return turn.world.troop(troop).owner_id == turn.trap(id).owner_id; };
    const TroopId troop = nearest_troop(turn, turn.world.trap(id).release, rockfall_use_radius_m, is_own);
    if (troop.valid()) start_roll(turn, id, troop, "ai");
}

void step_armed(const RockfallTurn& turn, TrapId id) {
    const Trigger trigger = turn.world.trap(id).trigger;
    if (trigger == Trigger::Scripted) return;
    const bool pushed = turn.trap(id).pusher.valid();
    if (trigger == Trigger::Claim && !pushed) step_claim(turn, id);
    const Hostiles hostiles = hostiles_at(turn, id);
    if (trigger == Trigger::Claim) telegraph(turn, id, hostiles);

    if (pushed) {
        if (step_push(turn, id)) fire(turn, id, "push");
    } else if (trigger == Trigger::Zone) {
        if (hostiles.in_zone > 0) fire(turn, id, "zone");
    } else if (ai_is_ready(turn, id, hostiles)) {
        if (trigger == Trigger::Ai) {
            fire(turn, id, "ai");
        } else {
            send_nearest_troop(turn, id);
        }
    }
}

}  // namespace

OrderResult fire_by_script(const RockfallTurn& turn, TrapId id, std::string_view cause) {
    if (!id.valid()) return {false, "no trap has that id"};
    const TrapState& trap = turn.trap(id);
    if (trap.spent) return {false, "the trap is spent"};
    if (trap.boulders_waiting > 0) return {false, "the trap is in the middle of a volley"};
    if (!trap.armed) return {false, "the trap rearms in " + decimal(seconds_in(trap.rearm_left)) + " s"};
    if (trap.pusher.valid()) return {false, "the trap is being pushed"};
    fire(turn, id, cause);
    return {};
}

void step_traps(const RockfallTurn& turn) {
    for (std::size_t index = 0; index < turn.state.traps.size(); ++index) {
        const TrapId id(index);
        TrapState& trap = turn.trap(id);
        if (trap.armed) {
            step_armed(turn, id);
        } else if (trap.boulders_waiting > 0) {
            ++trap.volley_age;
            release_due_boulders(turn, id);
        } else if (trap.rearm_left > 0 && --trap.rearm_left == 0) {
            trap.armed = true;
            turn.tell(id, "trap_rearms");
        }
    }
}

}  // namespace deadfall
