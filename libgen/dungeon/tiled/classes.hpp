#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include "libgen/dungeon/dungeon.hpp"

// The classes by which a tile or an object says what it is.
namespace deadfall::tiled {

// Of a tile, an object or a layer that is no part of the dungeon.
inline constexpr std::string_view decor_class = "decor";

inline constexpr std::array<std::pair<std::string_view, Tile>, 7> square_classes{{{"rock", Tile::Rock},
                                                                                  {"room", Tile::Room},
                                                                                  {"corridor", Tile::Corridor},
                                                                                  {"door", Tile::Door},
                                                                                  {"lift", Tile::Lift},
                                                                                  {"wall", Tile::Rock},
                                                                                  {"floor", Tile::Room}}};

constexpr std::optional<Tile> square_of_class(std::string_view name) {
    for (const auto& [known, tile] : square_classes) {
        if (known == name) return tile;
    }
    return std::nullopt;
}

struct ObjectClass {
    std::string_view name;
    std::string_view list;       // that it is an entry of; empty for the start and the goal
    std::string_view name_key;   // the field that the object's name gives
    std::string_view place_key;  // the field that its square gives
    int format = 1;              // of the dungeon, that first had it
};

inline constexpr std::array<ObjectClass, 12> object_classes{{{"start"},
                                                             {"goal"},
                                                             {"room", "rooms", "id", "at"},
                                                             {"stairs", "stairs", "id", "from", 2},
                                                             {"drop", "drops", "id", "at", 2},
                                                             {"door", "doors", "", "at", 2},
                                                             {"lever", "levers", "id", "at", 2},
                                                             {"lock", "locks", "", "door"},
                                                             {"key", "keys", "id", "at"},
                                                             {"furniture", "furniture", "kind", "at"},
                                                             {"pack", "packs", "id", "at"},
                                                             {"duct", "ducts", "id", "path"}}};

constexpr const ObjectClass* object_class(std::string_view name) {
    for (const ObjectClass& known : object_classes) {
        if (known.name == name) return &known;
    }
    return nullptr;
}

}  // namespace deadfall::tiled
