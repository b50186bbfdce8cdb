#include "libgen/dungeon/play/state_space.hpp"

#include <map>
#include <ranges>
#include <utility>

// A choice is a set of opened locks. As an InventorySet it tests only the flags of locks.
namespace deadfall {
namespace {

bool uses_up_key(const PlayRules& rules, LockId lock) {
    return rules.rule_of(lock).kind == PlayRules::LockRule::Kind::Spend;
}

}  // namespace

StateSpace::StateSpace(const PlayRules& rules, const LinkMask& links, PlayZoneId from, const Inventory& held,
                       Search search, std::size_t most_steps)
    : rules_(&rules), from_(from), most_steps_(most_steps) {
    if (search == Search::Quickest && !rules.pools().empty() && search_without_keys(links, held)) return;
    returning_.clear();
    reached_.assign(rules.graph().zones.size(), InventorySet::None);
    reached_[from.index()] =
        moves_.emplace(rules, links, StateMoves::UsedUpKeys::Followed, most_steps).sets().just(held);
    reached_ = moves_->after(std::move(reached_));
}

// Whether each door takes at most one key, and the party can step back out of it once it has paid.
bool StateSpace::has_simple_doors(const LinkMask& links) const {
    const PlayGraph& graph = rules_->graph();
    for (std::size_t index = 0; index < links.size(); ++index) {
        const PlayLink& link = graph.links[index];
        const auto keys =
            std::ranges::count_if(graph[link.to].locks, [&](LockId lock) { return uses_up_key(*rules_, lock); });
        if (links[index] && keys > 0 && (keys > 1 || !rules_->can_be_undone(link, links))) return false;
    }
    return true;
}

void StateSpace::find_returning(const LinkMask& links, const Inventory& held) {
    const PlayGraph& graph = rules_->graph();
    const auto is_open = [&](LockId lock) { return rules_->is_open(lock, held); };
    if (std::ranges::all_of(graph[from_].locks, is_open) && rules_->is_reversible(links, zones_of(reached_))) {
        returning_ = reached_;
        for (std::size_t zone = 0; zone < returning_.size(); ++zone) {
            if (rules_->ends_play(PlayZoneId(zone), links)) returning_[zone] = InventorySet::None;
        }
        return;
    }
    InventorySet as_begun = reached_[from_.index()];
    for (std::size_t lever = 0; lever < graph.levers.size(); ++lever) {
        const PlayFlag flag = rules_->flag_of(LeverId(lever));
        if (flag != no_flag) as_begun = moves_->sets().both(as_begun, moves_->sets().where(flag, held[flag]));
    }
    returning_.assign(reached_.size(), InventorySet::None);
    returning_[from_.index()] = as_begun;
    returning_ = moves_->before(std::move(returning_), reached_);
}

InventorySet StateSpace::choices_in(InventorySet set) { return moves_->sets().testing_only(set, is_lock_flag_); }

InventorySet StateSpace::with_key_to_spare(const PlayRules::KeyPool& pool, const Inventory& held, InventorySet among) {
    InventorySets& sets = moves_->sets();
    const PlayGraph& graph = rules_->graph();
    std::map<PlayFlag, InventorySet> can_fetch;
    for (const PlayFlag key : pool.keys) can_fetch[key] = held[key] ? InventorySet::All : InventorySet::None;
    for (std::size_t zone = 0; zone < graph.zones.size(); ++zone) {
        for (const KeyId key : graph.zones[zone].keys) {
            const auto own = can_fetch.find(rules_->flag_of(key));
            if (own != can_fetch.end()) own->second = sets.either(own->second, choices_in(returning_[zone]));
        }
    }
    // By count: the choices with at least so many keys, and then with at least so many left over.
    std::vector<InventorySet> at_least(pool.locks.size() + 2, InventorySet::None);
    at_least[0] = among;
    for (const auto& [key, fetched] : can_fetch) {
        for (std::size_t count = at_least.size(); --count > 0;) {
            at_least[count] = sets.either(at_least[count], sets.both(at_least[count - 1], fetched));
        }
    }
    for (const PlayFlag lock : pool.locks) {
        for (std::size_t count = 1; count + 1 < at_least.size(); ++count) {
            at_least[count] = sets.either(sets.both(at_least[count], sets.where(lock, false)), at_least[count + 1]);
        }
        at_least.pop_back();
    }
    return at_least[1];
}

// The choices in which one of `states` stands before the link's door, and only `lock` keeps it out.
InventorySet StateSpace::at_shut_door(const PlayLink& link, LockId lock, const PlayStates& states) {
    InventorySets& sets = moves_->sets();
    const PlayZone& door = rules_->graph()[link.to];
    InventorySet there = states[link.from.index()];
    if (link.wrong_side) there = sets.both(there, sets.where(rules_->flag_of(door.door), true));
    for (const LockId other : door.locks) {
        if (other != lock) there = sets.both(there, moves_->passing(other));
    }
    return sets.both(choices_in(there), sets.where(rules_->rule_of(lock).flag, false));
}

bool StateSpace::search_without_keys(const LinkMask& links, const Inventory& held) {
    if (!has_simple_doors(links)) return false;
    const PlayGraph& graph = rules_->graph();
    InventorySets& sets = moves_.emplace(*rules_, links, StateMoves::UsedUpKeys::LeftOut, most_steps_).sets();
    InventorySet begun = sets.just(held);
    std::vector<bool> is_key_flag(held.size());
    is_lock_flag_ = is_key_flag;
    for (const PlayRules::KeyPool& pool : rules_->pools()) {
        for (const PlayFlag key : pool.keys) is_key_flag[key] = true;
        for (const PlayFlag lock : pool.locks) is_lock_flag_[lock] = true;
    }
    first_choice_ = choices_in(begun);
    for (PlayFlag flag = 0; flag < held.size(); ++flag) {
        if (is_key_flag[flag] || (is_lock_flag_[flag] && !held[flag])) begun = sets.either_way(begun, flag);
    }
    reached_.assign(graph.zones.size(), InventorySet::None);
    reached_[from_.index()] = begun;
    reached_ = moves_->after(std::move(reached_));
    find_returning(links, held);
    const PlayStates beyond_return = moves_->without(reached_, returning_);

    // Keys are counted only for the choices in which every opened lock can be come to, which are far fewer.
    std::map<PlayFlag, InventorySet> can_come_to;
    for (std::size_t zone = 0; zone < graph.zones.size(); ++zone) {
        for (const LockId lock : graph.zones[zone].locks) {
            if (!uses_up_key(*rules_, lock) || held[rules_->rule_of(lock).flag]) continue;
            InventorySet& choices = can_come_to[rules_->rule_of(lock).flag];
            choices = sets.either(choices, choices_in(reached_[zone]));
        }
    }
    InventorySet joined_up = choices_in(begun);
    for (const auto& [lock, choices] : can_come_to) {
        joined_up = sets.both(joined_up, sets.either(choices, sets.where(lock, false)));
    }
    std::vector<InventorySet> spare;
    for (const PlayRules::KeyPool& pool : rules_->pools()) spare.push_back(with_key_to_spare(pool, held, joined_up));

    InventorySet needs_every_key = InventorySet::None;
    for (const PlayLink& link : moves_->links()) {
        for (const LockId lock : graph[link.to].locks) {
            if (!uses_up_key(*rules_, lock)) continue;
            const PlayRules::LockRule& rule = rules_->rule_of(lock);
            const InventorySet from = sets.both(at_shut_door(link, lock, returning_), spare[rule.pool]);
            const auto known = std::ranges::find(openings_, rule.flag, &Opening::lock);
            Opening& opening = known == openings_.end() ? openings_.emplace_back(Opening{rule.flag}) : *known;
            opening.from = sets.either(opening.from, from);
            needs_every_key =
                sets.either(needs_every_key, sets.both(at_shut_door(link, lock, beyond_return), spare[rule.pool]));
        }
    }
    for (std::size_t zone = 0; zone < graph.zones.size(); ++zone) {
        for (const KeyId key : graph.zones[zone].keys) {
            const PlayFlag flag = rules_->flag_of(key);
            if (flag == no_flag || !is_key_flag[flag] || held[flag]) continue;
            needs_every_key = sets.either(needs_every_key, choices_in(beyond_return[zone]));
        }
    }

    InventorySet paid_for = first_choice_;
    for (InventorySet known = InventorySet::None; std::exchange(known, paid_for) != paid_for && !sets.overflowed();) {
        for (const Opening& opening : openings_) {
            paid_for = sets.either(paid_for, sets.after_setting(sets.both(paid_for, opening.from), opening.lock));
        }
    }
    if (sets.both(paid_for, needs_every_key) != InventorySet::None) return false;
    for (Opening& opening : openings_) opening.from = sets.both(opening.from, paid_for);
    for (InventorySet& set : reached_) set = sets.both(set, paid_for);
    for (InventorySet& set : returning_) set = sets.both(set, paid_for);
    return !sets.overflowed();
}

PlayStates StateSpace::reached_in(std::span<const PlayZoneId> zones) const {
    PlayStates states(reached_.size(), InventorySet::None);
    for (const PlayZoneId zone : zones) states[zone.index()] = reached_[zone.index()];
    return states;
}

PlayStates StateSpace::leading_to(const PlayStates& states) {
    if (returning_.empty()) return moves_->before(states, reached_);
    // A party that can get back to where it began can get to every state of its choice, and on to further choices.
    InventorySets& sets = moves_->sets();
    InventorySet choices = InventorySet::None;
    for (const InventorySet set : states) choices = sets.either(choices, choices_in(set));
    for (InventorySet known = InventorySet::None; std::exchange(known, choices) != choices && !sets.overflowed();) {
        for (const auto& opening : std::views::reverse(openings_)) {
            choices = sets.either(choices, sets.both(sets.before_setting(choices, opening.lock), opening.from));
        }
    }
    PlayStates leading = moves_->before(moves_->without(states, returning_), all_but(returning_));
    for (std::size_t zone = 0; zone < leading.size(); ++zone) {
        leading[zone] = sets.either(leading[zone], sets.both(returning_[zone], choices));
    }
    return leading;
}

bool StateSpace::has_real_state(const PlayStates& states) {
    const PlayGraph& graph = rules_->graph();
    const bool keeps_nothing = std::ranges::all_of(graph.keys, &Key::used_up) &&
                               std::ranges::count(graph.doors, DoorKind::Shortcut, &SpecialDoor::kind) == 0;
    if (returning_.empty() || keeps_nothing) return !is_empty(states);
    InventorySets& sets = moves_->sets();
    for (std::size_t zone = 0; zone < states.size(); ++zone) {
        if (sets.both(states[zone], sets.either(returning_[zone], first_choice_)) != InventorySet::None) return true;
    }
    return false;
}

}  // namespace deadfall
