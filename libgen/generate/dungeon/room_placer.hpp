#pragma once

#include <cstddef>
#include <span>

#include "libgen/core/rng.hpp"
#include "libgen/generate/dungeon/draft.hpp"
#include "libgen/generate/dungeon/dungeon_recipe.hpp"

namespace deadfall {

struct RoomWish {
    std::span<const Stamp> stamps;
    int zone = 0;            // a zone other than the host's puts a lockable door between them
    bool sorted = true;      // by size, so that the smaller ones can be favoured when space is short
    bool avenue = false;     // at the end of a long straight corridor
    int least_corridor = 0;  // in squares, whatever the recipe's lengths
};

// Adds rooms to a draft in the recipe's style: which shape, which door, and what kind of corridor.
class RoomPlacer {
public:
    RoomPlacer(const DungeonRecipe& recipe, Draft& draft, double squeeze, Rng& rng)
        : recipe_(recipe), draft_(draft), squeeze_(squeeze), rng_(rng) {}

    // Makes a few tries from one side of the host.
    [[nodiscard]] bool place(std::size_t host, Side side, const RoomWish& wish);
    // The same from each side in turn.
    [[nodiscard]] bool place(std::size_t host, const RoomWish& wish);
    // Up to `most` copies of one small room, in facing pairs along the host's longer sides. Returns how many.
    int place_row(std::size_t host, const Stamp& stamp, int most);
    [[nodiscard]] bool join(std::size_t from, std::size_t to);

    // The door out of the host, for the room that was placed last.
    [[nodiscard]] Cell last_door() const { return last_door_; }

private:
    [[nodiscard]] int draw_port(const Outline& outline, Side side, bool centred);
    [[nodiscard]] Link draw_link(const Piece& host, Side side, const RoomWish& wish, double squeeze);
    [[nodiscard]] Tile draw_door();

    const DungeonRecipe& recipe_;
    Draft& draft_;
    double squeeze_;
    Rng& rng_;
    Cell last_door_;
};

}  // namespace deadfall
