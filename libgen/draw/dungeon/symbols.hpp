#pragma once

#include <map>
#include <string>

#include "libgen/draw/plot.hpp"
#include "libgen/dungeon/dungeon.hpp"

// The colours and symbols of a dungeon's plan.
namespace deadfall::draw {

inline constexpr Colour rock_colour = rgb(0x30363f);
inline constexpr Colour room_colour = rgb(0xf4eedf);
inline constexpr Colour corridor_colour = rgb(0xa9a69d);
inline constexpr Colour door_colour = rgb(0x8a5226);
inline constexpr Colour lift_colour = rgb(0x2f6fd6);
inline constexpr Colour duct_colour = rgb(0x35c9c0);
inline constexpr Colour deep_duct_colour = rgb(0x0d6b66);
inline constexpr Colour furniture_colour = rgb(0xa08f76);
inline constexpr Colour chest_colour = rgb(0xe9a820);
inline constexpr Colour start_colour = rgb(0x15803d);
inline constexpr Colour goal_colour = rgb(0xffc933);
inline constexpr Colour pack_colour = rgb(0x74348c);
inline constexpr Colour cut_off_colour = rgb(0xf3bdb6);
inline constexpr Colour route_colour = rgb(0xf0560f);

// By the id of each key, and of each that a lock needs. A key named for a colour has that colour, and the others take
// turns at the colours that are left.
[[nodiscard]] std::map<std::string, Colour> key_colours(const Dungeon& dungeon);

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
