#include "libgen/dungeon/play/play_rules.hpp"

#include <map>
#include <string_view>

namespace deadfall {
namespace {

using LockKind = PlayRules::LockRule::Kind;

// A key or a lever by its id, with all of that id.
struct Opener {
    bool exists = false;
    bool has_lock = false;
    bool used_up = false;
    PlayFlag flag = no_flag;  // unless it is used up
    std::size_t pool = 0;     // if it is
};

}  // namespace

PlayRules::PlayRules(const PlayGraph& graph)
    : graph_(&graph),
      links_from_(graph.zones.size()),
      key_flags_(graph.keys.size(), no_flag),
      lever_flags_(graph.levers.size(), no_flag),
      door_flags_(graph.doors.size(), no_flag),
      lock_rules_(graph.locks.size()) {
    for (std::size_t link = 0; link < graph.links.size(); ++link) {
        links_from_[graph.links[link].from.index()].emplace_back(link);
    }
    walk_links();
    number_flags();
}

bool PlayRules::ends_play(PlayZoneId zone, const LinkMask& links) const {
    const PlayZone& own = (*graph_)[zone];
    return own.goal && own.keys.empty() && own.levers.empty() && flag_of(own.door) == no_flag &&
           std::ranges::none_of(links_from(zone), [&](PlayLinkId on) -> bool { return links[on.index()]; });
}

bool PlayRules::is_reversible(const LinkMask& links, const std::vector<bool>& zones) const {
    // A lever within a door could shut that door behind the party.
    const auto has_lever_in_door = [](const PlayZone& zone) { return !zone.levers.empty() && !zone.locks.empty(); };
    if (std::ranges::any_of(graph_->zones, has_lever_in_door)) return false;
    for (std::size_t index = 0; index < links.size(); ++index) {
        const PlayLink& link = graph_->links[index];
        const bool is_taken = links[index] && zones[link.from.index()] && zones[link.to.index()];
        if (is_taken && !ends_play(link.to, links) && !can_be_undone(link, links)) return false;
    }
    return true;
}

bool PlayRules::is_forgiving(const LinkMask& links) const {
    return pools_.empty() && std::ranges::count(lock_rules_, LockKind::Clear, &LockRule::kind) == 0 &&
           is_reversible(links, within_hope(links));
}

void PlayRules::walk_links() {
    std::vector<bool> seen(graph_->zones.size());
    std::vector<std::pair<PlayZoneId, std::vector<PlayLinkId>>> trail;
    const auto arrive = [&](PlayZoneId zone) {
        const PlayZoneId last = trail.empty() ? PlayZoneId() : trail.back().first;
        // Links are taken from the back: first those to a dead end such as a key's square, and last the way back.
        const auto rank = [&](PlayLinkId link) {
            const PlayZoneId to = (*graph_)[link].to;
            const auto leads_back = [&](PlayLinkId on) { return (*graph_)[on].to == zone; };
            return to == last ? 0 : 1 + static_cast<int>(std::ranges::all_of(links_from(to), leads_back));
        };
        std::vector<PlayLinkId> left(links_from(zone).rbegin(), links_from(zone).rend());
        std::ranges::stable_sort(left, {}, rank);
        seen[zone.index()] = true;
        trail.emplace_back(zone, std::move(left));
    };
    arrive(graph_->start);
    while (!trail.empty()) {
        std::vector<PlayLinkId>& left = trail.back().second;
        if (left.empty()) {
            trail.pop_back();
            continue;
        }
        walk_.push_back(left.back());
        left.pop_back();
        if (const PlayZoneId next = (*graph_)[walk_.back()].to; !seen[next.index()]) arrive(next);
    }
}

void PlayRules::number_flags() {
    const PlayGraph& graph = *graph_;
    std::map<std::string_view, Opener> keys;
    std::map<std::string_view, Opener> levers;
    const auto opener_of = [&](const Lock& lock) -> Opener& {
        return lock.has_lever() ? levers[lock.lever] : keys[lock.key];
    };
    for (const Key& key : graph.keys) keys.try_emplace(key.id, Opener{.exists = true, .used_up = key.used_up});
    for (const Lever& lever : graph.levers) levers[lever.id].exists = true;
    for (const Lock& lock : graph.locks) opener_of(lock).has_lock = true;
    for (auto& [id, key] : keys) {
        if (!key.used_up || !key.has_lock) continue;
        key.pool = pools_.size();
        pools_.emplace_back();
    }

    const auto new_flag = [&] { return static_cast<PlayFlag>(flag_count_++); };
    const auto shared_flag = [&](Opener& opener) {
        return opener.flag == no_flag && opener.has_lock ? opener.flag = new_flag() : opener.flag;
    };
    const auto number_key = [&](std::size_t index) {
        Opener& key = keys[graph.keys[index].id];
        if (key_flags_[index] != no_flag || !key.has_lock) return;
        key_flags_[index] = key.used_up ? pools_[key.pool].keys.emplace_back(new_flag()) : shared_flag(key);
    };
    const auto number_lock = [&](std::size_t index) {
        const Lock& lock = graph.locks[index];
        Opener& opener = opener_of(lock);
        const bool when_up = lock.has_lever() && lock.open_when == LeverPosition::Up;
        LockRule& rule = lock_rules_[index];
        if (!opener.exists) {
            rule.kind = when_up ? LockKind::Always : LockKind::Never;
        } else if (!opener.used_up) {
            rule = {when_up ? LockKind::Clear : LockKind::Set, shared_flag(opener)};
        } else if (rule.flag == no_flag) {
            rule = {LockKind::Spend, pools_[opener.pool].locks.emplace_back(new_flag()), opener.pool};
        }
    };
    const auto number_zone = [&](const PlayZone& zone) {
        for (const LockId lock : zone.locks) number_lock(lock.index());
        if (zone.door.valid() && graph.doors[zone.door.index()].kind == DoorKind::Shortcut &&
            flag_of(zone.door) == no_flag) {
            door_flags_[zone.door.index()] = new_flag();
        }
        for (const KeyId key : zone.keys) number_key(key.index());
        for (const LeverId lever : zone.levers) {
            lever_flags_[lever.index()] = shared_flag(levers[graph.levers[lever.index()].id]);
        }
    };
    number_zone(graph[graph.start]);
    for (const PlayLinkId link : walk_) number_zone(graph[graph[link].to]);
    for (const PlayZone& zone : graph.zones) number_zone(zone);
    // A scenario may start the party with a key whose square it could never get to.
    for (std::size_t key = 0; key < graph.keys.size(); ++key) number_key(key);
}

bool PlayRules::can_be_undone(const PlayLink& link, const LinkMask& links) const {
    const auto leads_back = [&](PlayLinkId on) { return links[on.index()] && (*graph_)[on].to == link.from; };
    if (std::ranges::any_of(links_from(link.to), leads_back)) return true;
    std::vector<bool> seen(graph_->zones.size());
    std::vector<PlayZoneId> pending{link.to};
    while (!pending.empty()) {
        const PlayZoneId zone = pending.back();
        pending.pop_back();
        for (const PlayLinkId id : links_from(zone)) {
            const PlayLink& on = (*graph_)[id];
            if (!links[id.index()]) continue;
            if (on.to == link.from) return true;
            if (seen[on.to.index()] || on.wrong_side || !(*graph_)[on.to].locks.empty()) continue;
            seen[on.to.index()] = true;
            pending.push_back(on.to);
        }
    }
    return false;
}

bool PlayRules::shuts_a_door(PlayFlag lever) const {
    return std::ranges::any_of(
        lock_rules_, [&](const LockRule& rule) { return rule.kind == LockKind::Clear && rule.flag == lever; });
}

bool PlayRules::is_plain(PlayZoneId zone) const {
    const PlayZone& own = (*graph_)[zone];
    return own.locks.empty() && own.keys.empty() && own.levers.empty() && !own.goal && flag_of(own.door) == no_flag;
}

Inventory PlayRules::first_inventory() const {
    Inventory held(flag_count_);
    take_contents(graph_->start, held);
    return held;
}

bool PlayRules::is_open(LockId lock, const Inventory& held) const {
    const LockRule& rule = rule_of(lock);
    if (rule.flag == no_flag) return rule.kind == LockKind::Always;
    return held[rule.flag] != (rule.kind == LockKind::Clear);
}

bool PlayRules::has_spare_key(std::size_t pool, const Inventory& held) const {
    const auto is_set = [&](PlayFlag flag) -> bool { return held[flag]; };
    return std::ranges::count_if(pools_[pool].keys, is_set) > std::ranges::count_if(pools_[pool].locks, is_set);
}

void PlayRules::take_contents(PlayZoneId zone, Inventory& held) const {
    const PlayZone& own = (*graph_)[zone];
    if (flag_of(own.door) != no_flag) held[flag_of(own.door)] = true;
    for (const KeyId key : own.keys) {
        if (flag_of(key) != no_flag) held[flag_of(key)] = true;
    }
}

bool PlayRules::enter(PlayZoneId zone, bool wrong_side, Inventory& held) const {
    const PlayZone& own = (*graph_)[zone];
    if (wrong_side && !held[flag_of(own.door)]) return false;
    for (const LockId lock : own.locks) {
        if (is_open(lock, held)) continue;
        const LockRule& rule = rule_of(lock);
        if (rule.kind != LockKind::Spend || !has_spare_key(rule.pool, held)) return false;
        held[rule.flag] = true;
    }
    take_contents(zone, held);
    return true;
}

LinkMask PlayRules::links_before_goal() const {
    LinkMask links;
    for (const PlayLink& link : graph_->links) links.push_back(!(*graph_)[link.from].goal);
    return links;
}

std::vector<bool> PlayRules::within_hope(const LinkMask& links, PlayZoneId from, const Inventory& held) const {
    std::vector<bool> reached(graph_->zones.size());
    std::vector<bool> can_throw(flag_count_);
    Inventory found = held;
    const auto may_open = [&](LockId lock) {
        const LockRule& rule = rule_of(lock);
        if (is_open(lock, found)) return true;
        return rule.kind == LockKind::Spend ? has_spare_key(rule.pool, found)
                                            : rule.flag != no_flag && can_throw[rule.flag];
    };
    std::vector<PlayZoneId> pending{from};
    std::vector<PlayZoneId> shut;
    while (!pending.empty()) {
        const PlayZoneId zone = pending.back();
        pending.pop_back();
        if (!reached[zone.index()]) {
            reached[zone.index()] = true;
            take_contents(zone, found);
            for (const LeverId lever : (*graph_)[zone].levers) {
                if (flag_of(lever) != no_flag) can_throw[flag_of(lever)] = true;
            }
            for (const PlayLinkId id : links_from(zone)) {
                const PlayLink& link = (*graph_)[id];
                if (!links[id.index()] || reached[link.to.index()]) continue;
                if (link.wrong_side && !held[flag_of((*graph_)[link.to].door)]) continue;
                (std::ranges::all_of((*graph_)[link.to].locks, may_open) ? pending : shut).push_back(link.to);
            }
        }
        if (!pending.empty()) continue;
        std::erase_if(shut, [&](PlayZoneId door) {
            const bool opens = std::ranges::all_of((*graph_)[door].locks, may_open);
            if (opens) pending.push_back(door);
            return opens;
        });
    }
    return reached;
}

}  // namespace deadfall
