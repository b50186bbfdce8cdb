// Puts the proof's own PlayRules into a table of conditions on flags, which the page can follow with no rules of its
// own.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/play/dungeon_proof.hpp"
#include "libgen/dungeon/play/passages.hpp"
#include "libgen/view/dungeon_parts.hpp"

namespace deadfall {
namespace {

using Flags = std::vector<PlayFlag>;

Json flags_json(const Flags& flags) {
    Json list = Json::list();
    for (const PlayFlag flag : flags) list.push(flag);
    return list;
}

Json condition(const Flags& plus, const Flags& minus, std::size_t at_least, const std::string& otherwise = {}) {
    return Json::object(
        {{"plus", flags_json(plus)}, {"minus", flags_json(minus)}, {"at_least", at_least}, {"otherwise", otherwise}});
}

Json is_set(PlayFlag flag, const std::string& otherwise = {}) { return condition({flag}, {}, 1, otherwise); }
Json is_clear(PlayFlag flag, const std::string& otherwise = {}) { return condition({}, {flag}, 0, otherwise); }

Json action(Json needs, const Flags& flips, const std::string& says = {}, const std::string& prompt = {}) {
    return Json::object(
        {{"needs", std::move(needs)}, {"flips", flags_json(flips)}, {"says", says}, {"prompt", prompt}});
}

class MechanismTable {
public:
    MechanismTable(const Dungeon& dungeon, const PlayGraph& graph)
        : dungeon_(dungeon), rules_(graph), next_flag_(static_cast<PlayFlag>(rules_.flag_count())) {
        std::map<Square, const PlayZone*> barred;
        for (const PlayZone& zone : graph.zones) {
            if (!zone.locks.empty()) barred[dungeon.locks[zone.locks.front().index()].door] = &zone;
            if (zone.door.valid()) barred[dungeon.doors[zone.door.index()].at] = &zone;
        }
        for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
            for_each_tile(dungeon.floors[static_cast<std::size_t>(floor)], Tile::Door, [&](Cell cell) {
                const Square square = on_floor(cell, floor);
                if (!barred.contains(square)) add("door", square, door_prop(square), {action(Json::list(), {})});
            });
        }
        for (const auto& [square, zone] : barred) add_barred_door(square, *zone);
        for (std::size_t index = 0; index < dungeon.keys.size(); ++index) add_key(index);
        for (std::size_t index = 0; index < dungeon.levers.size(); ++index) add_lever(index);
        const PlayFlag won = next_flag_++;
        add("goal", dungeon.goal, "", {action(Json::list({is_clear(won)}), {won}, "You have reached the goal.")});
    }

    void add_to(Json& walking) const {
        walking.set("mechanisms", mechanisms_);
        Json& holdings = walking.set("holdings", Json::list());
        for (const auto& [id, held] : holdings_) {
            holdings.push(Json::object(
                {{"name", printable(id)}, {"plus", flags_json(held.taken)}, {"minus", flags_json(held.spent)}}));
        }
    }

private:
    struct Holding {
        Flags taken;
        Flags spent;
    };

    Json& add(std::string_view kind, Square square, const std::string& prop, std::initializer_list<Json> actions) {
        return mechanisms_.push(Json::object(
            {{"kind", kind}, {"square", square_json(square)}, {"prop", prop}, {"actions", Json::list(actions)}}));
    }

    // Of a lock that takes no used-up key.
    [[nodiscard]] Json open_condition(LockId id) const {
        using Kind = PlayRules::LockRule::Kind;
        const Lock& lock = dungeon_.locks[id.index()];
        const PlayRules::LockRule& rule = rules_.rule_of(id);
        const std::string why =
            lock.has_lever() ? fmt::format("Shut until the lever {} is {}", ticked(lock.lever), name_of(lock.open_when))
                             : "Locked: it needs the key " + ticked(lock.key);
        if (rule.kind == Kind::Set) return is_set(rule.flag, why);
        return rule.kind == Kind::Clear ? is_clear(rule.flag, why)
                                        : condition({}, {}, rule.kind == Kind::Never ? 1 : 0, why);
    }

    // It has one action for going through again, and one for the first time, which may spend keys.
    void add_barred_door(Square square, const PlayZone& zone) {
        const PlayFlag opened = next_flag_++;
        Json needs = Json::list();
        Flags flips{opened};
        std::map<std::size_t, std::vector<std::string>> spends;  // the ids of the keys that it takes, by pool
        std::string says;
        bool only_levers = !zone.door.valid();
        for (const LockId id : zone.locks) {
            const Lock& lock = dungeon_.locks[id.index()];
            const PlayRules::LockRule& rule = rules_.rule_of(id);
            only_levers = only_levers && lock.has_lever();
            if (!lock.has_lever()) says = fmt::format("The key {} opens the door.", ticked(lock.key));
            if (rule.kind != PlayRules::LockRule::Kind::Spend) {
                needs.push(open_condition(id));
                continue;
            }
            spends[rule.pool].push_back(ticked(lock.key));
            flips.push_back(rule.flag);
            holdings_[lock.key].spent.push_back(rule.flag);
        }
        if (only_levers) {
            add("door", square, door_prop(square), {action(needs, {})}).set("remote", true);
            return;
        }
        Json again = action(needs, {});
        again.find("needs")->push(is_set(opened));
        std::vector<std::string> spent;
        for (const auto& [pool, ids] : spends) {
            const PlayRules::KeyPool& keys = rules_.pools()[pool];
            needs.push(condition(keys.keys, keys.locks, ids.size(),
                                 fmt::format("Locked: you have no {} key to spend", ids.front())));
            spent.insert(spent.end(), ids.begin(), ids.end());
        }
        needs.push(is_clear(opened));
        Json first = action(needs, flips, says, spent.empty() ? "" : "Spend " + listed(spent, "and") + " on this door");
        if (zone.door.valid()) restrict_sides(dungeon_.doors[zone.door.index()], again, first);
        add("door", square, door_prop(square), {again, first});
    }

    static void restrict_sides(const SpecialDoor& door, Json& again, Json& first) {
        if (door.kind == DoorKind::Secret) {
            if (first["prompt"].text().empty()) first.set("prompt", "Push the wall");
            first.set("says", "A secret door opens.");
            return;
        }
        const bool one_way = door.kind == DoorKind::OneWay;
        if (one_way) again.set("from", square_json(door.from));
        if (!one_way) first.set("says", "The shortcut is now open both ways.");
        first.set("from", square_json(door.from));
        first.set("wrong_side",
                  one_way ? "One-way: it opens from the other side" : "A shortcut: open it from the other side first");
    }

    // The rules give all kept keys of one id the same flag, which only the first to be taken may flip.
    void add_key(std::size_t index) {
        const Key& key = dungeon_.keys[index];
        const PlayFlag taken = next_flag_++;
        const PlayFlag held = rules_.flag_of(KeyId(index)) == no_flag ? next_flag_++ : rules_.flag_of(KeyId(index));
        const std::string says = fmt::format("You take the key {}.", ticked(key.id));
        holdings_[key.id].taken.push_back(taken);
        add("key", key.at, key_prop(index),
            {action(Json::list({is_clear(taken), is_clear(held)}), {taken, held}, says),
             action(Json::list({is_clear(taken)}), {taken}, says)})
            .set("flag", taken);
    }

    void add_lever(std::size_t index) {
        const Lever& lever = dungeon_.levers[index];
        const PlayFlag down = rules_.flag_of(LeverId(index)) == no_flag ? next_flag_++ : rules_.flag_of(LeverId(index));
        const auto throwing = [&](const Json& need, std::string_view way) {
            return action(Json::list({need}), {down}, fmt::format("The lever {} is {}.", ticked(lever.id), way),
                          fmt::format("Throw {} {}", ticked(lever.id), way));
        };
        add("lever", lever.at, lever_prop(index), {throwing(is_clear(down), "down"), throwing(is_set(down), "up")})
            .set("flag", down);
    }

    const Dungeon& dungeon_;
    PlayRules rules_;
    PlayFlag next_flag_;  // those past the rules' own only remember what the player has been shown
    Json mechanisms_ = Json::list();
    std::map<std::string, Holding> holdings_;
};

}  // namespace

void add_mechanisms(const Dungeon& dungeon, Json& walking) {
    const std::optional<PlayGraph> graph = play_graph_of(dungeon);
    if (!graph) throw Error("the party has no room to stand at the start", "the findings say what is in the way");
    MechanismTable(dungeon, *graph).add_to(walking);
}

}  // namespace deadfall
