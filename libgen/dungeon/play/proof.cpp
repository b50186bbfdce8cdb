#include "libgen/dungeon/play/proof.hpp"

namespace deadfall {
namespace {

bool includes_goal(const PlayGraph& graph, const std::vector<bool>& zones) {
    for (std::size_t zone = 0; zone < zones.size(); ++zone) {
        if (zones[zone] && graph.zones[zone].goal) return true;
    }
    return false;
}

std::optional<std::vector<bool>> zones_after(StateSpace& space, PlayStates states, const LinkMask& links) {
    std::vector<bool> zones = zones_of(space.after(std::move(states), links));
    if (space.overflowed()) return std::nullopt;
    return zones;
}

}  // namespace

Proof::Proof(const PlayGraph& graph) : rules_(graph) {
    const LinkMask links = rules_.links_before_goal();
    const bool has_hope = includes_goal(graph, rules_.within_hope(links));
    if (!has_hope || rules_.is_forgiving(links)) {
        outcome_ = has_hope ? PlayOutcome::Sound : PlayOutcome::Unwinnable;
        return;
    }
    StateSpace& space = space_.emplace(rules_);
    reached_ = space.after(space.just(graph.start, rules_.first_inventory()), links);
    PlayStates won = reached_;
    for (std::size_t zone = 0; zone < won.size(); ++zone) {
        if (!graph.zones[zone].goal) won[zone] = InventorySet::None;
    }
    stranded_ = space.without(reached_, space.before(std::move(won), reached_, links));
    if (space.overflowed()) return;
    if (!includes_goal(graph, zones_of(reached_))) {
        outcome_ = PlayOutcome::Unwinnable;
    } else {
        const bool sound = std::ranges::count(stranded_, InventorySet::None) == std::ssize(stranded_);
        outcome_ = sound ? PlayOutcome::Sound : PlayOutcome::Strands;
    }
}

bool Proof::is_stranded(PlayZoneId zone, const Inventory& held) const {
    return space_ && space_->contains(stranded_, zone, held);
}

std::function<bool(PlayZoneId, const Inventory&)> Proof::leads_to_stranding() {
    if (!space_) return {};
    PlayStates leading = space_->before(stranded_, reached_, rules_.links_before_goal());
    if (space_->overflowed()) return {};
    return [&space = *space_, states = std::move(leading)](PlayZoneId zone, const Inventory& held) {
        return space.contains(states, zone, held);
    };
}

std::optional<std::vector<bool>> Proof::zones_in_reach() {
    if (!space_) return deadfall::zones_in_reach(rules_, rules_.all_links());
    if (outcome_ == PlayOutcome::Incomplete) return std::nullopt;
    std::vector<bool> zones = zones_of(reached_);
    if (zones == rules_.within_hope(rules_.all_links())) return zones;
    return zones_after(*space_, reached_, rules_.all_links());
}

std::optional<std::vector<bool>> Proof::zones_in_reach(PlayZoneId zone, const Inventory& held) {
    StateSpace space(rules_);
    return zones_after(space, space.just(zone, held), rules_.links_before_goal());
}

std::optional<bool> Proof::goal_needs_secret() const {
    const PlayGraph& graph = rules_.graph();
    if (outcome_ == PlayOutcome::Unwinnable) return false;
    LinkMask links = rules_.links_before_goal();
    bool has_secret = false;
    for (std::size_t link = 0; link < links.size(); ++link) {
        const SpecialDoorId door = graph[graph.links[link].to].door;
        if (!door.valid() || graph.doors[door.index()].kind != DoorKind::Secret) continue;
        links[link] = false;
        has_secret = true;
    }
    if (!has_secret) return false;
    if (!includes_goal(graph, rules_.within_hope(links))) return true;
    const std::optional<std::vector<bool>> zones = deadfall::zones_in_reach(rules_, links);
    return zones ? std::optional(!includes_goal(graph, *zones)) : std::nullopt;
}

std::optional<std::vector<bool>> zones_in_reach(const PlayRules& rules, const LinkMask& links) {
    if (rules.flag_count() == 0 || rules.is_forgiving(links)) return rules.within_hope(links);
    StateSpace space(rules);
    return zones_after(space, space.just(rules.graph().start, rules.first_inventory()), links);
}

}  // namespace deadfall
