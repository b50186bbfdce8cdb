#pragma once

#include <optional>
#include <span>
#include <vector>

#include "libgen/dungeon/play/state_moves.hpp"

namespace deadfall {

// Every state that can be come to from one state, along some links. The rules must outlive it.
//
// Which used-up keys the party has picked up so far is most of what tells states apart, and it cannot matter while the
// party can always walk back for the rest. So the search first leaves those keys out. It finds where the party can go
// for every choice of opened locks at once, counts the keys that lie there, and from that which choices can be paid
// for. Only if a key can be taken or spent beyond a point of no return does it follow every key.
class StateSpace {
public:
    enum class Search : bool { Quickest, EveryKey };

    StateSpace(const PlayRules& rules, const LinkMask& links, PlayZoneId from, const Inventory& held,
               Search search = Search::Quickest, std::size_t most_steps = most_proof_steps);

    // Once this is true every further result means nothing.
    [[nodiscard]] bool overflowed() const { return moves_->sets().overflowed(); }

    [[nodiscard]] const PlayStates& reached() const { return reached_; }
    [[nodiscard]] PlayStates reached_in(std::span<const PlayZoneId> zones) const;
    // Those that are reached and lead to one of `states`, which must be reached too.
    [[nodiscard]] PlayStates leading_to(const PlayStates& states);
    [[nodiscard]] PlayStates all_but(const PlayStates& states) { return moves_->without(reached_, states); }
    [[nodiscard]] bool contains(const PlayStates& states, PlayZoneId zone, const Inventory& held) const {
        return moves_->sets().contains(states[zone.index()], held);
    }
    // Where keys are left out, a state may lack a kept key or a shortcut that the party would have come by in opening
    // its locks. This is whether a real play is sure to come to one of the states.
    [[nodiscard]] bool has_real_state(const PlayStates& states);

private:
    // A lock that uses up a key, and the choices of opened locks from which it can be opened next.
    struct Opening {
        PlayFlag lock = no_flag;
        InventorySet from = InventorySet::None;
    };

    [[nodiscard]] bool search_without_keys(const LinkMask& links, const Inventory& held);
    [[nodiscard]] bool has_simple_doors(const LinkMask& links) const;
    void find_returning(const LinkMask& links, const Inventory& held);
    [[nodiscard]] InventorySet choices_in(InventorySet set);
    [[nodiscard]] InventorySet with_key_to_spare(const PlayRules::KeyPool& pool, const Inventory& held,
                                                 InventorySet among);
    [[nodiscard]] InventorySet at_shut_door(const PlayLink& link, LockId lock, const PlayStates& states);

    const PlayRules* rules_;
    PlayZoneId from_;
    std::size_t most_steps_;
    std::optional<StateMoves> moves_;
    PlayStates reached_;
    // These are only for a search that leaves keys out.
    PlayStates returning_;  // the states from which the party can get back to where it began
    std::vector<bool> is_lock_flag_;
    std::vector<Opening> openings_;
    InventorySet first_choice_ = InventorySet::None;
};

}  // namespace deadfall
