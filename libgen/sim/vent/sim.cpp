#include "libgen/sim/vent/sim.hpp"

#include <utility>

#include "libgen/sim/vent/turn.hpp"

namespace deadfall {

VentWorld::VentWorld(const Dungeon& played, PartyStart party_start)
    : dungeon(played),
      start(std::move(party_start)),
      plan(build_plan(played)),
      router(played, start.at),
      start_place(router.start()),
      map(played),
      obstacles(played),
      vents_by_duct(played.ducts.size()),
      ambushes_by_room(plan.rooms.list.size()) {
    for (std::size_t index = 0; index < plan.vents.size(); ++index) {
        const PlannedVent& vent = plan.vents[index];
        vents_by_duct[vent.duct.index()] = Id<PlannedVent>(index);
        if (vent.ambush.valid()) ambushes_by_room[vent.room.index()].push_back(index);
    }
}

const std::optional<Stranding>& VentWorld::stranding() {
    if (!std::exchange(knows_stranding_, true)) stranding_ = find_stranding(dungeon);
    return stranding_;
}

void VentWorld::put_at_start(PartyState& party) const {
    party.at_m = dungeon.centre_m(start.at);
    if (start_place) party.at_m = at_height(start_place->at_m, party.at_m.y);
    party.floor = start.at.floor;
    party.deeds = {start.keys};
}

VentSim::VentSim(const Dungeon& dungeon, PartyStart start)
    : world_(std::make_shared<VentWorld>(dungeon, std::move(start))) {
    world_->put_at_start(state_.party);
    for (const PlannedVent& vent : plan().vents) state_.vents.push_back(vent_ambush::untouched(*world_, vent));
}

void VentSim::step() {
    const VentTurn turn{*world_, state_, events_};
    ++state_.tick;
    vent_party::move(turn);
    const RoomId room = plan().rooms.at(world_->dungeon.square_at(level(state_.party.at_m), state_.party.floor));
    if (room.valid()) {
        const std::vector<std::size_t>& here = world_->ambushes_by_room[room.index()];
        awake_.insert(here.begin(), here.end());
    }
    for (auto vent = awake_.begin(); vent != awake_.end();) {
        vent = vent_ambush::advance(turn, *vent) ? std::next(vent) : awake_.erase(vent);
    }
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

std::size_t VentSim::members_awake() const {
    std::size_t members = 0;
    for (const std::size_t vent : awake_) members += state_.vents[vent].members.size();
    return members;
}

void VentSim::reload() {
    vent_ambush::recover({*world_, state_, events_});
    for (std::size_t vent = 0; vent < state_.vents.size(); ++vent) awake_.insert(vent);
}

}  // namespace deadfall
