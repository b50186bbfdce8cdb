#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "libgen/sim/rockfall/kill_zone.hpp"
#include "libgen/sim/rockfall/sim.hpp"

// What the parts of RockfallSim share. Nothing else includes this.
namespace deadfall {

// Everything about a run that never changes, so that copies of it can share.
struct RockfallWorld {
    Playfield field;
    RockfallSetup setup;
    std::vector<KillZone> zones;  // one for each trap
    std::vector<Owner> troop_owners;

    [[nodiscard]] Owner owner(int id) const { return owner_in(setup.owners, id); }
    [[nodiscard]] const Trap& trap(TrapId id) const { return setup.traps[id.index()]; }
    [[nodiscard]] const Troop& troop(TroopId id) const { return setup.troops[id.index()]; }
    [[nodiscard]] const Reachability& reach_of(TroopId id) const;
};

// A run while a step or an order is changing it.
struct RockfallTurn {
    const RockfallWorld& world;
    RockfallState& state;
    std::vector<Event>& events;

    [[nodiscard]] TrapState& trap(TrapId id) const { return state.traps[id.index()]; }
    [[nodiscard]] TroopState& troop(TroopId id) const { return state.troops[id.index()]; }
    // In the map's own coordinates.
    [[nodiscard]] Json place(Vec2 point) const;

    // Each puts the names of its subject before `fields`.
    void tell(TrapId subject, std::string_view type, std::initializer_list<JsonMember> fields = {}) const;
    void tell(TroopId subject, std::string_view type, std::initializer_list<JsonMember> fields = {}) const;
};

// The corners from the troop's place through `stops`, the next one last. Nothing if there is no way on foot.
[[nodiscard]] std::optional<std::vector<Vec2>> plan_march(const Reachability& reach, Vec2 from,
                                                          std::span<const Vec2> stops);
[[nodiscard]] bool is_pushing(const RockfallState& state, TroopId troop);
void step_troops(const RockfallTurn& turn);
// Brings poses and offers up to date with the rest of the state.
void refresh_troops(const RockfallTurn& turn);

// The trap that Roll Stones would push over. Not valid() if there is none.
[[nodiscard]] TrapId trap_in_reach(const RockfallWorld& world, const RockfallState& state, TroopId troop);
void start_roll(const RockfallTurn& turn, TrapId id, TroopId troop, std::string_view by);
void cancel_push_of(const RockfallTurn& turn, TroopId troop, std::string_view reason);
// Advances the walk or the push. True once the pile goes over.
[[nodiscard]] bool step_push(const RockfallTurn& turn, TrapId id);

[[nodiscard]] OrderResult fire_by_script(const RockfallTurn& turn, TrapId id, std::string_view cause);
void step_traps(const RockfallTurn& turn);

void launch_boulder(const RockfallTurn& turn, TrapId id, int place);
void step_boulders(const RockfallTurn& turn);

}  // namespace deadfall
