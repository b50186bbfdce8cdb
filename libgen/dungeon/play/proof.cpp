#include "libgen/dungeon/play/proof.hpp"

#include "libgen/dungeon/play/reach_in_play.hpp"

namespace deadfall {
namespace {

// Past this, it is worth looking for a play that plainly strands the party before searching on.
constexpr std::size_t quick_proof_steps = 2'000'000;

bool includes_goal(const PlayGraph& graph, const std::vector<bool>& zones) {
    for (std::size_t zone = 0; zone < zones.size(); ++zone) {
        if (zones[zone] && graph.zones[zone].goal) return true;
    }
    return false;
}

}  // namespace

Proof::Proof(const PlayGraph& graph) : rules_(graph), play_links_(rules_.links_before_goal()) {
    const bool has_hope = includes_goal(graph, rules_.within_hope(play_links_));
    if (!has_hope || rules_.is_forgiving(play_links_)) {
        outcome_ = has_hope ? PlayOutcome::Sound : PlayOutcome::Unwinnable;
        return;
    }
    search(quick_proof_steps);
    if (outcome_ != PlayOutcome::Incomplete) return;
    space_.reset();
    if (strands_plainly()) {
        outcome_ = PlayOutcome::Strands;
    } else {
        search(most_proof_steps);
    }
}

bool Proof::strands_plainly() const {
    const auto wins = [&](const std::vector<bool>& zones) { return includes_goal(rules_.graph(), zones); };
    if (!soon_comes_to(rules_, [&](PlayZoneId zone, const Inventory& held) { return is_stranded(zone, held); }))
        return false;
    const std::optional<std::vector<bool>> zones = deadfall::zones_in_reach(rules_, play_links_, wins);
    return zones && wins(*zones);
}

void Proof::search(std::size_t most_steps) {
    search(StateSpace::Search::Quickest, most_steps);
    if (outcome_ == PlayOutcome::Strands && !space_->has_real_state(stranded_)) {
        search(StateSpace::Search::EveryKey, most_steps);
    }
}

void Proof::search(StateSpace::Search way, std::size_t most_steps) {
    const PlayGraph& graph = rules_.graph();
    StateSpace& space = space_.emplace(rules_, play_links_, graph.start, rules_.first_inventory(), way, most_steps);
    const PlayStates won = space.reached_in(graph.goal_zones());
    stranded_ = space.all_but(space.leading_to(won));
    if (space.overflowed()) {
        outcome_ = PlayOutcome::Incomplete;
    } else if (is_empty(won)) {
        outcome_ = PlayOutcome::Unwinnable;
    } else {
        outcome_ = is_empty(stranded_) ? PlayOutcome::Sound : PlayOutcome::Strands;
    }
}

bool Proof::is_stranded(PlayZoneId zone, const Inventory& held) const {
    if (space_) return space_->contains(stranded_, zone, held);
    return !includes_goal(rules_.graph(), rules_.within_hope(play_links_, zone, held));
}

std::function<bool(PlayZoneId, const Inventory&)> Proof::leads_to_stranding() {
    if (!space_) return {};
    PlayStates leading = space_->leading_to(stranded_);
    if (space_->overflowed()) return {};
    return [&space = *space_, states = std::move(leading)](PlayZoneId zone, const Inventory& held) {
        return space.contains(states, zone, held);
    };
}

std::optional<std::vector<bool>> Proof::zones_in_reach() const {
    if (outcome_ == PlayOutcome::Incomplete) return std::nullopt;
    const std::vector<bool> hoped = rules_.within_hope(rules_.all_links());
    if (space_ && zones_of(space_->reached()) == hoped) return hoped;
    return deadfall::zones_in_reach(rules_, rules_.all_links(),
                                    [&](const std::vector<bool>& found) { return found == hoped; });
}

std::optional<std::vector<bool>> Proof::zones_in_reach(PlayZoneId zone, const Inventory& held) const {
    if (!space_) return rules_.within_hope(play_links_, zone, held);
    const StateSpace space(rules_, play_links_, zone, held);
    if (space.overflowed()) return std::nullopt;
    return zones_of(space.reached());
}

std::optional<bool> Proof::goal_needs_secret() const {
    const PlayGraph& graph = rules_.graph();
    if (outcome_ == PlayOutcome::Unwinnable) return false;
    LinkMask links = play_links_;
    bool has_secret = false;
    for (std::size_t link = 0; link < links.size(); ++link) {
        const SpecialDoorId door = graph[graph.links[link].to].door;
        if (!door.valid() || graph.doors[door.index()].kind != DoorKind::Secret) continue;
        links[link] = false;
        has_secret = true;
    }
    if (!has_secret) return false;
    if (!includes_goal(graph, rules_.within_hope(links))) return true;
    const std::optional<std::vector<bool>> zones = deadfall::zones_in_reach(
        rules_, links, [&](const std::vector<bool>& found) { return includes_goal(graph, found); });
    return zones ? std::optional(!includes_goal(graph, *zones)) : std::nullopt;
}

}  // namespace deadfall
