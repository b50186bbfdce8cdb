#include "libgen/dungeon/play/play_words.hpp"

#include <fmt/core.h>

#include <deque>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/play/play_search.hpp"
#include "libgen/dungeon/play/proof.hpp"

namespace deadfall {
namespace {

// Follows a play move by move, and puts into words each one that changes anything.
class Narrator {
public:
    Narrator(const PlayRules& rules, const PlayNames& names)
        : rules_(rules), graph_(rules.graph()), names_(names), zone_(graph_.start), held_(rules.first_inventory()) {
        tell_of_keys(Inventory(held_.size()));
    }

    [[nodiscard]] PlayZoneId zone() const { return zone_; }
    [[nodiscard]] const Inventory& held() const { return held_; }
    [[nodiscard]] const std::vector<std::string>& clauses() const { return clauses_; }

    void follow(const PlayMove& move) {
        if (move.lever.valid()) {
            const PlayFlag flag = rules_.flag_of(move.lever);
            held_[flag].flip();
            say(fmt::format("throw {} {} {}", ticked(graph_.levers[move.lever.index()].id), held_[flag] ? "down" : "up",
                            names_.lever_place(move.lever)));
            return;
        }
        const PlayLink& link = graph_[move.link];
        if (link.kind == LinkKind::Drop) say("fall through " + names_.drop(link.index));
        const Inventory before = held_;
        zone_ = link.to;
        if (!rules_.enter(zone_, link.wrong_side, held_)) return;
        tell_of_door(before);
        tell_of_keys(before);
    }

private:
    void say(std::string clause, std::string_view taken = {}) {
        clauses_.push_back(std::move(clause));
        just_taken_ = taken;
    }

    void tell_of_door(const Inventory& before) {
        const PlayZone& own = graph_[zone_];
        const std::size_t said = clauses_.size();
        bool worked_by_lever = false;
        for (const LockId id : own.locks) {
            const Lock& lock = graph_.locks[id.index()];
            const std::string key = just_taken_ == lock.key ? "it" : ticked(lock.key);
            worked_by_lever = worked_by_lever || lock.has_lever();
            if (!rules_.is_open(id, before)) {
                say(fmt::format("spend {} on {}", key, names_.door(zone_)));
            } else if (!lock.has_lever() && std::ranges::count(unlocked_, id) == 0) {
                say(fmt::format("unlock {} with {}", names_.door(zone_), key));
            }
            unlocked_.push_back(id);
        }
        const PlayFlag shortcut = rules_.flag_of(own.door);
        if (own.door.valid() && (shortcut == no_flag || !before[shortcut])) {
            const DoorKind kind = graph_.doors[own.door.index()].kind;
            say(fmt::format("go through {}, which is {}", names_.door(zone_),
                            kind == DoorKind::OneWay ? "one-way" : (shortcut == no_flag ? "secret" : "a shortcut")));
        } else if (worked_by_lever && clauses_.size() == said) {
            say("go through " + names_.door(zone_));
        }
    }

    void tell_of_keys(const Inventory& before) {
        for (const KeyId key : graph_[zone_].keys) {
            if (rules_.flag_of(key) == no_flag || before[rules_.flag_of(key)]) continue;
            const std::string& id = graph_.keys[key.index()].id;
            say(fmt::format("take {} {}", ticked(id), names_.key_place(key)), id);
        }
    }

    const PlayRules& rules_;
    const PlayGraph& graph_;
    const PlayNames& names_;
    PlayZoneId zone_;
    Inventory held_;
    std::vector<std::string> clauses_;
    std::string_view just_taken_;
    std::vector<LockId> unlocked_;
};

// "the key `brass` in the cell", of one that would open the lock but lies out of reach. Empty if there is none.
std::string opener_left_behind(const PlayRules& rules, const std::vector<bool>& in_reach, const Inventory& held,
                               const Lock& lock, const PlayNames& names) {
    const PlayGraph& graph = rules.graph();
    for (std::size_t zone = 0; zone < graph.zones.size(); ++zone) {
        if (in_reach[zone]) continue;
        for (const KeyId key : graph.zones[zone].keys) {
            if (lock.has_lever() || graph.keys[key.index()].id != lock.key || held[rules.flag_of(key)]) continue;
            return fmt::format("the key {} {}", ticked(lock.key), names.key_place(key));
        }
        for (const LeverId lever : graph.zones[zone].levers) {
            if (!lock.has_lever() || graph.levers[lever.index()].id != lock.lever) continue;
            return fmt::format("the lever {} {}", ticked(lock.lever), names.lever_place(lever));
        }
    }
    return {};
}

bool takes_used_up_key(const Lock& lock, std::span<const Key> keys) {
    const auto key = std::ranges::find(keys, lock.key, &Key::id);
    return !lock.has_lever() && key != keys.end() && key->used_up;
}

}  // namespace

std::optional<ShutDoor> first_shut_door(const PlayRules& rules, const std::vector<bool>& in_reach,
                                        const Inventory& held, std::span<const PlayZoneId> ends) {
    const PlayGraph& graph = rules.graph();
    // Each entry is a zone and the first door on the way to it. A step into a door goes to the back of the queue.
    std::deque<std::pair<PlayZoneId, PlayZoneId>> queue;
    std::vector<bool> seen = in_reach;
    for (std::size_t zone = 0; zone < seen.size(); ++zone) {
        if (seen[zone]) queue.emplace_back(PlayZoneId(zone), PlayZoneId());
    }
    while (!queue.empty()) {
        const auto [zone, door] = queue.front();
        queue.pop_front();
        if (door.valid() && std::ranges::count(ends, zone) > 0) {
            const std::vector<LockId>& locks = graph[door].locks;
            const auto shut = std::ranges::find_if(locks, [&](LockId lock) { return !rules.is_open(lock, held); });
            return ShutDoor{door, shut == locks.end() ? locks.front() : *shut};
        }
        for (const PlayLinkId id : rules.links_from(zone)) {
            const PlayLink& link = graph[id];
            if (seen[link.to.index()] || (link.wrong_side && !held[rules.flag_of(graph[link.to].door)])) continue;
            seen[link.to.index()] = true;
            if (graph[link.to].locks.empty()) {
                queue.emplace_front(link.to, door);
            } else {
                queue.emplace_back(link.to, door.valid() ? door : link.to);
            }
        }
    }
    return std::nullopt;
}

std::string shut_reason(const Lock& lock, std::span<const Key> keys, std::span<const Lever> levers) {
    if (lock.has_lever()) {
        if (std::ranges::count(levers, lock.lever, &Lever::id) == 0) return "there is no lever " + ticked(lock.lever);
        return fmt::format("the party cannot come to it with the lever {} {}", ticked(lock.lever),
                           name_of(lock.open_when));
    }
    if (std::ranges::count(keys, lock.key, &Key::id) == 0) return "there is no key " + ticked(lock.key);
    if (takes_used_up_key(lock, keys)) return fmt::format("no {} key is left for it", ticked(lock.key));
    return "the party cannot come to it with the key " + ticked(lock.key);
}

StrandingWords stranding_words(Proof& proof, const Play& play, const PlayNames& names) {
    const PlayRules& rules = proof.rules();
    const PlayGraph& graph = rules.graph();
    Narrator narrator(rules, names);
    for (const PlayMove& move : play) narrator.follow(move);
    const std::optional<std::vector<bool>> in_reach = proof.zones_in_reach(narrator.zone(), narrator.held());
    StrandingWords words{.help = "add a way back from there, or a way on"};
    if (in_reach) words.shut = first_shut_door(rules, *in_reach, narrator.held(), graph.goal_zones());
    std::vector<std::string> clauses = narrator.clauses();
    if (!in_reach || !words.shut) {
        clauses.emplace_back(in_reach ? "now no way leads to the goal" : "now the goal cannot be reached");
    } else {
        const Lock& lock = graph.locks[words.shut->lock.index()];
        clauses.push_back(fmt::format("now {} can never be {}", names.door(words.shut->zone),
                                      lock.has_lever() ? "passed" : "opened"));
        const std::string reason = shut_reason(lock, graph.keys, graph.levers);
        const std::string left = opener_left_behind(rules, *in_reach, narrator.held(), lock, names);
        if (takes_used_up_key(lock, graph.keys)) {
            words.help =
                fmt::format("{}: add one that is still in reach, or give one of the doors a key of its own", reason);
            if (!left.empty()) words.help += fmt::format("; {} is out of reach by then", left);
        } else {
            words.help = (left.empty() ? reason : left + " is then out of reach") +
                         ": add a way back, or move it past the point of no return";
        }
    }
    words.play = joined(clauses, "; ");
    return words;
}

std::string incomplete_proof_text() {
    return fmt::format("the proof is incomplete: the orders of play take more than {} stored states, or {} steps",
                       most_proof_states, most_proof_steps);
}

std::string failure_text(Proof& proof, const PlayNames& names) {
    const PlayRules& rules = proof.rules();
    const PlayGraph& graph = rules.graph();
    if (proof.outcome() == PlayOutcome::Sound) return {};
    if (proof.outcome() == PlayOutcome::Incomplete) return incomplete_proof_text();
    if (proof.outcome() == PlayOutcome::Strands) {
        const std::optional<Play> play = stranding_play(proof);
        return play ? stranding_words(proof, *play, names).play : "the play that does so is too long to find";
    }
    const std::optional<std::vector<bool>> in_reach = proof.zones_in_reach();
    if (!in_reach) return "no play reaches the goal";
    const std::optional<ShutDoor> shut = first_shut_door(rules, *in_reach, rules.first_inventory(), graph.goal_zones());
    if (!shut) return "no way leads to the goal";
    return fmt::format("no play gets through {}, since {}", names.door(shut->zone),
                       shut_reason(graph.locks[shut->lock.index()], graph.keys, graph.levers));
}

}  // namespace deadfall
