#include "libgen/dungeon/play/state_moves.hpp"

#include <ranges>
#include <set>
#include <tuple>
#include <utility>

// Each search goes round the links in walking order, again and again, until a round adds no state.
namespace deadfall {

StateMoves::StateMoves(const PlayRules& rules, const LinkMask& links, UsedUpKeys used_up_keys, std::size_t most_steps)
    : rules_(&rules), sets_(most_steps), left_out_(rules.flag_count()) {
    std::set<std::tuple<PlayZoneId, PlayZoneId, bool>> seen;
    for (const PlayLinkId id : rules.links_in_walking_order()) {
        const PlayLink& link = rules.graph()[id];
        if (links[id.index()] && seen.emplace(link.from, link.to, link.wrong_side).second) links_.push_back(link);
    }
    const bool leaves_out = used_up_keys == UsedUpKeys::LeftOut;
    for (const PlayRules::KeyPool& pool : rules.pools()) {
        spare_keys_.push_back(leaves_out ? InventorySet::None : sets_.with_spare_key(pool));
        for (const PlayFlag key : pool.keys) left_out_[key] = leaves_out;
        for (const PlayFlag lock : pool.locks) left_out_[lock] = leaves_out;
    }
}

PlayFlag StateMoves::flag_set_by(LockId lock) const {
    const PlayRules::LockRule& rule = rules_->rule_of(lock);
    return rule.kind == PlayRules::LockRule::Kind::Spend ? followed(rule.flag) : no_flag;
}

PlayStates StateMoves::without(PlayStates states, const PlayStates& others) {
    for (std::size_t zone = 0; zone < states.size(); ++zone) states[zone] = sets_.without(states[zone], others[zone]);
    return states;
}

InventorySet StateMoves::passing(LockId lock) {
    using LockRule = PlayRules::LockRule;
    const LockRule& rule = rules_->rule_of(lock);
    if (rule.flag == no_flag) return rule.kind == LockRule::Kind::Always ? InventorySet::All : InventorySet::None;
    const InventorySet open = sets_.where(rule.flag, rule.kind != LockRule::Kind::Clear);
    return rule.kind == LockRule::Kind::Spend ? sets_.either(open, spare_keys_[rule.pool]) : open;
}

InventorySet StateMoves::after_entering(const PlayLink& link, InventorySet set) {
    const PlayZone& zone = rules_->graph()[link.to];
    if (link.wrong_side) set = sets_.both(set, sets_.where(rules_->flag_of(zone.door), true));
    for (const LockId lock : zone.locks) set = sets_.after_setting(sets_.both(set, passing(lock)), flag_set_by(lock));
    for (const KeyId key : zone.keys) set = sets_.after_setting(set, followed(rules_->flag_of(key)));
    return sets_.after_setting(set, rules_->flag_of(zone.door));
}

InventorySet StateMoves::before_entering(const PlayLink& link, InventorySet set) {
    const PlayZone& zone = rules_->graph()[link.to];
    set = sets_.before_setting(set, rules_->flag_of(zone.door));
    for (const KeyId key : zone.keys) set = sets_.before_setting(set, followed(rules_->flag_of(key)));
    for (const LockId lock : std::views::reverse(zone.locks)) {
        set = sets_.both(sets_.before_setting(set, flag_set_by(lock)), passing(lock));
    }
    return link.wrong_side ? sets_.both(set, sets_.where(rules_->flag_of(zone.door), true)) : set;
}

InventorySet StateMoves::with_levers_thrown(PlayZoneId zone, InventorySet set) {
    for (const LeverId lever : rules_->graph()[zone].levers) set = sets_.either_way(set, rules_->flag_of(lever));
    return set;
}

PlayStates StateMoves::after(PlayStates states) {
    for (std::size_t zone = 0; zone < states.size(); ++zone) {
        states[zone] = with_levers_thrown(PlayZoneId(zone), states[zone]);
    }
    std::vector<InventorySet> carried(links_.size(), InventorySet::None);
    for (bool grew = true; std::exchange(grew, false) && !sets_.overflowed();) {
        for (std::size_t place = 0; place < links_.size(); ++place) {
            const PlayLink& link = links_[place];
            const InventorySet leaving = states[link.from.index()];
            if (std::exchange(carried[place], leaving) == leaving) continue;
            InventorySet& there = states[link.to.index()];
            there = sets_.either(there, with_levers_thrown(link.to, after_entering(link, leaving)));
            grew = true;
        }
    }
    return states;
}

PlayStates StateMoves::before(PlayStates states, const PlayStates& within) {
    for (std::size_t zone = 0; zone < states.size(); ++zone) {
        states[zone] = with_levers_thrown(PlayZoneId(zone), states[zone]);
    }
    std::vector<InventorySet> carried(links_.size(), InventorySet::None);
    for (bool grew = true; std::exchange(grew, false) && !sets_.overflowed();) {
        for (std::size_t place = links_.size(); place-- > 0;) {
            const PlayLink& link = links_[place];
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

bool is_empty(const PlayStates& states) { return std::ranges::count(states, InventorySet::None) == std::ssize(states); }

}  // namespace deadfall
