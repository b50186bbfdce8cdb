#include "libgen/sim/vent/sim.hpp"

#include <utility>

#include "libgen/sim/vent/turn.hpp"

namespace deadfall {

VentWorld::VentWorld(const Dungeon& played, PartyStart party_start)
    : dungeon(played),
      start(std::move(party_start)),
      plan(build_plan(played)),
      faults(duct_faults(played)),
      router(played),
      start_place(router.place_on(start.at)),
      map(played, faults),
      obstacles(played) {}

VentSim::VentSim(const Dungeon& dungeon, PartyStart start)
    : world_(std::make_shared<VentWorld>(dungeon, std::move(start))) {
    const Square at = world_->start.at;
    state_.party = {.at_m = dungeon.centre_m(at), .floor = at.floor, .keys = world_->start.keys};
    if (world_->start_place) state_.party.at_m = at_height(world_->start_place->at_m, dungeon.floor_y_m(at.floor));
    for (const PlannedVent& vent : plan().vents) state_.vents.push_back(vent_ambush::untouched(*world_, vent));
}

void VentSim::step() {
    const VentTurn turn{*world_, state_, events_};
    ++state_.tick;
    vent_party::move(turn);
    for (std::size_t vent = 0; vent < state_.vents.size(); ++vent) vent_ambush::advance(turn, vent);
    // Only now, so that a party which comes down a vent and goes straight back up has stood in the room.
    vent_party::start_order(turn);
}

void VentSim::order(const PartyOrder& order) {
    state_.party.orders.push_back(order);
    vent_party::start_order({*world_, state_, events_});
}

void VentSim::stop() { vent_party::stop({*world_, state_, events_}); }

const Plan& VentSim::plan() const { return world_->plan; }

std::vector<Event> VentSim::take_events() { return std::exchange(events_, {}); }

std::size_t VentSim::squares_searched() const { return world_->squares_searched; }

void VentSim::reload() { vent_ambush::recover({*world_, state_, events_}); }

}  // namespace deadfall
