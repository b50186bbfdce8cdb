#pragma once

#include <optional>
#include <vector>

#include "libgen/core/rng.hpp"
#include "libgen/generate/dungeon/route_plan.hpp"

namespace deadfall {

struct PlacedHandmade {
    const HandmadeRoom* room = nullptr;
    const Stamp* stamp = nullptr;
    Cell corner;
};

struct FloorLayout {
    Grid<Tile> tiles;
    int rooms = 0;
    std::vector<Cell> gates;   // the door into each zone after the first
    std::vector<Cell> prizes;  // as in the plan
    std::vector<PlacedHandmade> handmade;
};

// Fits rooms to the plan, outwards from the lift. Gives nothing unless it finds space for a loop, every lock and
// prize, and every required room; the rest is laid as far as it fits. `squeeze`, from 0 to 1, favours smaller rooms
// and shorter corridors.
[[nodiscard]] std::optional<FloorLayout> fit_floor(const DungeonRecipe& recipe, const RoutePlan& plan, Cell lift,
                                                   double squeeze, Rng& rng);

}  // namespace deadfall
