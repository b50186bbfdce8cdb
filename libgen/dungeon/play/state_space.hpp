#pragma once

#include <vector>

#include "libgen/dungeon/play/inventory_sets.hpp"

namespace deadfall {

// A set of the states of a play: for each zone, the inventories that the party has there.
using PlayStates = std::vector<InventorySet>;

// Follows every order of play at once. The rules must outlive it.
class StateSpace {
public:
    explicit StateSpace(const PlayRules& rules);

    // Once this is true every further result means nothing.
    [[nodiscard]] bool overflowed() const { return sets_.overflowed(); }
    [[nodiscard]] std::size_t stored_states() const { return sets_.node_count(); }

    [[nodiscard]] PlayStates just(PlayZoneId zone, const Inventory& held);
    [[nodiscard]] PlayStates without(PlayStates states, const PlayStates& others);
    [[nodiscard]] bool contains(const PlayStates& states, PlayZoneId zone, const Inventory& held) const {
        return sets_.contains(states[zone.index()], held);
    }

    // The states that these lead to, themselves included.
    [[nodiscard]] PlayStates after(PlayStates states, const LinkMask& links);
    // Those of `within` that lead to one of `states`. No move may lead out of `within`.
    [[nodiscard]] PlayStates before(PlayStates states, const PlayStates& within, const LinkMask& links);

private:
    [[nodiscard]] InventorySet passing(LockId lock);
    [[nodiscard]] InventorySet after_entering(const PlayLink& link, InventorySet set);
    [[nodiscard]] InventorySet before_entering(const PlayLink& link, InventorySet set);
    [[nodiscard]] InventorySet with_levers_thrown(PlayZoneId zone, InventorySet set);
    [[nodiscard]] std::vector<PlayLink> distinct_links(const LinkMask& links) const;

    const PlayRules* rules_;
    InventorySets sets_;
    std::vector<InventorySet> spare_keys_;  // by pool
};

// By zone: whether it has any state.
[[nodiscard]] std::vector<bool> zones_of(const PlayStates& states);

}  // namespace deadfall
