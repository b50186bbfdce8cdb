#pragma once

#include <span>

#include "libgen/draw/plot.hpp"
#include "libgen/dungeon/dungeon.hpp"

// Text on a dungeon's plan. Rooms are light and rock is dark, so bare text has to keep to one or the other.
namespace deadfall::draw {

// Below these sizes of a square, the text would be noise.
inline constexpr double least_named_square_px = 9;
inline constexpr double least_described_square_px = 22;

// Who chooses a place for its label first.
enum DungeonRank : std::uint8_t { VentRank, EndRank, KeyRank, PackRank, DuctRank, RoomRank };

// What lies behind the labels of one floor. The dungeon must outlive them.
struct Backdrop {
    const Dungeon* dungeon = nullptr;
    int floor = 0;
    double square_px = 1;

    [[nodiscard]] PlaceCost only_rock() const;
    [[nodiscard]] PlaceCost only_rooms() const;
    // For a tag, which can be read anywhere but hides what it covers.
    [[nodiscard]] PlaceCost rather_rock() const;
};

// "2 × meat_sack, 1 × gristle_spitter"
[[nodiscard]] std::string members_text(const Members& members);

// Each name goes in its room, or else on the rock beside it. There is a plot for each floor.
void name_rooms(std::span<Plot> plots, const Dungeon& dungeon, double square_px);
// `line` is a stretch of the duct, drawn `width_px` wide.
void name_duct(Plot& plot, const Backdrop& backdrop, const Duct& duct, const Line& line, double width_px);
void name_pack(Plot& plot, const Backdrop& backdrop, const Pack& pack, double mark_px);

}  // namespace deadfall::draw
