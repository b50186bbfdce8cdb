#include "libgen/measure/entry_pairs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

// Each leftover entry is held against every other, so past this many pairs they count as removed and added.
constexpr std::size_t most_pairs_weighed = 1'000'000;
// An entry that was edited as well as moved is taken for the same one only within this distance.
constexpr double farthest_edited_move_m = 30;

// The first of these that an entry has says where it stands. Other keys of numbers, such as `size_m`, are no places.
constexpr std::array<std::string_view, 13> place_keys{
    "", "at", "position", "door", "target", "release", "from", "to", "start", "end", "waypoints", "path", "entrances"};

bool holds_places(std::string_view key) { return key == "points" || std::ranges::count(place_keys, key) != 0; }

Json without_coordinates(Json value) {
    if (!value.is_object()) return {};
    value.erase("x");
    value.erase("z");
    return value.size() > 0 ? value : Json();
}

std::string fingerprint_of(const ListEntry& entry) {
    std::string text = unordered_text(entry.rest);
    for (const PlacedKey& placed : entry.placed) {
        text += placed.key;
        for (const MapPlace place : placed.places) {
            text += fmt::format(" {},{},{}", decimal(place.at_m.x), place.floor, decimal(place.at_m.z));
        }
    }
    return text;
}

// Nothing if the two are too unlike to be one entry. Lower is likelier.
std::optional<double> unlikeness(const ListEntry& old_entry, const ListEntry& new_entry) {
    constexpr double floor_apart_m = 20;
    const std::optional<MapPlace> from = old_entry.place();
    const std::optional<MapPlace> to = new_entry.place();
    if (!from || !to) {
        const bool alike = old_entry.rest.is_object() && new_entry.rest.is_object() && old_entry.type == new_entry.type;
        return alike && old_entry.id.empty() && new_entry.id.empty() ? std::optional(0.0) : std::nullopt;
    }
    const double apart_m = distance(from->at_m, to->at_m) + floor_apart_m * std::abs(from->floor - to->floor);
    if (old_entry.id != new_entry.id || old_entry.type != new_entry.type) {
        return is_same_place(*from, *to) ? std::optional(farthest_edited_move_m) : std::nullopt;
    }
    if (old_entry.rest == new_entry.rest) return apart_m;
    return apart_m <= farthest_edited_move_m ? std::optional(2 * apart_m + 1) : std::nullopt;
}

}  // namespace

ListEntry::ListEntry(const Json& entry, const PlaceReader& reader)
    : id(entry["id"].text()), type(entry[entry.has("type") ? "type" : "kind"].text()), rest(entry) {
    if (const auto own = reader.read(entry)) {
        placed.push_back({"", {*own}});
        rest = entry.is_object() ? without_coordinates(entry) : Json();
    }
    for (const JsonMember& member : entry.members()) {
        if (!holds_places(member.key)) continue;
        PlacedKey found{member.key};
        Json other_fields;
        const std::span<const Json> points =
            reader.read(member.value) ? std::span(&member.value, 1) : member.value.items();
        for (const Json& point : points) {
            if (const auto place = reader.read(point)) found.places.push_back(*place);
            if (const Json fields = without_coordinates(point); !fields.is_null()) other_fields.push(fields);
        }
        if (points.empty() || found.places.size() != points.size()) continue;
        // A line's points have an order, and a hill's entrances have none.
        if (member.key == "entrances") {
            std::ranges::sort(found.places, {}, [](MapPlace place) { return std::pair(place.at_m.x, place.at_m.z); });
        }
        placed.push_back(std::move(found));
        rest.erase(member.key);
        if (!other_fields.is_null()) rest.set(member.key, other_fields);
    }
    if (rest.is_null() && entry.is_object()) rest = Json::object();
    std::ranges::sort(placed, {}, [](const PlacedKey& one) { return std::ranges::find(place_keys, one.key); });
}

std::optional<MapPlace> ListEntry::place() const {
    if (placed.empty()) return std::nullopt;
    return placed.front().places.front();
}

bool is_same_place(MapPlace a, MapPlace b) { return a.floor == b.floor && distance(a.at_m, b.at_m) < same_place_m; }

std::string unordered_text(const Json& value) {
    if (value.size() == 0) return json_line(value.is_number() ? Json(value.number()) : value);
    std::vector<std::string> parts;
    for (const Json& item : value.items()) parts.push_back(unordered_text(item));
    for (const JsonMember& member : value.members())
        parts.push_back(json_quoted(member.key) + unordered_text(member.value));
    // The order of plain numbers is their meaning, as in a size or a colour.
    if (!value.at(0).is_number()) std::ranges::sort(parts);
    return "[" + joined(parts, ",") + "]";
}

std::vector<std::optional<std::size_t>> pair_entries(const std::vector<ListEntry>& old_entries,
                                                     const std::vector<ListEntry>& new_entries) {
    std::vector<std::optional<std::size_t>> partner(old_entries.size());
    std::vector<bool> taken(new_entries.size(), false);
    const auto join = [&](std::size_t old_index, std::size_t new_index) {
        partner[old_index] = new_index;
        taken[new_index] = true;
    };
    // Pairs those with equal keys in their order, or with `sole` only where a key has one entry on each side.
    const auto pair_by = [&](const auto& key_of, bool sole) {
        std::map<std::string, std::array<std::vector<std::size_t>, 2>> by_key;
        for (std::size_t index = 0; index < old_entries.size(); ++index) {
            if (!partner[index]) by_key[key_of(old_entries[index])][0].push_back(index);
        }
        for (std::size_t index = 0; index < new_entries.size(); ++index) {
            if (!taken[index]) by_key[key_of(new_entries[index])][1].push_back(index);
        }
        for (const auto& [key, sides] : by_key) {
            if (key.empty() || (sole && (sides[0].size() != 1 || sides[1].size() != 1))) continue;
            for (std::size_t at = 0; at < std::min(sides[0].size(), sides[1].size()); ++at)
                join(sides[0][at], sides[1][at]);
        }
    };
    pair_by(fingerprint_of, false);
    pair_by([](const ListEntry& entry) { return entry.id; }, true);

    std::vector<std::tuple<double, std::size_t, std::size_t>> candidates;
    std::vector<std::size_t> unpaired;
    for (std::size_t index = 0; index < new_entries.size(); ++index) {
        if (!taken[index]) unpaired.push_back(index);
    }
    if (static_cast<std::size_t>(std::ranges::count(partner, std::optional<std::size_t>())) * unpaired.size() >
        most_pairs_weighed)
        return partner;
    for (std::size_t old_index = 0; old_index < old_entries.size(); ++old_index) {
        if (partner[old_index]) continue;
        for (const std::size_t new_index : unpaired) {
            if (const auto cost = unlikeness(old_entries[old_index], new_entries[new_index])) {
                candidates.emplace_back(*cost, old_index, new_index);
            }
        }
    }
    std::ranges::sort(candidates);
    for (const auto& [cost, old_index, new_index] : candidates) {
        if (!partner[old_index] && !taken[new_index]) join(old_index, new_index);
    }
    return partner;
}

}  // namespace deadfall
