#include "libgen/dungeon/play/reach_in_play.hpp"

#include <deque>
#include <unordered_map>

#include "libgen/dungeon/play/state_space.hpp"

namespace deadfall {
namespace {

constexpr std::size_t most_greedy_states = 30'000;
constexpr std::size_t most_early_states = 5'000;

enum class StateOrder : bool {
    Nearest,
    // Plays on from the state that it met last, which mostly has gained the most. That nearly always gets everywhere
    // that any play can, in a small part of the time that it takes to follow them all.
    Greedy
};

// Calls `visit` with states of plays, one by one, until it returns true or has had `most_states`. Gives whether it did.
template <typename Visit>
bool visit_states(const PlayRules& rules, const LinkMask& links, StateOrder order, std::size_t most_states,
                  const Visit& visit) {
    const PlayGraph& graph = rules.graph();
    std::unordered_map<Inventory, std::vector<bool>> seen;
    std::deque<std::pair<PlayZoneId, const Inventory*>> pending;
    const auto meet = [&](PlayZoneId zone, const Inventory& held, bool may_gain) {
        auto& [known, in_zones] = *seen.try_emplace(held, graph.zones.size()).first;
        if (in_zones[zone.index()]) return;
        in_zones[zone.index()] = true;
        pending.insert(may_gain && order == StateOrder::Greedy ? pending.begin() : pending.end(), {zone, &known});
    };
    meet(graph.start, rules.first_inventory(), true);
    Inventory next;
    for (std::size_t states = 0; !pending.empty() && states < most_states; ++states) {
        const auto [zone, held] = pending.front();
        pending.pop_front();
        if (visit(zone, *held)) return true;
        for (const PlayLinkId id : rules.links_from(zone)) {
            next = *held;
            const PlayLink& link = graph[id];
            if (links[id.index()] && rules.enter(link.to, link.wrong_side, next)) meet(link.to, next, true);
        }
        for (const LeverId lever : graph[zone].levers) {
            const PlayFlag flag = rules.flag_of(lever);
            if (flag == no_flag) continue;
            next = *held;
            next[flag].flip();
            meet(zone, next, next[flag]);
        }
    }
    return false;
}

}  // namespace

std::optional<std::vector<bool>> zones_in_reach(const PlayRules& rules, const LinkMask& links,
                                                const std::function<bool(const std::vector<bool>&)>& is_enough) {
    if (rules.flag_count() == 0 || rules.is_forgiving(links)) return rules.within_hope(links);
    std::vector<bool> zones(rules.graph().zones.size());
    const auto has_found_enough = [&](PlayZoneId zone, const Inventory& /*held*/) {
        if (zones[zone.index()]) return false;
        zones[zone.index()] = true;
        return is_enough(zones);
    };
    if (visit_states(rules, links, StateOrder::Greedy, most_greedy_states, has_found_enough)) return zones;
    const StateSpace space(rules, links, rules.graph().start, rules.first_inventory());
    if (space.overflowed()) return std::nullopt;
    return zones_of(space.reached());
}

bool soon_comes_to(const PlayRules& rules, const std::function<bool(PlayZoneId, const Inventory&)>& test) {
    return visit_states(rules, rules.links_before_goal(), StateOrder::Nearest, most_early_states, test);
}

}  // namespace deadfall
