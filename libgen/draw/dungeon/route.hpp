#pragma once

#include <span>
#include <string>
#include <vector>

#include "libgen/draw/plot.hpp"
#include "libgen/dungeon/play/dungeon_proof.hpp"
#include "libgen/dungeon/play/route.hpp"
#include "libgen/dungeon/walk/walker.hpp"

// The walker's findings on a dungeon's plan. There is a plot for each floor.
namespace deadfall::draw {

// A play that strands the party if there is one, or else the way to the goal, or else what stops the party.
struct Walk {
    std::optional<Stranding> stranding;
    std::optional<GoalRoute> to_goal;
    std::vector<Blockage> blockages;
};

[[nodiscard]] Walk walk_of(const Dungeon& dungeon);
[[nodiscard]] std::string walk_text(const Dungeon& dungeon, const Walk& walk);

// What lies in the loft is drawn on the top floor.
void draw_route(std::span<Plot> plots, const Walk& walk, double square_px);
// Numbers what the party does on its way to being stranded, and rings where it ends and the door that stops it.
void mark_stranding(std::span<Plot> plots, const Dungeon& dungeon, const Stranding& stranding);
void shade_cut_off_rooms(std::span<Plot> plots, const Dungeon& dungeon, std::span<const Blockage> blockages);
void mark_blockages(std::span<Plot> plots, const Dungeon& dungeon, std::span<const Blockage> blockages);

}  // namespace deadfall::draw
