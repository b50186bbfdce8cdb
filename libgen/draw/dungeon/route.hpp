#pragma once

#include <span>
#include <string>
#include <vector>

#include "libgen/draw/plot.hpp"
#include "libgen/dungeon/play/route.hpp"
#include "libgen/dungeon/walk/walker.hpp"

// The walker's findings on a dungeon's plan. There is a plot for each floor.
namespace deadfall::draw {

// The way from the start to the goal, or else what stops the party.
struct Walk {
    std::optional<PartyRoute> route;
    std::vector<Blockage> blockages;
};

[[nodiscard]] Walk walk_of(const Dungeon& dungeon);
[[nodiscard]] std::string walk_text(const Dungeon& dungeon, const Walk& walk);

// What lies in the loft is drawn on the top floor.
void draw_route(std::span<Plot> plots, const PartyRoute& route, double square_px);
void shade_cut_off_rooms(std::span<Plot> plots, const Dungeon& dungeon, std::span<const Blockage> blockages);
void mark_blockages(std::span<Plot> plots, const Dungeon& dungeon, std::span<const Blockage> blockages);

}  // namespace deadfall::draw
