#include <algorithm>
#include <cmath>
#include <utility>

#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"
#include "libgen/sim/rockfall/rules.hpp"
#include "libgen/sim/rockfall/turn.hpp"

// A boulder's life in a run: its release, its landings, whom it strikes, and its time as rubble.
namespace deadfall {
namespace {

// A first-order turn about the axis that rolling along the velocity gives. It needs no trigonometry.
void tumble(BoulderState& boulder) {
    const Vec2 heading = normalized(level(boulder.body.velocity));
    const double half_turn_rad = boulder.body.spin_m_s * tick_s / boulder.body.radius_m / 2;
    const Vec3 turn = Vec3{heading.z, 0, -heading.x} * half_turn_rad;
    const Vec3 axis{boulder.orientation[0], boulder.orientation[1], boulder.orientation[2]};
    const Vec3 new_axis = axis + turn * boulder.orientation[3] + cross(turn, axis);
    const double new_w = boulder.orientation[3] - dot(turn, axis);
    const double size = std::sqrt(dot(new_axis, new_axis) + new_w * new_w);
    if (size > 0) boulder.orientation = {new_axis.x / size, new_axis.y / size, new_axis.z / size, new_w / size};
}

void tell_of_landing(const RockfallTurn& turn, const BoulderState& boulder, double impact_m_s) {
    turn.tell(boulder.trap, "boulder_lands",
              {{"boulder", boulder.number},
               {"at", turn.place(level(boulder.body.position))},
               {"impact_m_s", rounded(impact_m_s, 2)},
               {"bounces", boulder.body.airborne}});
    Json& fields = turn.events.back().fields;
    if (impact_m_s > dust_impact_m_s) fields.set("effect", "stone_impact");
    if (impact_m_s > hard_impact_m_s) fields.set("cue", "combat.siege_impact");
}

void tell_of_dead(const RockfallTurn& turn, TroopId id, int killed, const Boulder& body) {
    const TroopState& troop = turn.troop(id);
    turn.tell(id, "soldiers_die", {{"count", killed}, {"soldiers", troop.soldiers}});
    turn.tell(id, "casualties_flung",
              {{"count", killed},
               {"at", turn.place(troop.at)},
               {"direction", json_point(normalized(level(body.velocity)), 2)},
               {"speed_m_s", rounded(std::min(length(body.velocity), fling_top_speed_m_s), 2)}});
}

void strike(const RockfallTurn& turn, BoulderState& boulder, TroopId id) {
    const Trap& trap = turn.world.trap(boulder.trap);
    const TroopKind& kind = turn.world.troop(id).kind;
    TroopState& troop = turn.troop(id);
    const double speed_m_s = length(boulder.body.velocity);
    const int damage = std::min(strike_damage(trap, kind, speed_m_s), troop.health);
    troop.health -= damage;
    const int killed = troop.soldiers - soldiers_left(kind, troop.health);
    troop.soldiers -= killed;
    boulder.struck.push_back(id);
    ++turn.state.strikes;
    turn.tell(id, "troop_struck",
              {{"trap", trap.id},
               {"boulder", boulder.number},
               {"at", turn.place(troop.at)},
               {"speed_m_s", rounded(speed_m_s, 2)},
               {"damage", damage},
               {"health", troop.health},
               {"cue", "combat.hit.siege"}});
    if (killed > 0) tell_of_dead(turn, id, killed, boulder.body);
    if (troop.health > 0) {
        troop.knockdown_left = ticks_in(knockdown_s);
        turn.tell(id, "troop_knocked_down", {{"duration_s", knockdown_s}});
    } else {
        troop.knockdown_left = 0;
        troop.route.clear();
        turn.tell(id, "troop_destroyed");
        cancel_push_of(turn, id, "the troop was destroyed");
    }
    boulder.body.velocity = boulder.body.velocity * strike_keeps_share;
    boulder.body.spin_m_s *= strike_keeps_share;
}

void strike_troops(const RockfallTurn& turn, BoulderState& boulder) {
    const BoulderSurface& surface = turn.world.field.surface();
    const double reach_m = boulder.body.radius_m + surface.physics.troop_reach_m;
    for (std::size_t index = 0; index < turn.state.troops.size(); ++index) {
        const TroopState& troop = turn.state.troops[index];
        const Vec2 gap = troop.at - level(boulder.body.position);
        if (dot(gap, gap) > reach_m * reach_m || troop.health == 0) continue;
        const TroopId id(index);
        if (std::find(boulder.struck.begin(), boulder.struck.end(), id) != boulder.struck.end()) continue;
        const Owner owner = turn.world.owner(turn.trap(boulder.trap).owner_id);
        if (!hostile(owner, turn.world.troop_owners[index])) continue;
        if (can_strike(boulder.body, surface.ground->surface_m(troop.at), surface.physics)) strike(turn, boulder, id);
    }
}

// These two give the reason why the boulder is gone, if it is.
std::string_view step_rubble(const RockfallTurn& turn, BoulderState& boulder) {
    ++boulder.at_rest;
    if (boulder.at_rest == ticks_in(rockfall_settled_linger_s - rubble_sink_s)) {
        turn.tell(boulder.trap, "boulder_sinks", {{"boulder", boulder.number}});
    }
    return boulder.at_rest >= ticks_in(rockfall_settled_linger_s) ? "sunk" : "";
}

std::string_view step_moving(const RockfallTurn& turn, BoulderState& boulder) {
    const BoulderStep step = step_boulder(boulder.body, turn.world.field.surface());
    const auto tell_of_place = [&](std::string_view type) {
        turn.tell(boulder.trap, type, {{"boulder", boulder.number}, {"at", turn.place(level(boulder.body.position))}});
    };
    tumble(boulder);
    if (step.lifted_off) tell_of_place("boulder_lifts_off");
    if (step.landed) tell_of_landing(turn, boulder, step.impact_m_s);
    switch (step.end) {
        case BoulderEnd::None:
            strike_troops(turn, boulder);
            break;
        case BoulderEnd::Settled:
            boulder.settled = true;
            tell_of_place("boulder_settles");
            break;
        case BoulderEnd::LeftMap:
            return "left_map";
        case BoulderEnd::FellInHole:
            return "fell_in_hole";
        case BoulderEnd::TooOld:
            return "too_old";
    }
    return {};
}

}  // namespace

void launch_boulder(const RockfallTurn& turn, TrapId id, int place) {
    const JitterKey key{turn.world.setup.jitter_seed, id.index(), turn.state.boulders_released++};
    const int number = turn.state.boulders_released;
    Rng looks(key.seed, "boulder look", static_cast<std::uint64_t>(number));
    const Boulder body = release_boulder(turn.world.field.surface(), turn.world.trap(id), place, key);
    turn.state.boulders.push_back(
        {.number = number, .trap = id, .body = body, .look_seed = static_cast<std::uint32_t>(looks.next())});
    turn.tell(id, "boulder_released",
              {{"boulder", number}, {"at", turn.place(level(body.position))}, {"radius_m", rounded(body.radius_m, 2)}});
}

void step_boulders(const RockfallTurn& turn) {
    std::vector<BoulderState>& boulders = turn.state.boulders;
    std::size_t kept = 0;
    for (BoulderState& boulder : boulders) {
        const std::string_view gone = boulder.settled ? step_rubble(turn, boulder) : step_moving(turn, boulder);
        if (gone.empty()) {
            if (&boulder != &boulders[kept]) boulders[kept] = std::move(boulder);
            ++kept;
        } else {
            turn.tell(boulder.trap, "boulder_removed", {{"boulder", boulder.number}, {"reason", gone}});
        }
    }
    boulders.resize(kept);
}

}  // namespace deadfall
