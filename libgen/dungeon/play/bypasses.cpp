#include "libgen/dungeon/play/bypasses.hpp"

#include <map>
#include <set>
#include <string_view>
#include <tuple>

#include "libgen/dungeon/disjoint_sets.hpp"
#include "libgen/dungeon/play/reach_in_play.hpp"

namespace deadfall {
namespace {

struct LockedDoor {
    LockId lock;
    PlayZoneId zone;
};

bool is_secret(const PlayGraph& graph, PlayZoneId zone) {
    return graph[zone].door.valid() && graph.doors[graph[zone].door.index()].kind == DoorKind::Secret;
}

// The doors that stay shut together: those of one key's id, or those that need one lever down. A door that needs its
// lever up starts open, so each of those is taken alone, and the question is whether it could be done without.
std::vector<std::vector<LockedDoor>> doors_by_opener(const PlayGraph& graph) {
    std::map<std::tuple<bool, std::string_view, LockId>, std::vector<LockedDoor>> groups;
    for (std::size_t zone = 0; zone < graph.zones.size(); ++zone) {
        for (const LockId id : graph.zones[zone].locks) {
            const Lock& lock = graph.locks[id.index()];
            const bool starts_open = lock.has_lever() && lock.open_when == LeverPosition::Up;
            const std::string_view opener = lock.has_lever() ? lock.lever : lock.key;
            groups[{lock.has_lever(), opener, starts_open ? id : LockId()}].push_back({id, PlayZoneId(zone)});
        }
    }
    std::vector<std::vector<LockedDoor>> doors;
    doors.reserve(groups.size());
    for (auto& [opener, group] : groups) doors.push_back(std::move(group));
    return doors;
}

// With some doors shut, a duct bypasses one if it joins its two sides where they were apart; or if it leads from the
// start to what lies behind several. Only ways that can be walked in both directions join zones here.
class DuctSearch {
public:
    explicit DuctSearch(const PlayRules& rules) : rules_(rules), graph_(rules.graph()) {
        std::set<std::size_t> seen;
        for (const PlayLink& link : graph_.links) {
            if (link.kind == LinkKind::Duct && seen.insert(link.index).second) ducts_.push_back(link);
        }
        std::ranges::sort(ducts_, {}, &PlayLink::index);
    }

    std::vector<DuctBypass> run() {
        if (ducts_.empty()) return {};
        std::vector<LockedDoor> every_door;
        for (const std::vector<LockedDoor>& doors : doors_by_opener(graph_)) {
            search_with_shut(doors);
            every_door.insert(every_door.end(), doors.begin(), doors.end());
        }
        search_with_shut(every_door);
        std::ranges::sort(found_, {}, &DuctBypass::duct);
        return std::move(found_);
    }

private:
    [[nodiscard]] bool joins(const PlayLink& link) const {
        return link.kind != LinkKind::Duct && link.kind != LinkKind::Drop && !graph_[link.from].door.valid() &&
               !graph_[link.to].door.valid();
    }

    const LockedDoor* door_between(const PlayLink& duct, std::span<const LockedDoor> shut, DisjointSets& sets) const {
        for (const LockedDoor& door : shut) {
            const auto leads_to = [&](PlayZoneId zone) {
                return std::ranges::any_of(rules_.links_from(door.zone), [&](PlayLinkId side) {
                    return sets.joined(graph_[side].to.index(), zone.index());
                });
            };
            if (leads_to(duct.from) && leads_to(duct.to)) return &door;
        }
        return nullptr;
    }

    // As the doors are opened in turn, the one that completes a way between the duct's ends lies on that way.
    const LockedDoor* door_on_the_way(const PlayLink& duct, std::span<const LockedDoor> shut, DisjointSets sets) const {
        for (const LockedDoor& door : shut) {
            for (const PlayLinkId side : rules_.links_from(door.zone)) {
                sets.join(door.zone.index(), graph_[side].to.index());
            }
            if (sets.joined(duct.from.index(), duct.to.index())) return &door;
        }
        return nullptr;
    }

    void search_with_shut(std::span<const LockedDoor> shut) {
        std::vector<bool> is_shut(graph_.zones.size());
        for (const LockedDoor& door : shut) is_shut[door.zone.index()] = true;
        DisjointSets sets(graph_.zones.size());
        for (const PlayLink& link : graph_.links) {
            if (!joins(link) || is_shut[link.from.index()] || is_shut[link.to.index()]) continue;
            sets.join(link.from.index(), link.to.index());
        }
        std::erase_if(ducts_, [&](const PlayLink& duct) {
            const std::size_t start = graph_.start.index();
            if (sets.joined(duct.from.index(), duct.to.index())) return false;
            const LockedDoor* door = door_between(duct, shut, sets);
            if (door == nullptr && (sets.joined(start, duct.from.index()) || sets.joined(start, duct.to.index()))) {
                door = door_on_the_way(duct, shut, sets);
            }
            if (door == nullptr || graph_.locks[door->lock.index()].optional) {
                sets.join(duct.from.index(), duct.to.index());
                return false;
            }
            found_.push_back({DuctId(duct.index), door->lock});
            return true;
        });
    }

    const PlayRules& rules_;
    const PlayGraph& graph_;
    std::vector<PlayLink> ducts_;  // one link of each that has not been found yet
    std::vector<DuctBypass> found_;
};

// Shut doors that stand side by side or one behind another count as one, with the sides of them all.
bool has_every_side_reached(const PlayRules& rules, PlayZoneId door, const std::vector<bool>& is_shut,
                            const std::vector<bool>& reached) {
    std::map<std::tuple<PlayZoneId, LinkKind, std::size_t>, bool> sides;
    std::vector<PlayZoneId> doors{door};
    for (std::size_t next = 0; next < doors.size(); ++next) {
        for (const PlayLinkId id : rules.links_from(doors[next])) {
            const PlayLink& link = rules.graph()[id];
            if (!is_shut[link.to.index()]) {
                sides[{link.from, link.kind, link.index}] |= reached[link.to.index()];
            } else if (std::ranges::count(doors, link.to) == 0) {
                doors.push_back(link.to);
            }
        }
    }
    return sides.size() > 1 && std::ranges::all_of(sides, [](const auto& side) { return side.second; });
}

}  // namespace

std::vector<DuctBypass> duct_bypasses(const PlayRules& rules) { return DuctSearch(rules).run(); }

std::vector<LockId> bypassed_locks(const PlayRules& rules, std::span<const DuctBypass> known) {
    const PlayGraph& graph = rules.graph();
    LinkMask plain_links = rules.links_before_goal();
    for (std::size_t index = 0; index < plain_links.size(); ++index) {
        const PlayLink& link = graph.links[index];
        const bool is_known =
            link.kind == LinkKind::Duct && std::ranges::count(known, DuctId(link.index), &DuctBypass::duct) > 0;
        if (is_known || is_secret(graph, link.to)) plain_links[index] = false;
    }
    std::set<LockId> bypassed;
    bool can_tell = true;
    for (std::vector<LockedDoor>& doors : doors_by_opener(graph)) {
        std::vector<bool> is_shut(graph.zones.size());
        for (const LockedDoor& door : doors) is_shut[door.zone.index()] = true;
        // Whichever door is in question, its lever is never thrown.
        std::vector<bool> is_barred = is_shut;
        const Lock& own = graph.locks[doors.front().lock.index()];
        for (std::size_t zone = 0; own.has_lever() && zone < graph.zones.size(); ++zone) {
            for (const LockId id : graph.zones[zone].locks) {
                const Lock& other = graph.locks[id.index()];
                if (other.lever == own.lever && other.open_when == LeverPosition::Down) is_barred[zone] = true;
            }
        }
        LinkMask links = plain_links;
        for (std::size_t index = 0; index < links.size(); ++index) {
            if (is_barred[graph.links[index].to.index()]) links[index] = false;
        }
        const auto has_all_bypassed = [&](const std::vector<bool>& reached) {
            return std::ranges::all_of(doors, [&](const LockedDoor& door) {
                return has_every_side_reached(rules, door.zone, is_shut, reached);
            });
        };
        const auto keep_bypassed = [&](const std::vector<bool>& reached) {
            std::erase_if(doors, [&](const LockedDoor& door) {
                return !has_every_side_reached(rules, door.zone, is_shut, reached);
            });
        };
        keep_bypassed(rules.within_hope(links));
        if (!doors.empty() && can_tell) {
            // With too many states to be sure, a way round that may exist is reported.
            const std::optional<std::vector<bool>> reached = zones_in_reach(rules, links, has_all_bypassed);
            can_tell = reached.has_value();
            if (reached) keep_bypassed(*reached);
        }
        for (const LockedDoor& door : doors) bypassed.insert(door.lock);
    }
    return {bypassed.begin(), bypassed.end()};
}

std::vector<LockId> bypassed_locks(const PlayGraph& graph) { return bypassed_locks(PlayRules(graph), {}); }

}  // namespace deadfall
