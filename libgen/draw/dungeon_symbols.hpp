#pragma once

#include "libgen/draw/plot.hpp"

// The colours and symbols of a dungeon's plan.
namespace deadfall::draw {

inline constexpr Colour rock_colour = rgb(0x30363f);
inline constexpr Colour room_colour = rgb(0xf4eedf);
inline constexpr Colour corridor_colour = rgb(0xa9a69d);
inline constexpr Colour door_colour = rgb(0x8a5226);
inline constexpr Colour lift_colour = rgb(0x2f6fd6);
inline constexpr Colour duct_colour = rgb(0x35c9c0);
inline constexpr Colour furniture_colour = rgb(0xa08f76);
inline constexpr Colour chest_colour = rgb(0xe9a820);
inline constexpr Colour start_colour = rgb(0x15803d);
inline constexpr Colour goal_colour = rgb(0xffc933);
inline constexpr Colour pack_colour = rgb(0x74348c);
inline constexpr Colour route_colour = rgb(0xf0560f);

// A key named for a colour has that colour, and any other goes by its place in the list.
[[nodiscard]] Colour key_colour(std::string_view id, std::size_t index);

// A grate, whose bars are red when it hides an ambush.
[[nodiscard]] Symbol vent_symbol(bool ambush);
// Arrows for the ways that something leads from this floor.
[[nodiscard]] Symbol lift_symbol(bool up, bool down);
[[nodiscard]] Symbol shaft_symbol(bool up, bool down);
[[nodiscard]] Symbol start_symbol();
[[nodiscard]] Symbol goal_symbol();
[[nodiscard]] Symbol key_symbol(Colour colour);
[[nodiscard]] Symbol lock_symbol(Colour colour);
[[nodiscard]] Symbol pack_symbol();

}  // namespace deadfall::draw
