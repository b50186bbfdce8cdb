#pragma once

#include <string>
#include <string_view>

#include "libgen/dungeon/walk/walker.hpp"

// A dungeon's parts in words, so that the lint and the simulator tell of a fault alike.
namespace deadfall {

// "0.75 m", to the millimetre.
[[nodiscard]] std::string metres_text(double length_m);
// "rock", "a door"
[[nodiscard]] std::string_view tile_text(Tile tile);
// "the `crate` at [5, 1, 4]"
[[nodiscard]] std::string piece_text(const Dungeon& dungeon, FurnitureId piece);
// "the pack `guards`", or with no id "the pack at [8, 1, 3]".
[[nodiscard]] std::string pack_text(const Pack& pack);
// "the key `brass`", or "the lever `winch`".
[[nodiscard]] std::string opener_text(const Lock& lock);
// Of a body that fails fits(): "it is 2.3 m high, and a crawl is 1.2 m".
[[nodiscard]] std::string misfit_text(Body body);

struct BlockageWords {
    std::string message;
    std::string help;
};

[[nodiscard]] BlockageWords words_for(const Dungeon& dungeon, const Rooms& rooms, const Blockage& blockage);

}  // namespace deadfall
