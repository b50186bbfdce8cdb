#pragma once

#include <vector>

#include "libgen/dungeon/play/inventory_sets.hpp"

namespace deadfall {

// A set of the states of a play: for each zone, the inventories that the party has there.
using PlayStates = std::vector<InventorySet>;

// Makes every move along some links from a whole set of states at once. The rules must outlive it.
class StateMoves {
public:
    enum class UsedUpKeys : bool {
        Followed,  // each is taken and spent, as in a real play
        LeftOut    // none is taken or spent, so their locks stay as each inventory has them
    };

    StateMoves(const PlayRules& rules, const LinkMask& links, UsedUpKeys used_up_keys, std::size_t most_steps);

    [[nodiscard]] InventorySets& sets() { return sets_; }
    [[nodiscard]] const InventorySets& sets() const { return sets_; }
    // In walking order, and only one of those that join the same two zones.
    [[nodiscard]] const std::vector<PlayLink>& links() const { return links_; }

    // The inventories with which the party gets past the lock.
    [[nodiscard]] InventorySet passing(LockId lock);
    // The states that these lead to, themselves included.
    [[nodiscard]] PlayStates after(PlayStates states);
    // Those of `within` that lead to one of `states`. No move may lead out of `within`.
    [[nodiscard]] PlayStates before(PlayStates states, const PlayStates& within);
    [[nodiscard]] PlayStates without(PlayStates states, const PlayStates& others);

private:
    // The flag, unless it is one that is left out.
    [[nodiscard]] PlayFlag followed(PlayFlag flag) const { return flag != no_flag && left_out_[flag] ? no_flag : flag; }
    [[nodiscard]] PlayFlag flag_set_by(LockId lock) const;
    [[nodiscard]] InventorySet after_entering(const PlayLink& link, InventorySet set);
    [[nodiscard]] InventorySet before_entering(const PlayLink& link, InventorySet set);
    [[nodiscard]] InventorySet with_levers_thrown(PlayZoneId zone, InventorySet set);

    const PlayRules* rules_;
    std::vector<PlayLink> links_;
    InventorySets sets_;
    std::vector<bool> left_out_;            // by flag
    std::vector<InventorySet> spare_keys_;  // by pool
};

// By zone: whether it has any state.
[[nodiscard]] std::vector<bool> zones_of(const PlayStates& states);
[[nodiscard]] bool is_empty(const PlayStates& states);

}  // namespace deadfall
