#include "libgen/measure/tree_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

// North is up in every picture, which is towards -z.
std::string_view compass_point(Vec2 step) {
    constexpr double tan_of_half_a_point = 0.4142;
    if (std::abs(step.z) <= std::abs(step.x) * tan_of_half_a_point) return step.x > 0 ? "east" : "west";
    if (std::abs(step.x) <= std::abs(step.z) * tan_of_half_a_point) return step.z > 0 ? "south" : "north";
    if (step.z > 0) return step.x > 0 ? "south-east" : "south-west";
    return step.x > 0 ? "north-east" : "north-west";
}

// "28 m east", "3 m north and to floor 1"
std::string move_text(MapPlace from, MapPlace to) {
    const double apart_m = distance(from.at_m, to.at_m);
    std::vector<std::string> parts;
    if (apart_m >= same_place_m) {
        parts.push_back(
            fmt::format("{} m {}", decimal(apart_m, apart_m < 1 ? 2 : 1), compass_point(to.at_m - from.at_m)));
    }
    if (from.floor != to.floor) parts.push_back(fmt::format("to floor {}", to.floor));
    return listed(parts, "and");
}

std::string value_text(const Json& value) {
    return value.is_number() ? json_line(value) : ticked(value.is_text() ? value.text() : json_line(value));
}

// "rockfall_traps" holds a "trap", and "undead_zones" an "undead zone".
std::string noun_of(std::string_view list) {
    if (list == "rockfall_traps") return "trap";
    std::string noun = printable(list.ends_with('s') && list != "stairs" ? list.substr(0, list.size() - 1) : list);
    std::ranges::replace(noun, '_', ' ');
    return noun;
}

// The entries of one list in one map.
struct NamedEntries {
    std::string pointer;
    std::vector<ListEntry> entries;
    std::vector<std::string> names;

    NamedEntries(const std::string& key, const Json& list, const PlaceReader& reader)
        : pointer(child_pointer("", key)) {
        std::map<std::string, int> counts;
        for (const Json& item : list.items()) {
            const ListEntry& entry = entries.emplace_back(item, reader);
            const std::string noun =
                entry.type.empty() ? noun_of(key) : printable(entry.type) + (key == "doors" ? " door" : "");
            const int number = ++counts[noun];
            const std::int64_t player = item["player_id"].integer();
            if (!entry.id.empty()) {
                names.push_back(fmt::format("{} {}", noun, ticked(entry.id)));
            } else if (player > 0) {
                names.push_back(fmt::format("player {}'s {}", player, noun));
            } else {
                names.push_back(fmt::format("{} {}", noun, number));
            }
        }
    }
};

class TreeComparison {
public:
    TreeComparison(const PlaceReader& old_places, const PlaceReader& new_places)
        : old_places_(old_places), new_places_(new_places) {}

    MapChanges compare(const Json& old_root, const Json& new_root) && {
        for (const std::string& key : keys_of(old_root, new_root)) {
            const Json& before = old_root[key];
            const Json& after = new_root[key];
            const auto holds_entries = [](const Json& value) {
                return value.is_null() || (value.is_list() && (value.size() == 0 || value.at(0).is_object()));
            };
            const std::optional<MapPlace> from = old_places_.read(before);
            const std::optional<MapPlace> to = new_places_.read(after);
            if (from && to && before.is_list()) {
                if (!is_same_place(*from, *to)) add_move("the " + printable(key), child_pointer("", key), *from, *to);
            } else if (holds_entries(before) && holds_entries(after)) {
                compare_lists(NamedEntries(key, before, old_places_), NamedEntries(key, after, new_places_));
            } else {
                compare_values({}, key, before, after, child_pointer("", key), child_pointer("", key));
            }
        }
        return std::move(changes_);
    }

private:
    // The entry that a value belongs to. It has no name at the top of the file.
    struct Subject {
        std::string name;
        std::optional<MapPlace> old_place;
        std::optional<MapPlace> new_place;
    };

    // Those of `after` in its order, and then those that only `before` has.
    static std::vector<std::string> keys_of(const Json& before, const Json& after) {
        std::vector<std::string> keys;
        std::set<std::string_view> seen;
        for (const Json* side : {&after, &before}) {
            for (const JsonMember& member : side->members()) {
                if (seen.insert(member.key).second) keys.push_back(member.key);
            }
        }
        return keys;
    }

    void add_move(const std::string& what, std::string pointer, MapPlace from, MapPlace to, std::string_view but = {}) {
        changes_.list.push_back({Change::Kind::Moved, std::move(pointer),
                                 fmt::format("{} moved {}{}", what, move_text(from, to), but), from, to});
    }

    // `path` is the value's name within its subject, with dots between its keys.
    void compare_values(const Subject& subject, const std::string& path, const Json& before, const Json& after,
                        const std::string& old_pointer, const std::string& new_pointer) {
        if (before.is_object() && after.is_object()) {
            for (const std::string& key : keys_of(before, after)) {
                compare_values(subject, path.empty() ? key : path + "." + key, before[key], after[key],
                               child_pointer(old_pointer, key), child_pointer(new_pointer, key));
            }
            return;
        }
        if (unordered_text(before) == unordered_text(after)) return;
        const std::string what = (subject.name.empty() ? "" : subject.name + ": ") + ticked(path);
        Change change{Change::Kind::Edited, new_pointer, {}, subject.old_place, subject.new_place};
        if (after.is_null()) {
            change.kind = Change::Kind::Removed;
            change.pointer = old_pointer;
            change.text = fmt::format("{} was {}, and is now left out", what, value_text(before));
        } else if (before.is_null()) {
            change.kind = Change::Kind::Added;
            change.text = fmt::format("{} is now given, as {}", what, value_text(after));
        } else {
            change.text = fmt::format("{} changed from {} to {}", what, value_text(before), value_text(after));
        }
        changes_.list.push_back(std::move(change));
    }

    static bool all_moved_by(const PlacedKey& before, const PlacedKey& after, MapPlace shift) {
        return std::ranges::equal(before.places, after.places, [&](MapPlace from, MapPlace to) {
            return is_same_place({from.at_m + shift.at_m, from.floor + shift.floor}, to);
        });
    }

    void compare_places(const Subject& subject, const ListEntry& before, const ListEntry& after,
                        const std::string& pointer) {
        const auto key_in = [](const ListEntry& entry, const std::string& key) {
            const auto found = std::ranges::find(entry.placed, key, &PlacedKey::key);
            return found != entry.placed.end() ? *found : PlacedKey{key};
        };
        std::vector<std::pair<PlacedKey, PlacedKey>> keys;
        for (const PlacedKey& placed : after.placed) keys.emplace_back(key_in(before, placed.key), placed);
        for (const PlacedKey& placed : before.placed) {
            if (key_in(after, placed.key).places.empty()) keys.emplace_back(placed, PlacedKey{placed.key});
        }
        MapPlace shift;
        if (before.place() && after.place()) {
            shift = {after.place()->at_m - before.place()->at_m, after.place()->floor - before.place()->floor};
        }
        const auto shifted = [&](const auto& key) { return all_moved_by(key.first, key.second, shift); };
        const bool has_one_place =
            !keys.empty() && (keys.front().second.key.empty() || keys.front().second.key == "at");
        if (!is_same_place(shift, {}) && (has_one_place || std::ranges::all_of(keys, shifted))) {
            std::erase_if(keys, shifted);
            std::vector<std::string> left_behind;
            std::erase_if(keys, [&](const auto& key) {
                const bool stayed = all_moved_by(key.first, key.second, {});
                if (stayed) left_behind.push_back(ticked(key.second.key));
                return stayed;
            });
            add_move(subject.name, pointer, *before.place(), *after.place(),
                     left_behind.empty() ? "" : ", without its " + listed(left_behind, "and"));
        }
        for (const auto& [from, to] : keys) {
            if (!all_moved_by(from, to, {})) describe_key(subject, from, to, pointer);
        }
    }

    void describe_key(const Subject& subject, const PlacedKey& from, const PlacedKey& to, const std::string& entry) {
        const std::string what = subject.name + ": " + ticked(to.key.empty() ? "x" : to.key);
        const std::string pointer = to.places.empty() || to.key.empty() ? entry : child_pointer(entry, to.key);
        if (from.places.size() != to.places.size()) {
            changes_.list.push_back(
                {Change::Kind::Edited, pointer,
                 fmt::format("{} had {}, and has {}", what, counted(from.places.size(), "point"), to.places.size()),
                 subject.old_place, subject.new_place});
            return;
        }
        std::vector<std::size_t> moved;
        for (std::size_t index = 0; index < to.places.size(); ++index) {
            if (!is_same_place(from.places[index], to.places[index])) moved.push_back(index);
        }
        const std::size_t farthest = std::ranges::max(
            moved, {}, [&](std::size_t index) { return distance(from.places[index].at_m, to.places[index].at_m); });
        const std::string which = to.places.size() == 1 ? what
                                                        : fmt::format("{}: the point at {}", what,
                                                                      old_places_.text_of(from.places[farthest]));
        add_move(which, pointer, from.places[farthest], to.places[farthest],
                 moved.size() == 1 ? "" : fmt::format(", and {} by less", counted(moved.size() - 1, "other")));
    }

    void add_whole(Change::Kind kind, const NamedEntries& list, std::size_t index) {
        const bool added = kind == Change::Kind::Added;
        const std::optional<MapPlace> place = list.entries[index].place();
        const std::string where =
            place ? (added ? " at " : " from ") + (added ? new_places_ : old_places_).text_of(*place) : "";
        changes_.list.push_back({kind, child_pointer(list.pointer, index),
                                 fmt::format("{} was {}{}", list.names[index], name_of(kind), where),
                                 added ? std::nullopt : place, added ? place : std::nullopt});
    }

    void compare_lists(const NamedEntries& before, const NamedEntries& after) {
        const auto partners = pair_entries(before.entries, after.entries);
        std::vector<bool> is_new(after.entries.size(), true);
        for (std::size_t index = 0; index < partners.size(); ++index) {
            const std::string old_pointer = child_pointer(before.pointer, index);
            std::optional<std::string>& new_pointer = changes_.new_pointers[old_pointer];
            if (!partners[index]) {
                add_whole(Change::Kind::Removed, before, index);
                continue;
            }
            const std::size_t partner = *partners[index];
            is_new[partner] = false;
            new_pointer = child_pointer(after.pointer, partner);
            const ListEntry& from = before.entries[index];
            const ListEntry& to = after.entries[partner];
            const Subject subject{after.names[partner], from.place(), to.place()};
            compare_places(subject, from, to, *new_pointer);
            compare_values(subject, "", from.rest, to.rest, old_pointer, *new_pointer);
        }
        for (std::size_t index = 0; index < is_new.size(); ++index) {
            if (is_new[index]) add_whole(Change::Kind::Added, after, index);
        }
    }

    const PlaceReader& old_places_;
    const PlaceReader& new_places_;
    MapChanges changes_;
};

}  // namespace

std::string_view name_of(Change::Kind kind) {
    constexpr std::array<std::string_view, 4> names{"added", "removed", "moved", "edited"};
    return names.at(static_cast<std::size_t>(kind));
}

std::optional<std::string> MapChanges::follow(std::string_view old_pointer) const {
    const std::size_t list_end = old_pointer.find('/', 1);
    if (list_end == std::string_view::npos) return std::string(old_pointer);
    const std::string_view entry = old_pointer.substr(0, old_pointer.find('/', list_end + 1));
    const auto found = new_pointers.find(entry);
    if (found == new_pointers.end()) return std::string(old_pointer);
    if (!found->second) return std::nullopt;
    return *found->second + std::string(old_pointer.substr(entry.size()));
}

MapChanges tree_changes(const Json& old_root, const PlaceReader& old_places, const Json& new_root,
                        const PlaceReader& new_places) {
    return TreeComparison(old_places, new_places).compare(old_root, new_root);
}

}  // namespace deadfall
