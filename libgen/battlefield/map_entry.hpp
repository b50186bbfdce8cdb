#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/battlefield/map.hpp"

// What the two halves of read_map() share: map.cpp reads the landscape, and map_things.cpp what stands on it.
namespace deadfall {

// One object in a list of the file.
struct MapEntry : Fields {
    std::string pointer;
    const MapFrame* frame;
    const Game* game;

    [[nodiscard]] double measure(std::string_view key) const {
        return std::clamp(number(key), -limits::map_number, limits::map_number);
    }
    [[nodiscard]] std::optional<double> given(std::string_view key) const {
        return has(key) ? std::optional(measure(key)) : std::nullopt;
    }
    [[nodiscard]] Vec2 place() const { return frame->to_world(game::read_xz(json())); }
};

// Reads each object of a section with `read`, which gives nothing for an entry that the game drops.
template <typename Thing>
void read_section(const BattlefieldMap& map, std::string_view key, std::optional<Thing> (*read)(const MapEntry&),
                  std::vector<Thing>& things) {
    const std::string section = child_pointer("", key);
    const std::vector<Fields> entries = Fields(map.source, map.game->map_shape()).objects(key);
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (!entries[index].json().is_object()) continue;
        const MapEntry entry{entries[index], child_pointer(section, index), &map.frame, map.game.get()};
        std::optional<Thing> thing = read(entry);
        if (!thing) continue;
        thing->pointer = entry.pointer;
        things.push_back(std::move(*thing));
    }
}

// The spawns, structures, props, undead zones and traps of `map.source`.
void read_placed_sections(BattlefieldMap& map);

}  // namespace deadfall
