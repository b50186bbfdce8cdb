#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/core/geometry.hpp"

// What differs between two versions of a map, in a designer's words. The order of lists, the order of keys, the form
// of the file and its coordinate system make no difference.
namespace deadfall {

struct Battlefield;
struct Dungeon;

// In world metres. A battlefield has only floor 0.
struct MapPlace {
    Vec2 at_m;
    int floor = 0;
};

struct Change {
    enum class Kind : std::uint8_t { Added, Removed, Moved, Edited };
    Kind kind = Kind::Edited;
    std::string pointer;  // into the new map, or into the old one for a removal
    std::string text;     // "hill 3 moved 28 m east"
    std::optional<MapPlace> old_place;
    std::optional<MapPlace> new_place;
};

[[nodiscard]] std::string_view name_of(Change::Kind kind);

struct MapChanges {
    std::vector<Change> list;
    // For each entry of the old map's lists, its pointer in the new map, or nothing if it was removed.
    std::map<std::string, std::optional<std::string>, std::less<>> new_pointers;

    // Where a pointer into the old map leads in the new one. Nothing if its entry is gone.
    [[nodiscard]] std::optional<std::string> follow(std::string_view old_pointer) const;
};

[[nodiscard]] MapChanges changes_between(const Dungeon& old_map, const Dungeon& new_map);
[[nodiscard]] MapChanges changes_between(const Battlefield& old_map, const Battlefield& new_map);

}  // namespace deadfall
