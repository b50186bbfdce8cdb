#include "libgen/dungeon/play/state_space.hpp"

#include <set>
#include <tuple>
#include <utility>

// Each search goes round the links in walking order, again and again, until a round adds no state.
namespace deadfall {

StateSpace::StateSpace(const PlayRules& rules) : rules_(&rules) {
    for (const PlayRules::KeyPool& pool : rules.pools()) spare_keys_.push_back(sets_.with_spare_key(pool));
}

PlayStates StateSpace::just(PlayZoneId zone, const Inventory& held) {
    PlayStates states(rules_->graph().zones.size(), InventorySet::None);
    states[zone.index()] = sets_.just(held);
    return states;
}

PlayStates StateSpace::without(PlayStates states, const PlayStates& others) {
    for (std::size_t zone = 0; zone < states.size(); ++zone) states[zone] = sets_.without(states[zone], others[zone]);
    return states;
}

// The inventories with which the party gets past the lock.
InventorySet StateSpace::passing(LockId lock) {
    using LockRule = PlayRules::LockRule;
    const LockRule& rule = rules_->rule_of(lock);
    if (rule.flag == no_flag) return rule.kind == LockRule::Kind::Always ? InventorySet::All : InventorySet::None;
    const InventorySet open = sets_.where(rule.flag, rule.kind != LockRule::Kind::Clear);
    return rule.kind == LockRule::Kind::Spend ? sets_.either(open, spare_keys_[rule.pool]) : open;
}

InventorySet StateSpace::after_entering(const PlayLink& link, InventorySet set) {
    const PlayZone& zone = rules_->graph()[link.to];
    if (link.wrong_side) set = sets_.both(set, sets_.where(rules_->flag_of(zone.door), true));
    for (const LockId lock : zone.locks) {
        set = sets_.both(set, passing(lock));
        const PlayRules::LockRule& rule = rules_->rule_of(lock);
        if (rule.kind == PlayRules::LockRule::Kind::Spend) set = sets_.after_setting(set, rule.flag);
    }
    for (const KeyId key : zone.keys) set = sets_.after_setting(set, rules_->flag_of(key));
    return sets_.after_setting(set, rules_->flag_of(zone.door));
}

InventorySet StateSpace::before_entering(const PlayLink& link, InventorySet set) {
    const PlayZone& zone = rules_->graph()[link.to];
    set = sets_.before_setting(set, rules_->flag_of(zone.door));
    for (const KeyId key : zone.keys) set = sets_.before_setting(set, rules_->flag_of(key));
    for (auto lock = zone.locks.rbegin(); lock != zone.locks.rend(); ++lock) {
        const PlayRules::LockRule& rule = rules_->rule_of(*lock);
        if (rule.kind == PlayRules::LockRule::Kind::Spend) set = sets_.before_setting(set, rule.flag);
        set = sets_.both(set, passing(*lock));
    }
    return link.wrong_side ? sets_.both(set, sets_.where(rules_->flag_of(zone.door), true)) : set;
}

InventorySet StateSpace::with_levers_thrown(PlayZoneId zone, InventorySet set) {
    for (const LeverId lever : rules_->graph()[zone].levers) set = sets_.either_way(set, rules_->flag_of(lever));
    return set;
}

std::vector<PlayLink> StateSpace::distinct_links(const LinkMask& links) const {
    std::vector<PlayLink> distinct;
    std::set<std::tuple<PlayZoneId, PlayZoneId, bool>> seen;
    for (const PlayLinkId id : rules_->links_in_walking_order()) {
        const PlayLink& link = rules_->graph()[id];
        if (links[id.index()] && seen.emplace(link.from, link.to, link.wrong_side).second) distinct.push_back(link);
    }
    return distinct;
}

PlayStates StateSpace::after(PlayStates states, const LinkMask& links) {
    const std::vector<PlayLink> round = distinct_links(links);
    for (std::size_t zone = 0; zone < states.size(); ++zone) {
        states[zone] = with_levers_thrown(PlayZoneId(zone), states[zone]);
    }
    std::vector<InventorySet> carried(round.size(), InventorySet::None);
    for (bool grew = true; std::exchange(grew, false) && !overflowed();) {
        for (std::size_t place = 0; place < round.size(); ++place) {
            const PlayLink& link = round[place];
            const InventorySet leaving = states[link.from.index()];
            if (std::exchange(carried[place], leaving) == leaving) continue;
            InventorySet& there = states[link.to.index()];
            there = sets_.either(there, with_levers_thrown(link.to, after_entering(link, leaving)));
            grew = true;
        }
    }
    return states;
}

PlayStates StateSpace::before(PlayStates states, const PlayStates& within, const LinkMask& links) {
    const std::vector<PlayLink> round = distinct_links(links);
    for (std::size_t zone = 0; zone < states.size(); ++zone) {
        states[zone] = with_levers_thrown(PlayZoneId(zone), states[zone]);
    }
    std::vector<InventorySet> carried(round.size(), InventorySet::None);
    for (bool grew = true; std::exchange(grew, false) && !overflowed();) {
        for (std::size_t place = round.size(); place-- > 0;) {
            const PlayLink& link = round[place];
            const InventorySet arriving = states[link.to.index()];
            InventorySet& here = states[link.from.index()];
            if (here == within[link.from.index()] || std::exchange(carried[place], arriving) == arriving) continue;
            const InventorySet leaving = sets_.both(before_entering(link, arriving), within[link.from.index()]);
            here = sets_.either(here, with_levers_thrown(link.from, leaving));
            grew = true;
        }
    }
    return states;
}

std::vector<bool> zones_of(const PlayStates& states) {
    std::vector<bool> zones;
    for (const InventorySet set : states) zones.push_back(set != InventorySet::None);
    return zones;
}

}  // namespace deadfall
