#include "validators/battlefield/player_reach.hpp"

#include <algorithm>

namespace deadfall {

PlayerReach::PlayerReach(const Match& match, int player) : match_(&match) {
    // A builder can take down its owner's walls, so with one only an ally's are there for good.
    std::vector<int> allies = match.side_of(player);
    std::erase(allies, player);
    const auto is_builder = [&](const PlacedTroops& force) {
        return force.owner_id == player && force.kind != nullptr && force.kind->harvests;
    };
    const bool has_builder = std::any_of(match.forces.begin(), match.forces.end(), is_builder);
    for (const PlacedTroops& force : match.forces) {
        if (force.owner_id != player || !force.start) continue;
        Mover mover = match.mover_of(force);
        if (has_builder) mover.side = allies;
        add(troops_, mover, {*force.start});
        if (is_builder(force)) add(builders_, mover, {*force.start});
    }
    for (const Structure& structure : match.structures) {
        if (structure.is_barracks() && structure.player_id == player) add_barracks(structure, allies);
    }
    for (const Structure& structure : match.structures) {
        if (!structure.is_barracks() || match.allied(player, structure.player_id)) continue;
        if (troops_reach(match.navigation.surroundings_of(structure))) add_barracks(structure, allies);
    }
}

void PlayerReach::add(Starts& starts, const Mover& mover, Destination place) const {
    for (const AreaId area : match_->navigation.of(mover).areas_at(place)) starts[mover].try_emplace(area, place);
}

void PlayerReach::add_barracks(const Structure& barracks, const std::vector<int>& allies) {
    const Destination yard = match_->navigation.surroundings_of(barracks);
    add(troops_, {.side = allies}, yard);
    add(builders_, {.side = allies}, yard);
}

bool PlayerReach::reaches(const Starts& starts, Destination place) const {
    for (const auto& [mover, places] : starts) {
        for (const AreaId area : match_->navigation.of(mover).areas_at(place)) {
            if (places.contains(area)) return true;
        }
    }
    return false;
}

std::string PlayerReach::barrier_to(Destination place, BarrierNamer& namer) const {
    if (troops_.empty()) return "the lack of any troop that can move";
    const auto& [mover, places] = *troops_.rbegin();
    const Reachability& reach = match_->navigation.of(mover);
    const auto largest = std::max_element(places.begin(), places.end(), [&](const auto& one, const auto& other) {
        return reach.cells_in(one.first) < reach.cells_in(other.first);
    });
    return namer.between(mover, largest->second, place);
}

}  // namespace deadfall
