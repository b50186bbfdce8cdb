#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "libgen/io/json.hpp"
#include "libgen/measure/changes.hpp"

// Finds which entry of a list in the new map each entry of the old one became.
namespace deadfall {

// How one map writes its places.
struct PlaceReader {
    // Nothing if the value is not a place. An entry with `x` and `z` of its own is one.
    std::function<std::optional<MapPlace>(const Json&)> read;
    std::function<std::string(MapPlace)> text_of;
};

// The places that one key of an entry holds. The key is empty for the entry's own `x` and `z`.
struct PlacedKey {
    std::string key;
    std::vector<MapPlace> places;
};

// An entry of a list, taken apart into where it is and what it is.
struct ListEntry {
    std::string id;                 // empty if it has none
    std::string type;               // its `type` or `kind`; empty if it has neither
    std::vector<PlacedKey> placed;  // in the order of their keys, with the one that says where it stands first
    Json rest;                      // all else, with the places left out

    ListEntry(const Json& entry, const PlaceReader& reader);
    [[nodiscard]] std::optional<MapPlace> place() const;
};

inline constexpr double same_place_m = 0.005;
[[nodiscard]] bool is_same_place(MapPlace a, MapPlace b);

// Text that is equal just where two values are, whatever the order of their keys and lists.
[[nodiscard]] std::string unordered_text(const Json& value);

// For each old entry, the index of the new one, or nothing if it was removed.
[[nodiscard]] std::vector<std::optional<std::size_t>> pair_entries(const std::vector<ListEntry>& old_entries,
                                                                   const std::vector<ListEntry>& new_entries);

}  // namespace deadfall
